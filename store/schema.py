"""Bringing a database up to this release's schema."""

import os
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from store.database import Database, StorageError

_MIGRATION_LOCK = 40_000


async def prepare(database: Database) -> None:
    """Creates or migrates the database, and proves that it can be written to."""
    if path := database.path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It holds the dice secrets.
        except OSError as error:
            raise StorageError(f"{error.strerror}: {error.filename}") from error
        if not (path.is_file() and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
            raise StorageError(f"{path} must be a file, and it and its folder must be writable")
    async with database.transaction() as connection:
        await connection.run_sync(_migrate, database.path)


def _migrate(connection: Connection, path: Path | None) -> None:
    # Several processes may start at once; the first to take the lock does the work.
    lock = "BEGIN IMMEDIATE" if path else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
    connection.execute(text(lock))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in revisions:
        raise StorageError(
            f"it was written by a newer Warherald (schema {current}), and has been left untouched"
        )
    if current == revisions[0]:
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        return
    if current and path:
        copy_sqlite(path, path.with_name(f"{path.name}.before-{revisions[0]}"))
    command.upgrade(config, "head")


def copy_sqlite(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
