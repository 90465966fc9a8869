"""Examining a database without creating, migrating or changing it."""

import os
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select, text
from sqlalchemy.exc import ProgrammingError

from store import schema, sqlite_files
from store.database import Database, StorageError
from store.tables import games, metadata


class Condition(NamedTuple):
    revision: str | None = None
    """None until the bot's first start."""
    set_aside: tuple[tuple[int, str], ...] = ()


async def examine(database: Database) -> Condition:
    """Raises StorageError if the bot could not use it."""
    if path := database.path:
        return _examine_file(path)
    try:
        return await database.read(_examine)  # Which rolls back whatever is tried.
    except ProgrammingError as error:
        raise StorageError(str(error.orig)) from error


def nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.path.exists(each))


def _examine_file(path: Path) -> Condition:
    schema.require_recent_sqlite()
    if (found := nearest_existing(path)) != path:
        if not (found.is_dir() and os.access(found, os.W_OK)):
            raise StorageError(f"it cannot be created, because {found} is not a writable folder")
        return Condition()
    schema.require_writable(path)
    with sqlite_files.opened(path) as connection:
        sqlite_files.require_sound(connection)
        return _examine(connection)


def _examine(connection: Connection) -> Condition:
    revision = schema.revision_of(connection)
    if revision is None:
        may_create = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
        if connection.dialect.name == "postgresql" and not connection.scalar(may_create):
            raise StorageError("its user may not create tables")
        return Condition()
    if revision == schema.latest():
        for table in metadata.sorted_tables:
            connection.execute(select(table).limit(1)).all()
    broken = select(games.c.guild_id, games.c.id).where(games.c.status == "set-aside")
    set_aside = tuple((row.guild_id, row.id) for row in connection.execute(broken))
    connection.execute(schema.HARMLESS_WRITE)  # Last, because it holds up the bot's own writes.
    return Condition(revision, set_aside)
