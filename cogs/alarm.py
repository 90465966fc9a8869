"""A timer that wakes the bot when something is due, so that an idle bot does no work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from referee.referee import Clock

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 300.0
PAUSE_AFTER_FAILURE = 15.0


class Alarm:
    def __init__(self, clock: Clock, work: Callable[[], Awaitable[float | None]]) -> None:
        """`work` does what is due, and says when more will be."""
        self._clock, self._work = clock, work
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._due_at = float("inf")
        self._stopped = False

    def ring_by(self, moment: float | None) -> None:
        if moment is None or moment >= self._due_at or self._stopped:
            return
        self._due_at = moment
        if self._task is None:
            self._set_timer()

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._task and not self._task.done():
            await self._task

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        # A little late, because a timer that rang early would find nothing due and spin.
        delay = max(0.0, self._due_at - self._clock()) + 0.001
        self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._due_at = self._clock() + LONGEST_SLEEP
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            self.ring_by(await self._work())
        except Exception:
            logger.exception("background work failed, and will be tried again")
            self._due_at = self._clock() + PAUSE_AFTER_FAILURE
        self._task = None
        if not self._stopped:
            self._set_timer()
