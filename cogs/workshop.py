"""Work that is too slow for the event loop, in a queue of bounded length."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")


class Busy(Refusal):
    pass


class Workshop:
    def __init__(self, name: str, longest_queue: int) -> None:
        # One thread: more would only fight the event loop for the interpreter.
        self._thread = ThreadPoolExecutor(1, name)
        self._longest_queue = longest_queue
        self.queued = 0

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self.queued >= self._longest_queue:
            raise Busy("The bot is very busy just now. Try again in a few seconds.")
        self.queued += 1
        try:
            job = partial(work, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self.queued -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
