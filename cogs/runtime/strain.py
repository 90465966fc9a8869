"""Telling when the bot is falling behind, so that pictures and odds can give way to presses."""

import asyncio
import time
from collections import deque

from referee.storage import Clock

BRISK = 40
"""Presses a second. From there, fetching odds for every card could take more than the presses."""
ODDS_EVERY = 1.0
"""Seconds between such fetches, while presses are brisk."""
CROWD = 8
"""Commands and presses in flight. With fewer, a slow moment is not their doing."""
LONGEST_LAG = 0.05
"""Seconds for one turn of the event loop, of which a press needs about ten, or spent in line."""
CALM_AFTER = 3.0
LONGEST_LULL = 10.0


class Strain:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.calm_at = 0.0
        self._arrivals: deque[float] = deque(maxlen=BRISK)
        self._brisk_until = self._next_odds_at = 0.0

    def is_high(self) -> bool:
        return self._clock() < self.calm_at

    def is_brisk(self) -> bool:
        """It outlasts a short lull, so that pictures do not come and go through a rush."""
        return time.perf_counter() < self._brisk_until

    def allows_odds(self) -> bool:
        """Whether one more card may have its odds fetched or solved. A yes uses the chance up."""
        now = time.perf_counter()
        if self.is_high() or now < min(self._brisk_until, self._next_odds_at):
            return False
        self._next_odds_at = now + ODDS_EVERY
        return True

    def sample(self, in_flight: int) -> None:
        """Called as work arrives, so that an idle bot needs no timer."""
        now = time.perf_counter()
        self._arrivals.append(now)
        if len(self._arrivals) == BRISK and now - self._arrivals[0] < 1:
            self._brisk_until = now + LONGEST_LULL
        if in_flight >= CROWD:
            asyncio.get_running_loop().call_soon(self.note_wait, now, in_flight)

    def note_wait(self, since: float, in_flight: int) -> None:
        if in_flight >= CROWD and time.perf_counter() - since >= LONGEST_LAG:
            self.calm_at = self._clock() + CALM_AFTER
