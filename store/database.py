"""Running queries.

A query is a plain function whose first argument is a SQLAlchemy `Connection`. The same function
serves SQLite and PostgreSQL, and several can be called inside one transaction.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Row,
    Table,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from store.blocking import READERS, BlockingDriver, Work
from store.prepared import PreparedChange

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]
Record = Row[*tuple[Any, ...]]

LOCK_PATIENCE = 2.0
"""Seconds to wait for another program's write lock before refusing an order."""

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}


class StorageError(Exception):
    """The database cannot be used just now. The message names the cause, for the host."""


class _AsyncDriver:
    def __init__(self, engine: AsyncEngine, one_writer: AbstractAsyncContextManager[Any]) -> None:
        self._engine, self._one_writer = engine, one_writer

    async def read(self, work: Work[T]) -> T:
        async with self._engine.connect() as connection:
            return await connection.run_sync(work)

    look_up = read

    async def write(self, work: Work[T]) -> T:
        async with self._one_writer, self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


class Queries:
    def __init__(self, driver: _AsyncDriver | BlockingDriver) -> None:
        self._driver = driver

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Whatever the query changes is rolled back."""
        with _explained():
            return await self._driver.read(lambda connection: query(connection, *args, **kwargs))

    async def look_up(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a query that changes nothing, and finds a few rows by their key."""
        with _explained():
            return await self._driver.look_up(lambda connection: query(connection, *args, **kwargs))

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All or nothing, and on disk when this returns.

        The query may run in another thread, and run again after a rollback.
        """
        with _explained():
            return await self._driver.write(lambda connection: query(connection, *args, **kwargs))

    async def close(self) -> None:
        await self._driver.close()


class Database(Queries):
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.path = (
            Path(self.url.database or "") if self.url.drivername == _DRIVERS["sqlite"] else None
        )
        presses: _AsyncDriver | BlockingDriver
        if self.path:
            one_writer = asyncio.Lock()
            driver = _AsyncDriver(_sqlite_engine(self.url, connections=3), one_writer)
            engine = _blocking_engine(self.url, READERS + 1, LOCK_PATIENCE)
            presses = BlockingDriver(engine, _blocking_engine(self.url, 1, patience=0), one_writer)
        else:
            driver = presses = _AsyncDriver(_postgres_engine(self.url), nullcontext())
        super().__init__(driver)
        self.for_presses = Queries(presses)
        """For the short queries that presses wait on. `store.blocking` says why."""

    def __str__(self) -> str:
        return str(self.path or self.url.render_as_string(hide_password=True))

    async def close(self) -> None:
        await self.for_presses.close()
        await super().close()


def rows(connection: Connection, statement: Executable, **values: object) -> list[Record]:
    return list(connection.execute(statement, values).all())


def upsert(connection: Connection, table: Table, **values: object) -> None:
    _upsert(connection.dialect.name, table, tuple(values)).run(connection, values)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> PreparedChange:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    keys = [column.name for column in table.primary_key]
    changes = {name: insert.excluded[name] for name in columns if name not in keys}
    return PreparedChange(insert.on_conflict_do_update(index_elements=keys, set_=changes))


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
    engine = create_async_engine(url, **_sqlite_options(connections, LOCK_PATIENCE))
    event.listen(engine.sync_engine, "connect", _make_durable)
    return engine


def _blocking_engine(url: URL, connections: int, patience: float) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), **_sqlite_options(connections, patience))
    event.listen(engine, "connect", _make_durable)
    return engine


def _sqlite_options(connections: int, patience: float) -> dict[str, Any]:
    # With IMMEDIATE, a transaction takes the write lock as it begins and so cannot lose it later.
    return {
        "pool_size": connections,
        "max_overflow": 0,
        "hide_parameters": True,  # They include dice secrets, and errors end up in the log.
        "connect_args": {"isolation_level": "IMMEDIATE", "timeout": patience},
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
