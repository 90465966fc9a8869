"""Keeping one user or guild from starving the rest. docs/hosting.md lists the limits."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cachetools import LRUCache

from cogs.runtime.line import PressLine
from cogs.runtime.strain import Strain
from rules.errors import Refusal

AT_ONCE_FOR_A_USER = 6
AT_ONCE_FOR_A_GUILD = 32
AT_ONCE_FOR_ALL = 2000


class Rate(NamedTuple):
    burst: int
    per_second: float
    refusal: str


USER_PRESSES = Rate(600, 5, "You are pressing faster than I can serve fairly. Wait a few seconds.")
GUILD_PRESSES = Rate(3000, 50, "This server is keeping me very busy. Try again in a few seconds.")
UPLOADS = Rate(60, 0.1, "You have uploaded a lot of files. Wait a minute, then try again.")


class Limits:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        # Whoever is forgotten has been idle longest, and would have had a full allowance anyway.
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(20_000)
        self._users: Counter[int] = Counter()
        self._guilds: Counter[int] = Counter()
        self.in_flight = 0
        self.strain = Strain(clock)
        self._line = PressLine()
        self._closing = False
        self._idle = asyncio.Event()

    def spend(self, rate: Rate, who: Hashable) -> None:
        now = self._clock()
        left, then = self._buckets.get((rate, who), (rate.burst, now))
        left = min(rate.burst, left + max(0, now - then) * rate.per_second)
        if left < 1:
            raise Refusal(rate.refusal)
        self._buckets[rate, who] = left - 1, now

    def admit(self, guild_id: int, user_id: int) -> None:
        """Counts the present task as theirs until it ends, and refuses it if they have too many."""
        task = asyncio.current_task()
        assert task
        self._users[user_id] += 1
        self._guilds[guild_id] += 1
        self.in_flight += 1
        self.strain.sample(self.in_flight)
        task.add_done_callback(lambda _: self._release(guild_id, user_id))
        self._check(guild_id, user_id)

    async def wait_in_line(self) -> None:
        if self.strain.is_brisk():
            await self._line.gather()
        joined = time.perf_counter()
        await self._line.take_turn()
        self.strain.note_wait(joined, self.in_flight)

    def _check(self, guild_id: int, user_id: int) -> None:
        if self._closing:
            raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
        if self._users[user_id] > AT_ONCE_FOR_A_USER:
            raise Refusal(USER_PRESSES.refusal)
        if self._guilds[guild_id] > AT_ONCE_FOR_A_GUILD:
            raise Refusal(GUILD_PRESSES.refusal)
        if self.in_flight > AT_ONCE_FOR_ALL:
            raise Refusal("The bot is very busy just now. Try again in a few seconds.")
        self.spend(USER_PRESSES, user_id)
        self.spend(GUILD_PRESSES, guild_id)

    def _release(self, guild_id: int, user_id: int) -> None:
        self.in_flight -= 1
        for counts, who in ((self._users, user_id), (self._guilds, guild_id)):
            counts[who] -= 1
            if not counts[who]:
                del counts[who]
        if self._closing and not self._users:
            self._idle.set()

    async def drain(self) -> None:
        """Refuses new work, and waits for what is in flight."""
        self._closing = True
        if self._users:
            await self._idle.wait()
