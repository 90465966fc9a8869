"""The host's commands: backup, restore and doctor. Each loads SQL only when it is run."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.output import AsJson, Failure, print_json
from rules.errors import BadInput

if TYPE_CHECKING:
    from store.database import Database

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to one SQLite file. The bot may be running."""
    from store.backup import write

    def work(database: "Database") -> Awaitable[int]:
        _refuse_live(database, file)
        if not os.path.isdir(file.parent):
            raise BadInput(f"Cannot write {file}: there is no such folder.")
        if os.path.exists(file) and not file.is_file():
            raise BadInput(f"Cannot write {file}: it is not an ordinary file.")
        if os.path.exists(f"{file}-wal"):  # SQLite would apply that to the new file.
            raise BadInput(f"{file} is a database that is in use. Choose another name.")
        if os.path.lexists(file) and not force:
            raise BadInput(f"{file} already exists. Choose another name, or add --force.")
        return write(database, file)

    count = _with_database(work, f"Cannot back up the database to {file}")
    print(f"Backed up {_games(count)} to {file}. Keep it private: it holds the dice secrets.")


def restore(
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace the database's data.")] = False,
) -> None:
    """Fill the database from a backup. Stop the bot first.

    If a SQLite database is too damaged to open, move it and its -wal and -shm files away first.
    """
    from store import backup as backups

    def work(database: "Database") -> Awaitable[int]:
        _refuse_live(database, file)
        if not os.path.isfile(file):
            raise BadInput(f"Cannot read {file}: there is no such file.")
        return backups.restore(database, file, force=force)

    try:
        count = _with_database(work, "Nothing was restored. Cannot use the database")
    except backups.BadBackup as error:
        raise BadInput(f"Cannot restore {file}: {error}. Nothing was changed.") from None
    except backups.Occupied:
        raise BadInput(
            "The database already holds data, so nothing was changed. "
            "To replace all of it, stop the bot and add --force."
        ) from None
    print(f"Restored {_games(count)} from {file}.")


def doctor(as_json: AsJson = False) -> None:
    """Check the settings, the token, the database and the disk. It changes nothing."""
    from cli.doctor import check_all

    checks = asyncio.run(check_all())
    is_well = all(check.status != "problem" for check in checks)
    if as_json:
        print_json({"ok": is_well, "checks": [check._asdict() for check in checks]})
    else:
        for check in checks:
            print(f"{check.status:<8} {check.name:<9} {check.detail}")
    raise typer.Exit(0 if is_well else 1)


def _with_database(work: Callable[["Database"], Awaitable[int]], failure: str) -> int:
    from referee.config import read_settings
    from store.database import Database, StorageError

    async def run() -> int:
        database = Database(read_settings().database_url)
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except StorageError as error:
        raise Failure(f"{failure}: {error}.") from None


def _refuse_live(database: "Database", file: Path) -> None:
    if database.path:
        live = os.path.realpath(database.path)
        if os.path.realpath(file) in (live, f"{live}-wal", f"{live}-shm"):
            raise BadInput(f"{file} is the live database. Choose another file.")


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
