"""Telling when the bot is falling behind, so that pictures and odds can give way to presses."""

import asyncio
import time

from referee.storage import Clock

CROWD = 8
"""Commands and presses in flight. With fewer, a slow moment is not their doing."""
LONGEST_LAG = 0.05
"""Seconds for one turn of the event loop. A press needs about ten turns."""
CALM_AFTER = 3.0


class Strain:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.calm_at = 0.0

    def is_high(self) -> bool:
        return self._clock() < self.calm_at

    def sample(self, in_flight: int) -> None:
        """Called as work arrives, so that an idle bot needs no timer."""
        if in_flight >= CROWD:
            asyncio.get_running_loop().call_soon(self._note_lag, time.perf_counter())

    def _note_lag(self, since: float) -> None:
        if time.perf_counter() - since >= LONGEST_LAG:
            self.calm_at = self._clock() + CALM_AFTER
