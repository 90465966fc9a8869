"""The commands that spend points: train, research, upgrade and build."""

from functools import partial

from discord import Interaction, app_commands

from cogs.rts import (
    suggestions,
)
from cogs.rts.commands.group import PLACE, RtsGroup
from rules import names
from rules.rts.field import Field
from rules.rts.orders import Planned
from tactics.rts import intents

_describe, _complete = app_commands.describe, app_commands.autocomplete
_site = _describe(at=f"{PLACE} (default: a good spot near a miner)")


class BuyingCommands(RtsGroup):
    rts = RtsGroup.rts
    build = app_commands.Group(name="build", description="Place a building", parent=rts)

    @rts.command(description="Train models, now or every turn")
    @_describe(
        unit="What to train. A miner earns points, and can never fight well",
        count="How many (default: 1)",
        repeat="Train as many as possible every turn, instead of now",
        send_to="Where this building's new models go: a square, a mine or a squad",
        building="Which building, if you have several",
    )
    @_complete(
        unit=suggestions.units, send_to=suggestions.landmarks, building=suggestions.buildings
    )
    async def train(
        self,
        interaction: Interaction,
        unit: str,
        count: app_commands.Range[int, 1, 20] = 1,
        repeat: bool = False,
        send_to: str | None = None,
        building: str | None = None,
    ) -> None:
        def intend(field: Field, seat: int) -> list[Planned]:
            where = intents.maker(
                field, seat, building or "", intents.trainee(field, seat, unit)[0]
            ).label
            rally = intents.rally(field, seat, where, send_to) if send_to else []
            make = intents.repeat if repeat else partial(intents.train, count=count)
            return rally + make(field, seat, where, unit)

        await self._plan(interaction, intend)

    @rts.command(description="Buy an age, which opens new buildings")
    @_describe(age="2, 3 or 4")
    @_complete(age=suggestions.ages)
    async def research(self, interaction: Interaction, age: str) -> None:
        await self._give(interaction, intents.research, "", names.fold(age).removeprefix("age"))

    @rts.command(description="Buy a sergeant or a weapon at an upgrade station")
    @_describe(
        squad="A squad's label, such as S3", upgrade="What to buy", count="How many (default: 1)"
    )
    @_complete(squad=suggestions.one_squad, upgrade=suggestions.upgrades)
    async def upgrade(
        self,
        interaction: Interaction,
        squad: str,
        upgrade: str,
        count: app_commands.Range[int, 1, 20] = 1,
    ) -> None:
        await self._plan(
            interaction, lambda field, seat: intents.upgrade(field, seat, squad, upgrade) * count
        )

    @build.command(
        name="troops-hq",
        description="Trains Troops and HQ, takes miners' loads, and is one more home base",
    )
    @_site
    async def troops_hq(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "troops-hq")

    @build.command(name="elites", description="Trains Elites")
    @_site
    async def elites(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "elites")

    @build.command(name="heavy-support", description="Trains Heavy Support")
    @_site
    async def heavy_support(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "heavy-support")

    @build.command(name="fast-attack", description="Trains Fast Attack")
    @_site
    async def fast_attack(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "fast-attack")

    @build.command(
        name="resource-dump", description="Beside a far mine, it saves your miners the long haul"
    )
    @_site
    async def resource_dump(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "resource-dump")

    @build.command(name="upgrade-station", description="Sells sergeants and better weapons")
    @_site
    async def upgrade_station(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "upgrade-station")
