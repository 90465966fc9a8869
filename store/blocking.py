"""SQLite's blocking driver, in threads, for the queries that every press makes.

aiosqlite returns to the event loop six times a statement, and a commit waits for the disk. At 100
presses a second, those waits made the median press take 1.5 s. Here a whole query goes to a thread
in one trip, and the writes that have queued up meanwhile share one commit.

Looking up a game or a setting takes less time than that trip, so it is done on the event loop. A
reader of a write-ahead log waits for no writer, and its connection is told to wait for nothing
else either.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

T = TypeVar("T")
Work = Callable[[Connection], T]

READERS = 2


class BlockingDriver:
    def __init__(self, engine: Engine, impatient: Engine, one_writer: asyncio.Lock) -> None:
        self._engine, self._impatient, self._one_writer = engine, impatient, one_writer
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._looking: Connection | None = None
        self._queue: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def read(self, work: Work[T]) -> T:
        def connected() -> T:
            with self._engine.connect() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, connected)

    async def look_up(self, work: Work[T]) -> T:
        try:
            self._looking = self._looking or self._impatient.connect()
            return work(self._looking)
        except OperationalError:  # It is locked, so a thread does the waiting.
            return await self.read(work)

    async def write(self, work: Work[T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((work, done))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await done

    async def close(self) -> None:
        if self._draining and not self._draining.done():
            await self._draining
        if self._looking:
            self._looking.close()
            self._looking = None
        self._engine.dispose()
        self._impatient.dispose()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            async with self._one_writer:
                batch, self._queue = self._queue, []
                works = [work for work, _ in batch]
                outcomes = await loop.run_in_executor(self._writer, self._commit, works)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)

    def _commit(self, works: Sequence[Work[Any]]) -> list[Any]:
        try:
            with self._engine.begin() as connection:
                return [work(connection) for work in works]
        except Exception as error:
            if len(works) == 1 or isinstance(error, OperationalError):  # Locked or full for all.
                return [error] * len(works)
        return [self._commit([work])[0] for work in works]  # One's fault must not fail the rest.
