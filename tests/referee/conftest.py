import pytest

from referee.referee import Referee
from store import schema
from store.database import Database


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
def referee(database, clock, fixed_secrets):
    return Referee(database, clock)
