"""Backups. Whichever database they come from or go to, each is one SQLite file."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, func, select, text
from sqlalchemy.exc import StatementError

from store import schema, sqlite_files
from store.database import Database, StorageError
from store.documents import HOST
from store.tables import games, metadata

_ROWS_AT_ONCE = 500


class BadBackup(Exception):
    """The file cannot be restored. The message says why."""


class Occupied(Exception):
    """Restoring would replace data."""


async def write(database: Database, target: Path) -> int:
    """Returns the number of games. The schema stays as it is, even if it is an older one."""
    with sqlite_files.replacing(target) as draft:
        if path := database.path:
            if not path.is_file():
                raise StorageError(f"there is no database at {path}")
            sqlite_files.copy(path, draft)
        else:
            await database.read(_export, draft)
        with sqlite_files.opened(draft) as copy:
            sqlite_files.require_sound(copy)
            _revision(copy)
            return _count_games(copy)


async def restore(database: Database, source: Path, *, force: bool) -> int:
    """All or nothing. Returns the number of games."""
    with _up_to_date_copy(source) as copy:
        await schema.prepare(database, then=lambda target: _import(target, copy, force))
        return _count_games(copy)


def _export(source: Connection, draft: Path) -> None:
    source.execution_options(isolation_level="REPEATABLE READ")
    revision, tables = _revision(source), MetaData()
    with sqlite_files.opened(draft) as copy:
        schema.upgrade(copy, revision)
        tables.reflect(copy, only=lambda name, _: name != "alembic_version")
        _copy_rows(tables, source, copy)
        copy.commit()


def _import(target: Connection, copy: Connection, force: bool) -> None:
    tables = metadata.sorted_tables
    if target.dialect.name == "postgresql":  # Nothing may be added between looking and writing.
        names = ", ".join(table.name for table in tables)
        target.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
    for table in tables:
        # The host's own notes, such as when the bot was last up, are nobody's data.
        anybodys = select(table.c.guild_id).where(table.c.guild_id != HOST).limit(1)
        if not force and target.execute(anybodys).first():
            raise Occupied
        target.execute(table.delete())
    try:
        _copy_rows(metadata, copy, target)
    except StatementError as error:
        raise StorageError(str(error.orig)) from error


@contextmanager
def _up_to_date_copy(source: Path) -> Iterator[Connection]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "backup.db")
        try:
            sqlite_files.copy(source, path)
            with sqlite_files.opened(path) as copy:
                sqlite_files.require_sound(copy)
                _revision(copy)
                schema.upgrade(copy)
                copy.commit()
                for table in metadata.sorted_tables:
                    copy.execute(select(table).limit(1)).all()
        except StorageError as error:
            raise BadBackup(str(error)) from error
        with sqlite_files.opened(path) as copy:
            yield copy


def _revision(connection: Connection) -> str:
    revision = schema.revision_of(connection)
    if revision is None:
        raise StorageError("it holds no Warherald data")
    return revision


def _copy_rows(tables: MetaData, source: Connection, target: Connection) -> None:
    for table in tables.sorted_tables:
        with source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)) as result:
            for rows in result.partitions():
                target.execute(table.insert(), [row._asdict() for row in rows])


def _count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games)).scalar_one()
