"""Work too slow for the event loop, in a queue of which no guild may fill over a quarter."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from referee.errors import Busy

P = ParamSpec("P")
T = TypeVar("T")


class WorkQueue:
    def __init__(self, name: str, longest_queue: int) -> None:
        # One thread: more would only fight the event loop for the interpreter.
        self._thread = ThreadPoolExecutor(1, name)
        self._turn = asyncio.Lock()
        self._longest_queue = longest_queue
        self._waiting: Counter[int] = Counter()

    @property
    def queued(self) -> int:
        return self._waiting.total()

    async def run(
        self, guild_id: int, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if self.queued >= self._longest_queue or 4 * self._waiting[guild_id] >= self._longest_queue:
            raise Busy("The bot is very busy just now. Try again in a few seconds.")
        self._waiting[guild_id] += 1
        try:
            async with self._turn:
                return await self.run_next(work, *args, **kwargs)
        finally:
            self._waiting -= Counter([guild_id])

    async def run_next(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For short work that cannot wait: it goes ahead of the queue, and is never refused."""
        job = partial(work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
