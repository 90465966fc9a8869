"""The /rts group, and how any of its commands gives an order."""

from collections.abc import Callable

from discord import Interaction, app_commands

from cogs.feature import Feature
from cogs.games import lookup
from cogs.rts import (
    ordering,
)
from cogs.ui.reply import Reply
from referee.game import Game
from referee.kinds import RTS
from rules.rts.field import Field
from rules.rts.orders import Planned
from tactics.rts import intents

PLACE = "A square such as C4, or a label such as M2"


class RtsGroup(Feature):
    """One cog must own a whole group, so its commands are gathered by inheritance."""

    rts = app_commands.Group(name="rts", description="The base-building campaign")

    async def _own(self, reply: Reply) -> Game:
        return await lookup.own_game(self.app, reply, RTS, None, sure=True)

    async def _plan(
        self, interaction: Interaction, intend: Callable[[Field, int], list[Planned]]
    ) -> None:
        async with (
            Reply(interaction) as reply,
            self.app.hold(reply, (await self._own(reply)).id) as game,
        ):
            await ordering.give(self.app, reply, game, intend)

    async def _give(
        self, interaction: Interaction, intent: intents.Intent, who: str, what: str = ""
    ) -> None:
        await self._plan(interaction, lambda field, seat: intent(field, seat, who, what))
