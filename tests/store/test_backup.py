import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from referee.storage import Storage
from store import backup, checkup, schema, sqlite_files
from store.database import Database, StorageError, rows
from tests import postgres
from tests.referee.games import SERVER, every_row, fill, new_duel, play_plainly

NEXT_REVISION = """
from alembic import op
revision, down_revision = "9999", "{}"
def upgrade():
    op.execute("UPDATE seats SET name = 'migrated'")
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


@pytest.fixture(params=["to-sqlite", "to-postgres"])
async def target(request, tmp_path):
    if request.param == "to-sqlite":
        yield (database := Database(f"sqlite:///{tmp_path / 'new' / 'target.db'}"))
        await database.close()
    else:
        with postgres.fresh_database() as url:
            yield (database := Database(url))
            await database.close()


@pytest.fixture
def new_release(monkeypatch, tmp_path):
    def install():
        scripts = shutil.copytree(schema.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions" / "v9999_next.py").write_text(NEXT_REVISION.format(schema.latest()))
        monkeypatch.setattr(schema, "SCRIPTS", str(scripts))

    return install


def ask(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_every_row_survives_and_play_goes_on(storage, database, target, file, monkeypatch):
    monkeypatch.setattr(backup, "_ROWS_AT_ONCE", 2)
    live = await fill(storage)
    rows = await every_row(database)
    assert all(rows.values())
    assert await backup.write(database, file) == 2
    assert await backup.restore(target, file, force=False) == 2
    assert await every_row(target) == rows
    successor = Storage(target, storage.clock)
    game = await successor.load(SERVER, live.id)
    play_plainly(game)
    await successor.commit(game)
    assert len(await successor.entries(game)) == 2


async def test_a_backup_during_play_shows_one_moment(storage, database, file):
    await new_duel(storage)
    writing = asyncio.create_task(backup.write(database, file))
    while not writing.done():
        await new_duel(storage)
    count = await writing
    assert ask(file, "SELECT count(*) FROM seats") == [(2 * count,)]
    assert ask(file, "SELECT count(*) FROM log") == [(count,)]


async def test_a_restore_that_fails_half_way_changes_nothing(storage, database, file):
    await fill(storage)
    await backup.write(database, file)
    ask(file, "ALTER TABLE watchers RENAME TO once")
    ask(file, "CREATE TABLE watchers AS SELECT * FROM once UNION ALL SELECT * FROM once")
    await new_duel(storage)
    before = await every_row(database)
    with pytest.raises(StorageError, match=r"(?i)unique"):
        await backup.restore(database, file, force=True)
    assert await every_row(database) == before


async def test_an_older_backup_is_migrated_on_a_copy(storage, database, file, new_release):
    await fill(storage)
    new_release()
    await backup.write(database, file)
    before = file.read_bytes()
    await backup.restore(database, file, force=True)
    assert await database.read(rows, text("SELECT DISTINCT name FROM seats")) == [("migrated",)]
    assert file.read_bytes() == before


async def test_only_sqlite_is_copied_before_a_migration(storage, database, tmp_path, new_release):
    await new_duel(storage)
    old = schema.latest()
    new_release()
    assert (await checkup.examine(database)).revision == old
    await schema.prepare(database)
    assert await database.read(rows, text("SELECT DISTINCT name FROM seats")) == [("migrated",)]
    copy = tmp_path / "test.db.before-9999"
    assert copy.exists() == bool(database.path)
    if bool(database.path):
        assert ask(copy, "SELECT name FROM seats ORDER BY seat") == [("alice",), ("bob",)]
        assert ask(copy, "SELECT * FROM alembic_version") == [(old,)]
        assert copy.stat().st_mode & 0o777 == 0o600


async def test_a_newer_file_keeps_every_byte(database, file):
    await backup.write(database, file)
    ask(file, "UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(schema.TooNew):
        await schema.prepare(Database(f"sqlite:///{file}"))
    assert file.read_bytes() == before


def test_a_failed_copy_leaves_the_old_file_and_no_draft(tmp_path, file):
    file.write_text("old")
    with pytest.raises(StorageError), sqlite_files.replacing(file) as draft:
        sqlite_files.copy(tmp_path / "missing.db", draft)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
