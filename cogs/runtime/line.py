"""When a press begins. On a quiet bot, that is at once."""

import asyncio

GATHER_FOR = 0.05
"""Seconds for which a press waits for company, while presses are brisk."""
MOST_IN_A_TURN = 8


class PressLine:
    """Presses leave it in the order in which they joined."""

    def __init__(self) -> None:
        self._group: asyncio.Event | None = None
        self._places = asyncio.Semaphore(MOST_IN_A_TURN)

    async def gather(self) -> None:
        """Presses that begin together share one commit, and find the processor's caches warm."""
        if self._group:
            await self._group.wait()
            return
        self._group = group = asyncio.Event()
        try:
            await asyncio.sleep(GATHER_FOR)
        finally:
            self._group = None
            group.set()

    async def take_turn(self) -> None:
        """Keeps each turn of the event loop short, so that those who wait are deferred in time."""
        await self._places.acquire()
        asyncio.get_running_loop().call_soon(self._places.release)
