from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from store import schema
from store.database import Database
from store.tables import metadata
from tests.referee.games import every_row
from tests.store import released


def test_each_script_is_named_after_its_revision():
    scripts = ScriptDirectory(schema.SCRIPTS)
    assert schema.latest() == scripts.get_current_head()
    for script in scripts.walk_revisions():
        assert Path(script.path).name.startswith(f"v{script.revision}_")


async def test_the_releases_database_gains_empty_tables_and_keeps_every_row(database_url, tmp_path):
    database = Database(database_url)
    try:
        before = await released.load(database, tmp_path)
        assert await database.read(schema.revision_of) == "0001"
        await schema.prepare(database)
        assert await database.read(schema.revision_of) == schema.latest()
        assert await every_row(database) == {name: set() for name in metadata.tables} | before
        assert not await database.read(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
    finally:
        await database.close()
