"""Separate processes on one PostgreSQL database, even when they are given the same shard."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest
from sqlalchemy import text

from referee.timing import clocks
from store import outbox, schema
from store.database import Database, rows
from tests.referee.games import SERVER, new_duel


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
async def together(database_url):
    """Starts a worker for each set of settings, lets all go at once, and returns their posts."""
    started = []

    async def run(now, *settings, dying_after=-1):
        common = {"DATABASE_URL": database_url, "PYTHONPATH": str(Path(__file__).parents[2])}
        command = sys.executable, "-m", "tests.referee.worker", repr(now), str(dying_after)
        for own in settings:
            environment = os.environ | common | own
            started.append(
                await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE, env=environment
                )
            )
        workers = started[-len(settings) :]
        async with asyncio.timeout(180):
            for worker in workers:
                assert await worker.stdout.readline() == b"ready\n"
            outputs = await asyncio.gather(*(worker.communicate(b"\n") for worker in workers))
        assert {each.returncode for each in workers} == {0 if dying_after < 0 else -signal.SIGKILL}
        return [out.split() for out, _ in outputs]

    yield run
    for worker in started:
        if worker.returncode is None:
            worker.kill()
            await worker.wait()


async def overdue_duels(storage):
    """Each has a call in the outbox for each waiting player, and is due to warn them too."""
    duels = [await new_duel(storage, guild_id=SERVER + (n << 22)) for n in range(30)]
    for game in duels:
        clocks.wind(game, afresh=True)
        await storage.commit(game)
    return duels


async def assert_done_once(storage, duels, posts):
    assert len(posts) == len(set(posts)) == sum(2 * len(game.waiting) for game in duels)
    for game in duels:
        after = await storage.load(game.guild_id, game.id)
        assert (after.revision, after.timing.next) == (game.revision + 1, "strike")
    assert await storage.database.read(outbox.size) == 0


async def test_rivals_fire_each_deadline_and_send_each_message_once(storage, together):
    duels = await overdue_duels(storage)
    first, second = await together(duels[0].due_at, {}, {})
    await assert_done_once(storage, duels, first + second)


async def test_each_shard_does_its_own_share(storage, together):
    duels = await overdue_duels(storage)
    shards = [{"SHARD_COUNT": "2", "SHARD_IDS": shard} for shard in "01"]
    first, second = await together(duels[0].due_at, *shards)
    assert len(first) == len(second)
    await assert_done_once(storage, duels, first + second)


async def test_a_successor_finishes_the_work_of_a_killed_process(storage, together):
    duels = await overdue_duels(storage)
    [before] = await together(duels[0].due_at, {}, dying_after=5)
    [after] = await together(duels[0].due_at + outbox.LEASE, {})
    await assert_done_once(storage, duels, before + after)


async def test_first_starts_at_the_same_moment_migrate_once(database_url, together, clock):
    await together(clock.now, {}, {}, {})
    database = Database(database_url)
    assert await database.read(rows, text("SELECT * FROM alembic_version")) == [(schema.latest(),)]
    await database.close()
