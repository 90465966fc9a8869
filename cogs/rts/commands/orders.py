"""/rts order, for the standing orders of squads and buildings, and /rts pass."""

from functools import partial

from discord import Interaction, app_commands

from cogs.rts import (
    ordering,
    suggestions,
    words,
)
from cogs.rts.commands.group import PLACE, RtsGroup
from cogs.ui.reply import Reply
from referee.game import Game
from rules import names
from rules.errors import Refusal
from rules.rts.orders import PassPoints
from tactics.rts import away, intents

_SQUAD = "A squad's label, such as S3; several with commas; or all"
_WHEN = {
    **{str(percent): f"when it has lost {share}" for percent, share in words.LOSSES.items()},
    away.NOW: "now",
    away.NEVER: "never",
}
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

    @order.command(description="Stay by a place or a friend, and attack enemies that come near it")
    @_describe(squad=_SQUAD, what="A square, a mine, or a label of your side (default: here)")
    @_complete(squad=suggestions.squads, what=suggestions.posts)
    async def guard(self, interaction: Interaction, squad: str, what: str | None = None) -> None:
        await self._give(interaction, away.guard, squad, what or "")

    @order.command(
        name="keep-distance", description="Shoot, and back away from anything that could charge"
    )
    @_describe(squad=_SQUAD, target="An enemy to follow and keep in range (default: none)")
    @_complete(squad=suggestions.squads, target=suggestions.quarries)
    async def keep_distance(
        self, interaction: Interaction, squad: str, target: str | None = None
    ) -> None:
        await self._give(interaction, away.keep_distance, squad, target or "")

    @order.command(name="fall-back", description="Run for your home base when hurt, or now")
    @_describe(squad=_SQUAD, when="Default: when it has lost half")
    @_complete(squad=suggestions.squads)
    @app_commands.choices(when=[app_commands.Choice(name=t, value=k) for k, t in _WHEN.items()])
    async def fall_back(self, interaction: Interaction, squad: str, when: str = "50") -> None:
        await self._give(interaction, away.fall_back, squad, when)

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

    @RtsGroup.rts.command(name="pass", description="Pass points to an ally")
    @_describe(points="How many", to="Which ally, if you have several")
    @_complete(to=suggestions.allies)
    async def pass_points(
        self,
        interaction: Interaction,
        points: app_commands.Range[int, 1, 1_000_000],
        to: str | None = None,
    ) -> None:
        async with (
            Reply(interaction) as reply,
            self.app.hold(reply, (await self._own(reply)).id) as game,
        ):
            order = PassPoints(_ally(game, game.own_seat(reply.user_id), to), points)
            await ordering.give(self.app, reply, game, lambda *_: [order])


def _ally(game: Game, seat: int, name: str | None) -> int:
    allies = words.allies_by_name(game, game.standing_allies(seat))
    if not allies:
        raise Refusal("You have no ally in this campaign to pass points to.")
    if name is None and len(allies) > 1:
        raise Refusal("You have several allies. Say which, with the to option.")
    return allies[names.find(name, allies, str, "ally") if name else next(iter(allies))]
