"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Engine, Executable, Row, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from store.batches import Batches, Work

T = TypeVar("T")
Record = Row[*tuple[Any, ...]]

LOCK_PATIENCE = 2.0
"""Seconds to wait for another program's write lock before refusing an order."""

_READERS = 2
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}


class StorageError(Exception):
    """The database cannot be used just now. The message names the cause, for the host."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._one_writer: AbstractAsyncContextManager[object] = nullcontext()
        self._batches: Batches | None = None
        if self.is_sqlite:
            self._one_writer = lock = asyncio.Lock()
            self._writer = _sqlite_engine(self.url, connections=1)
            self._reader = _sqlite_engine(self.url, connections=3)
            # What every press does goes to a thread whole: aiosqlite makes six trips a statement.
            self._batches = Batches(_blocking_engine(self.url, connections=1), lock)
            self._quick_reader = _blocking_engine(self.url, _READERS)
            self._reading_threads = ThreadPoolExecutor(_READERS, "database-reader")
        else:
            self._writer = self._reader = _postgres_engine(self.url)

    @property
    def path(self) -> Path | None:
        return Path(self.url.database or "") if self.is_sqlite else None

    def __str__(self) -> str:
        return str(self.path or self.url.render_as_string(hide_password=True))

    async def rows(self, query: Executable, **values: object) -> list[Record]:
        if not self.is_sqlite:
            async with self.reading() as connection:
                return list(await connection.execute(query, values))

        def read() -> list[Record]:
            with _explained(), self._quick_reader.connect() as connection:
                return list(connection.execute(query, values).all())

        return await asyncio.get_running_loop().run_in_executor(self._reading_threads, read)

    async def write(self, statement: Executable) -> int:
        """Commits one statement, and counts the rows it touched."""

        async def work(connection: AsyncConnection) -> int:
            return (await connection.execute(statement)).rowcount

        return await self.commit(work)

    async def commit(self, work: Work[T]) -> T:
        """A faster `transaction`, for work that awaits nothing but `connection.execute`.

        It may be run in another thread, and run again after a rollback.
        """
        if self._batches is None:
            async with self.transaction() as connection:
                return await work(connection)
        with _explained():
            return await self._batches.run(work)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with _explained():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        with _explained():
            async with self._one_writer, self._writer.begin() as connection:
                yield connection

    async def close(self) -> None:
        if self._batches:
            await self._batches.close()
            self._quick_reader.dispose()
        await self._writer.dispose()
        await self._reader.dispose()


def upsert(connection: AsyncConnection, table: Table, **values: object) -> Executable:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    keys = [column.name for column in table.primary_key]
    changes = {name: value for name, value in values.items() if name not in keys}
    statement: Executable = (
        dialect.insert(table)
        .values(values)
        .on_conflict_do_update(index_elements=keys, set_=changes)
    )
    return statement


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, ProgrammingError):
        raise  # These are bugs, not outages.
    except DBAPIError as error:
        raise StorageError(str(error.orig)) from error
    except (OSError, PoolTimeout, sqlite3.Error) as error:
        raise StorageError(str(error) or type(error).__name__) from error


def _parse(text: str) -> URL:
    try:
        url = make_url(text.replace("postgres://", "postgresql://", 1))
        driver = _DRIVERS[url.get_backend_name()]
    except (ArgumentError, KeyError, ValueError):
        raise StorageError("DATABASE_URL must start with sqlite:/// or postgresql://") from None
    if driver == _DRIVERS["sqlite"] and url.database in (None, "", ":memory:"):
        raise StorageError("DATABASE_URL must name a file, such as sqlite:///warherald.db")
    if driver == _DRIVERS["sqlite"]:
        return url.set(drivername=driver)
    # Hosting services hand out URLs with libpq's spelling, which asyncpg does not know.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    if unknown := query.keys() - {"ssl", "host", "port", "user", "password"}:
        raise StorageError(f"DATABASE_URL has an option that is not supported: {min(unknown)}")
    return url.set(drivername=driver, query=query)


def _sqlite_engine(url: URL, connections: int) -> AsyncEngine:
    engine = create_async_engine(url, **_sqlite_options(connections))
    event.listen(engine.sync_engine, "connect", _make_durable)
    return engine


def _blocking_engine(url: URL, connections: int) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), **_sqlite_options(connections))
    event.listen(engine, "connect", _make_durable)
    return engine


def _sqlite_options(connections: int) -> dict[str, Any]:
    # With IMMEDIATE, a transaction takes the write lock as it begins and so cannot lose it later.
    return {
        "pool_size": connections,
        "max_overflow": 0,
        "hide_parameters": True,  # They include dice secrets, and errors end up in the log.
        "connect_args": {"isolation_level": "IMMEDIATE", "timeout": LOCK_PATIENCE},
    }


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=FAST"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres_engine(url: URL) -> AsyncEngine:
    try:
        return create_async_engine(url, pool_size=8, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise StorageError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
