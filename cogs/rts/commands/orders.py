"""/rts order: the standing orders of squads and buildings."""

from functools import partial

from discord import Interaction, app_commands

from cogs.rts import (
    suggestions,
)
from cogs.rts.commands.group import PLACE, RtsGroup
from tactics.rts import intents

_SQUAD = "A squad's label, such as S3; several with commas; or all"
_describe, _complete = app_commands.describe, app_commands.autocomplete


class OrderCommands(RtsGroup):
    order = app_commands.Group(
        name="order", description="Give a squad a standing order", parent=RtsGroup.rts
    )

    @order.command(description="Move to a place, shooting at whatever is in range")
    @_describe(squad=_SQUAD, to=PLACE)
    @_complete(squad=suggestions.squads, to=suggestions.landmarks)
    async def move(self, interaction: Interaction, squad: str, to: str) -> None:
        await self._give(interaction, intents.move, squad, to)

    @order.command(description="Close in on an enemy, shoot it and charge it")
    @_describe(
        squad=_SQUAD,
        target="An enemy's label, such as HQ2",
        charge="Always or never charge (default: if blows would do more than guns)",
    )
    @_complete(squad=suggestions.armed, target=suggestions.targets)
    async def attack(
        self, interaction: Interaction, squad: str, target: str, charge: bool | None = None
    ) -> None:
        await self._give(interaction, partial(intents.attack, charge=charge), squad, target)

    @order.command(description="Send a champion to duel an enemy champion")
    @_describe(squad="The squad with your HQ model, monster or walker", target="Theirs")
    @_complete(squad=suggestions.one_squad, target=suggestions.rivals)
    async def challenge(self, interaction: Interaction, squad: str, target: str) -> None:
        await self._give(interaction, intents.challenge, squad, target)

    @order.command(description="Work a mine, hauling each load to a dump unaided")
    @_describe(squad="A squad of miners, such as S1", mine="M1 to M6 (default: the nearest)")
    @_complete(squad=suggestions.one_squad, mine=suggestions.mines)
    async def mine(self, interaction: Interaction, squad: str, mine: str | None = None) -> None:
        await self._give(interaction, intents.mine, squad, mine or "")

    @order.command(description="Stay put, and fire at the best target in range")
    @_describe(squad=_SQUAD)
    @_complete(squad=suggestions.armed)
    async def hold(self, interaction: Interaction, squad: str) -> None:
        await self._give(interaction, intents.hold, squad)

    @order.command(
        name="hold-fire",
        description="Silence a building's guns, until it is told to hold or attack",
    )
    @_describe(building="Its label, such as HQ1")
    @_complete(building=suggestions.buildings)
    async def hold_fire(self, interaction: Interaction, building: str) -> None:
        await self._give(interaction, intents.hold_fire, building)

    @order.command(description="Shelter in one of your buildings, and fire from it")
    @_describe(
        squad="A squad of infantry, such as S3",
        building="Its label, such as HQ1",
        sergeant="Whether the squad's sergeant goes in",
    )
    @_complete(squad=suggestions.one_squad, building=suggestions.buildings)
    async def garrison(
        self, interaction: Interaction, squad: str, building: str, sergeant: bool | None = None
    ) -> None:
        await self._give(interaction, partial(intents.garrison, sergeant=sergeant), squad, building)

    @order.command(description="Walk to a squad of the same unit and join it")
    @_describe(squad="The squad or character that goes", into="The squad that it joins")
    @_complete(squad=suggestions.one_squad, into=suggestions.one_squad)
    async def merge(self, interaction: Interaction, squad: str, into: str) -> None:
        await self._give(interaction, intents.merge, squad, into)

    @order.command(description="Make a new squad out of part of one")
    @_describe(squad="Its label, such as S3", models="How many leave; 0 is its characters")
    @_complete(squad=suggestions.one_squad)
    async def split(
        self, interaction: Interaction, squad: str, models: app_commands.Range[int, 0, 50]
    ) -> None:
        await self._give(interaction, intents.split, squad, str(models))
