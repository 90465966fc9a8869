"""The referee's background work: deadlines that have come, and guilds that have gone."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence

from referee.errors import Busy, NewerGame, NoSuchGame, Overtaken, StorageError
from referee.game import Game
from referee.guild import privacy
from referee.notices import OutboxItem
from referee.seasons import calendar
from referee.service import Referee
from referee.timing import clocks
from referee.uptime import Uptime
from store import games

logger = logging.getLogger(__name__)

DEADLINES_AT_ONCE = 20
SWEEP_EVERY = 6 * 3600

Deliver = Callable[[Game, Sequence[OutboxItem]], Awaitable[None]]


class Scheduler:
    def __init__(self, referee: Referee, deliver: Deliver) -> None:
        self._referee, self._storage, self._deliver = referee, referee.storage, deliver
        self.uptime = Uptime(referee.storage)
        self._next_sweep = 0.0
        self._newer: set[str] = set()
        """Games that only a later release can play, and which would be due for ever."""

    async def sweep(self, guild_ids: Iterable[int]) -> None:
        """Now and then, erases guilds that the bot has left. It is in all those given."""
        if self._storage.clock() >= self._next_sweep:
            self._next_sweep = self._storage.clock() + SWEEP_EVERY
            await privacy.forget_departed(self._storage, set(guild_ids))

    async def ring_due(self) -> None:
        storage = self._storage
        for row in await storage.database.for_presses.read(
            games.due, storage.shards, storage.clock(), DEADLINES_AT_ONCE, self._newer
        ):
            await self.ring(row.guild_id, row.id)
        await calendar.ring_due(storage)

    async def next_due(self) -> float | None:
        storage = self._storage
        moments = (
            await storage.database.for_presses.read(games.next_due, storage.shards, self._newer),
            await calendar.next_due(storage),
        )
        return min((moment for moment in moments if moment is not None), default=None)

    async def ring(self, guild_id: int, game_id: str) -> None:
        """Does whatever the game has due, if anything."""
        referee, storage = self._referee, self._storage
        try:
            async with storage.hold(guild_id, game_id) as game:
                if game.due_at is not None and game.due_at <= game.now:
                    await referee.act(game, clocks.ring)
                    await self._deliver(game, await referee.save(game))
        except (Busy, StorageError):
            raise
        except NewerGame:
            logger.warning("guild=%s game=%s is from a newer release", guild_id, game_id)
            self._newer.add(game_id)
        except (NoSuchGame, Overtaken) as refusal:
            logger.info("guild=%s game=%s deadline skipped: %s", guild_id, game_id, refusal)
            if not await storage.database.read(games.load, guild_id, game_id):
                # A game that has lost its seats would otherwise be due again at once, for ever.
                await storage.set_aside(guild_id, game_id, refusal)
        except Exception as error:
            await storage.set_aside(guild_id, game_id, error)
