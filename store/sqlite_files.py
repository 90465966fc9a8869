"""SQLite databases as files: looking into one, checking it and copying it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError

from store.database import StorageError


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise StorageError(str(error.orig)) from error
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error
    except OSError as error:
        raise StorageError(error.strerror or str(error)) from error


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """Unlike `Database`, this neither creates the file nor changes it by opening it."""
    engine = create_engine("sqlite://", creator=lambda: _connect(path), poolclass=NullPool)
    with explained(), engine.connect() as connection:
        yield connection


def require_sound(connection: Connection) -> None:
    verdict = connection.scalar(text("PRAGMA integrity_check(1)"))
    if verdict != "ok":
        raise StorageError(f"it is damaged ({' '.join(verdict.split())})")


def copy(source: Path, target: Path) -> None:
    """One moment's state, even while the source is being written to."""
    with explained(), closing(_connect(source)) as original:
        original.execute("BEGIN")  # A locked source fails here; `backup` would wait for ever.
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with closing(sqlite3.connect(target)) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")  # So that it stays a single file.


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty, private file, which becomes `target` only if all goes well."""
    with explained(), tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
