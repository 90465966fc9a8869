"""Coming back to a game: to show what has arrived or was left out, or to make a computer move.

It has an alarm of its own, which a slow call to Discord for another game cannot hold up.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.runtime.alarm import Alarm
from cogs.runtime.strain import Strain
from cogs.ui.calls import UNREACHABLE
from referee.errors import StorageError
from referee.storage import Clock
from rules.errors import Refusal

MOST_OWED = 2000
"""Cards past this many catch up at their next press."""
CATCH_UP_EVERY = 0.2
"""Seconds between cards, so that catching up is no strain in itself."""

GameKey = tuple[int, str]
Visit = Callable[[int, str], Awaitable[None]]


class FollowUps:
    def __init__(
        self, client: discord.Client, clock: Clock, strain: Strain, refresh: Visit, ring: Visit
    ) -> None:
        self._clock, self._strain, self._refresh, self._ring = clock, strain, refresh, ring
        self.alarm = Alarm(client, clock, self._work)
        self.owed: dict[GameKey, None] = {}
        """Cards that lack something, the oldest first."""
        self._next_card_at = 0.0
        self._thinking: dict[GameKey, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def show_again(self, guild_id: int, game_id: str) -> None:
        if self._strain.is_high():
            self.show_later(guild_id, game_id)
        else:
            self._start(self._refresh, guild_id, game_id)

    def show_later(self, guild_id: int, game_id: str) -> None:
        if not self.owed:
            self._next_card_at = self._clock() + CATCH_UP_EVERY
        if len(self.owed) < MOST_OWED:
            self.owed[guild_id, game_id] = None
        self.alarm.ring_by(self._catch_up_at)

    def move_by(self, guild_id: int, game_id: str, moment: float) -> None:
        self._thinking[guild_id, game_id] = moment
        self.alarm.ring_by(moment)

    def stop(self) -> Awaitable[object]:
        """Starts nothing more from this moment. What it returns waits for work that has begun."""
        self._stopped = True
        return asyncio.gather(self.alarm.stop(), *self._tasks, return_exceptions=True)

    @property
    def _catch_up_at(self) -> float:
        return max(self._next_card_at, self._strain.calm_at)

    async def _work(self) -> float | None:
        now = self._clock()
        for key in [key for key, moment in self._thinking.items() if moment <= now]:
            del self._thinking[key]
            self._start(self._ring, *key)
        if self.owed and now >= self._catch_up_at:
            key = next(iter(self.owed))
            del self.owed[key]
            self._next_card_at = now + CATCH_UP_EVERY
            self._start(self._refresh, *key)
        moments = [*self._thinking.values(), *([self._catch_up_at] if self.owed else [])]
        return min(moments, default=None)

    def _start(self, visit: Visit, guild_id: int, game_id: str) -> None:
        async def try_once() -> None:
            # If this fails, the next press or the game's own deadline will do it.
            with suppress(Refusal, StorageError, *UNREACHABLE):
                await visit(guild_id, game_id)

        if not self._stopped:
            task = asyncio.create_task(try_once())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
