"""Reading uploads in a process of their own, where no file can stall or kill the bot."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

from pebble import ProcessExpired

from referee.workers.process import within_memory, worker_process
from referee.workers.threads import WorkQueue
from rules.errors import BadInput, Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_READ = 20.0
"""Seconds."""
MOST_MEMORY = 512 * 2**20
LONGEST_QUEUE = 16
_LONGEST_START = 30.0


class UploadReader:
    def __init__(self) -> None:
        self._process = worker_process()
        self._queue = WorkQueue("uploads", LONGEST_QUEUE)
        self._reading: Future[Any] = Future()

    async def read(self, guild_id: int, reader: Callable[..., T], *arguments: object) -> T:
        try:
            return await self._queue.run(guild_id, self._wait_for, reader, arguments)
        except (TimeoutError, MemoryError, ProcessExpired) as error:
            logger.warning("guild=%s an upload was given up: %r", guild_id, error)
            raise BadInput(
                "That file takes too much time or memory to read. Try a smaller or simpler one."
            ) from None

    def close(self) -> None:
        self._queue.close()
        self._reading.cancel()  # A stopped process would never answer.
        self._process.stop()  # type: ignore[no-untyped-call]
        self._process.join()

    def _wait_for(self, reader: Callable[..., T], arguments: tuple[object, ...]) -> T:
        job: Future[T] = self._process.schedule(
            within_memory, [MOST_MEMORY, reader, arguments], timeout=LONGEST_READ
        )
        self._reading = job
        try:
            return job.result(LONGEST_READ + _LONGEST_START)
        except CancelledError:
            raise Refusal("The bot is restarting. Attach the file again in a minute.") from None
