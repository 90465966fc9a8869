"""The bot's background work: deadlines that have come, and the outbox."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from cogs.ui.reply import UNREACHABLE
from cogs.workshop import Busy
from referee import clocks, computers
from referee.referee import NoSuchGame, Overtaken
from referee.uptime import Uptime
from rules.errors import Refusal
from store import games, tables
from store.database import StorageError

if TYPE_CHECKING:
    from cogs.app import App

logger = logging.getLogger(__name__)

DEADLINES_AT_ONCE = 20
RETRY_IN = 5.0


class Timekeeper:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.uptime = Uptime(app.referee)
        self.connected = False

    async def do_what_is_due(self) -> float | None:
        """Returns when more will be."""
        referee = self._app.referee
        database, shards = referee.database, referee.shards
        if not self.connected:
            await self.uptime.went_down()
            return None
        await self.uptime.came_up()
        await self.uptime.beat()
        try:
            for row in await games.due(database, shards, referee.clock(), DEADLINES_AT_ONCE):
                await self._ring(row.guild_id, row.id)
        except Busy:
            return referee.clock() + RETRY_IN
        await self._app.courier.deliver_due()
        moments = [await games.next_due(database, t, shards) for t in (tables.games, tables.outbox)]
        return min((moment for moment in moments if moment is not None), default=None)

    async def refresh(self, guild_id: int, game_id: str) -> None:
        """Odds are an extra, so if this fails the next press will do it."""
        app = self._app
        with suppress(Refusal, StorageError, *UNREACHABLE):
            async with app.referee.hold(guild_id, game_id) as game:
                if computers.due(game) is not None:
                    await app.courier.deliver(game, await app.save(game))
                elif game.data.state and game.place.message_id:
                    await app.courier.show_card(game)

    async def _ring(self, guild_id: int, game_id: str) -> None:
        app = self._app
        try:
            async with app.referee.hold(guild_id, game_id) as game:
                if game.due_at is not None and game.due_at <= game.now:
                    await app.engine.run(clocks.ring, game)
                    await app.courier.deliver(game, await app.save(game))
        except (Busy, StorageError):
            raise
        except (NoSuchGame, Overtaken) as refusal:
            logger.info("guild=%s game=%s deadline skipped: %s", guild_id, game_id, refusal)
        except Exception as error:
            await app.referee.set_aside(guild_id, game_id, error)
