"""Bringing a database up to this release's schema."""

import os
import sqlite3
from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import ProgrammingError

from store import sqlite_files
from store.blocking import Work
from store.database import Database, StorageError

SCRIPTS = str(files("migrations"))
HARMLESS_WRITE = text("UPDATE alembic_version SET version_num = version_num")

_MIGRATION_LOCK = 40_000


class TooNew(StorageError):
    pass


async def prepare(database: Database, then: Work[object] | None = None) -> None:
    """Creates or migrates the database, and proves that it can be written to.

    `then` is work that must stand or fall with the migration.
    """

    def migrate(connection: Connection) -> None:
        _migrate(connection, database.path)
        if then:
            then(connection)

    if database.path:
        _prepare_file(database.path)
    try:
        await database.write(migrate)
    except ProgrammingError as error:  # PostgreSQL's word for a user without the rights.
        raise StorageError(str(error.orig)) from error


def latest() -> str:
    return max(_revisions())


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current is not None and current not in _revisions():
        raise TooNew(
            f"it was written by a newer Warherald (schema {current}), and has been left untouched"
        )
    return current


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command  # Slow to import, and most starts have nothing to migrate.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS.replace("%", "%%"))
    command.upgrade(config, revision)


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # The first to have RETURNING.
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Warherald needs 3.35 or newer. "
            "Use a Python with a newer SQLite, or Docker, or PostgreSQL"
        )


def require_writable(path: Path) -> None:
    if not (path.is_file() and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise StorageError(f"{path} must be a file, and it and its folder must be writable")


def _revisions() -> list[str]:
    """Each script's name begins with its revision."""
    return [script.name[1:5] for script in Path(SCRIPTS, "versions").glob("v[0-9]*.py")]


def _prepare_file(path: Path) -> None:
    require_recent_sqlite()
    with sqlite_files.explained():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the dice secrets.
    require_writable(path)
    with sqlite_files.opened(path) as connection:
        revision_of(connection)  # Before the bot's own connections, which write as they open.


def _migrate(connection: Connection, path: Path | None) -> None:
    # Several processes may start at once; the first to take the lock does the work.
    lock = "BEGIN IMMEDIATE" if path else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
    connection.execute(text(lock))
    current, wanted = revision_of(connection), latest()
    if current == wanted:
        connection.execute(HARMLESS_WRITE)
        return
    if current and path:
        with sqlite_files.replacing(path.with_name(f"{path.name}.before-{wanted}")) as draft:
            sqlite_files.copy(path, draft)
    upgrade(connection)
