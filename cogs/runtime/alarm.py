"""Wakes the bot when something is due, so that an idle bot does next to no work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from referee.storage import Clock

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 300.0
PAUSE_AFTER_FAILURE = 15.0
_MOVED = "alarm_moved"


class Alarm:
    def __init__(
        self, client: discord.Client, clock: Clock, work: Callable[[], Awaitable[float | None]]
    ) -> None:
        """`work` does what is due, and says when more will be."""
        self._client, self._clock, self._work = client, clock, work
        self._task: asyncio.Task[None] | None = None
        self._due_at = 0.0
        self._stopped = False

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())

    def ring_by(self, moment: float | None) -> None:
        if moment is not None and moment < self._due_at:
            self._due_at = moment
            self._client.dispatch(_MOVED)

    async def stop(self) -> None:
        """Lets work that has begun finish."""
        self._stopped = True
        if self._task and not self._task.done():
            self._client.dispatch(_MOVED)
            await self._task

    async def _run(self) -> None:
        while not self._stopped:
            if (delay := self._due_at - self._clock()) > 0:
                # A client event, not an asyncio.Event, because the simulated Discord of the demo
                # and the tests can tell that this is idling. It rings a little late, never early.
                with suppress(TimeoutError):
                    await self._client.wait_for(_MOVED, timeout=delay + 0.001)
                continue
            self._due_at = self._clock() + LONGEST_SLEEP
            try:
                self.ring_by(await self._work())
            except Exception:
                logger.exception("background work failed, and will be tried again")
                self._due_at = self._clock() + PAUSE_AFTER_FAILURE
