import itertools
import logging
import secrets

import pytest

from referee.service import Referee
from referee.storage import Storage
from store import schema
from store.database import Database
from tests import postgres


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """Keeps the developer's token, database and .env out of every test."""
    for name in ("DISCORD_TOKEN", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL", "HEALTH_PORT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'test.db'}")
    monkeypatch.setenv("SOLUTIONS_DIR", str(tmp_path / "solutions"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def postgres_url():
    with postgres.fresh_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def fixed_secrets(monkeypatch):
    """The same game ids and dice in every run."""
    counter = itertools.count(1)
    monkeypatch.setattr(secrets, "token_bytes", lambda size: next(counter).to_bytes(size))


@pytest.fixture
def errors():
    """Fails a test that logs an error, unless the test takes it out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await schema.prepare(database)
    yield database
    await database.close()


@pytest.fixture
def storage(database, clock, fixed_secrets):
    return Storage(database, clock)


@pytest.fixture
async def referee(storage):
    referee = Referee(storage)
    referee.solver.close()  # Nothing here needs odds.
    yield referee
    referee.turns.close()
