"""Writing to SQLite in batches: whatever has queued up shares one commit.

A commit waits for the disk, and a transaction made of `await`s waits for the event loop at each of
them. With one writer, those waits would set the bot's top speed.
"""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")
Work = Callable[[AsyncConnection], Coroutine[Any, Any, T]]


class Batches:
    def __init__(self, engine: Engine, one_writer: asyncio.Lock) -> None:
        self._engine, self._one_writer = engine, one_writer
        self._thread = ThreadPoolExecutor(1, "database-writer")
        self._queue: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._task: asyncio.Task[None] | None = None

    async def run(self, work: Work[T]) -> T:
        """Returns only once the work is committed."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((work, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await done

    async def close(self) -> None:
        if self._task and not self._task.done():
            await self._task
        self._engine.dispose()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            async with self._one_writer:
                batch, self._queue = self._queue, []
                works = [work for work, _ in batch]
                outcomes = await loop.run_in_executor(self._thread, self._commit, works)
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
                return [_Blocking(connection).run(work) for work in works]
        except Exception as error:
            if len(works) == 1 or isinstance(error, OperationalError):  # Locked or full for all.
                return [error] * len(works)
        return [self._commit([work])[0] for work in works]  # One's fault must not fail the rest.


class _Blocking:
    """Passes for an `AsyncConnection`, so that the same queries serve here and on PostgreSQL."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self.dialect = connection, connection.dialect

    async def execute(self, statement: Executable, values: Any = None) -> Any:
        return self._connection.execute(statement, values)

    def run(self, work: Work[T]) -> T:
        steps = work(cast(AsyncConnection, self))
        try:
            steps.send(None)  # `execute` never suspends, so this takes it to its end.
        except StopIteration as end:
            return cast(T, end.value)
        steps.close()
        raise RuntimeError("work in a batch may await nothing but its connection")
