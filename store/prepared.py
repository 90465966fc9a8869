"""Statements that presses run all the time, which on SQLite go straight to its driver.

SQLAlchemy's bookkeeping for such a statement takes longer than SQLite does to run it.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, object]

_DIALECT = sqlite.dialect(paramstyle="named")


class PreparedQuery:
    """Its values must all be `bindparam`s, and its columns numbers, text or bytes."""

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._query = query

    def rows(self, connection: Connection, **values: object) -> Sequence[Any]:
        """Each has its columns as attributes."""
        if not _is_direct(connection):
            return connection.execute(self._query, values).all()
        return [self._row(*row) for row in _run(connection, self._sql, [values])]

    @cached_property
    def _sql(self) -> str:
        return str(self._query.compile(dialect=_DIALECT))

    @cached_property
    def _row(self) -> Any:
        return namedtuple("Row", self._query.selected_columns.keys())


class PreparedChange:
    """It sets whichever columns it is given. Any other value must be a `bindparam`."""

    def __init__(self, change: Insert | Update | Delete) -> None:
        self._change = change
        self._sql: dict[tuple[str, ...], str] = {}

    def run(self, connection: Connection, *values: Values) -> int:
        """Once for each set of values, which all have the same names. Returns the rows changed."""
        if not _is_direct(connection):
            return connection.execute(self._change, values).rowcount
        names = tuple(values[0])
        if names not in self._sql:
            self._sql[names] = str(self._change.compile(dialect=_DIALECT, column_keys=list(names)))
        if not connection.in_transaction():  # Or SQLAlchemy would see nothing to commit.
            connection.begin()
        return _run(connection, self._sql[names], values).rowcount


def _is_direct(connection: Connection) -> bool:
    return connection.dialect.driver == "pysqlite"


def _run(connection: Connection, sql: str, values: Sequence[Values]) -> sqlite3.Cursor:
    driver = connection.connection.dbapi_connection
    assert isinstance(driver, sqlite3.Connection)
    try:
        if len(values) == 1:
            return driver.execute(sql, values[0])
        return driver.executemany(sql, values)
    except sqlite3.Error as error:  # As SQLAlchemy raises it, without the values.
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
