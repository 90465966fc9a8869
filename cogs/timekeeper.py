"""The bot's background work: deadlines that have come, and the outbox."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from cogs.ui.reply import UNREACHABLE
from referee import computers
from referee.guild import privacy
from referee.storage import NoSuchGame, Overtaken
from referee.timing import clocks
from referee.timing.uptime import Uptime
from referee.workers.threads import Busy
from rules.errors import Refusal
from store import games, tables
from store.database import StorageError

if TYPE_CHECKING:
    from cogs.app import App

logger = logging.getLogger(__name__)

DEADLINES_AT_ONCE = 20
RETRY_IN = 5.0
SWEEP_EVERY = 6 * 3600


class Timekeeper:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.uptime = Uptime(app.referee)
        self.connected = False
        self._next_sweep = 0.0

    async def do_what_is_due(self) -> float | None:
        """Returns when more will be."""
        try:
            return await self._work()
        except StorageError:
            self.uptime.is_up = False  # Nobody can play meanwhile, so their clocks must stop too.
            raise

    async def _work(self) -> float | None:
        referee = self._app.referee
        database, shards = referee.database, referee.shards
        if not self.connected:
            await self.uptime.went_down()
            return None
        await self.uptime.came_up()
        await self.uptime.beat()
        if referee.clock() >= self._next_sweep and self._app.client.is_ready():
            self._next_sweep = referee.clock() + SWEEP_EVERY
            await privacy.forget_departed(referee, {guild.id for guild in self._app.client.guilds})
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
            if not await games.load(app.database, guild_id, game_id):
                # A game that has lost its seats would otherwise be due again at once, for ever.
                await app.referee.set_aside(guild_id, game_id, refusal)
        except Exception as error:
            await app.referee.set_aside(guild_id, game_id, error)
