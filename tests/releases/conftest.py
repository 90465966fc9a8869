import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.storage import Storage
from store import erasure, schema
from store.database import Database
from store.shards import Shards

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def storage(release, tmp_path, clock):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((release / "database.sql").read_text(encoding="utf-8"))
    database = Database(f"sqlite:///{tmp_path / 'old.db'}")
    await schema.prepare(database)
    clock.now = 0.0
    yield Storage(database, clock)
    await database.close()


@pytest.fixture
async def guild(storage):
    [only] = await storage.database.read(erasure.guilds, Shards())
    return only
