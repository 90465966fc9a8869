import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from referee.storage import NoSuchGame, Referee
from rules.errors import Refusal
from store import games, outbox, schema
from store.database import StorageError
from store.shards import Shards
from store.tables import metadata
from tests.referee.games import GUILD, new_duel, play_plainly


async def test_the_migrations_build_exactly_the_tables(database):
    async with database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_database_from_a_newer_release_is_refused_untouched(database):
    await database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer Warherald"):
        await schema.prepare(database)
    assert await database.rows(text("SELECT version_num FROM alembic_version")) == [("9999",)]


async def test_a_game_belongs_to_its_guild(referee):
    game = await new_duel(referee)
    with pytest.raises(NoSuchGame):
        await referee.load(GUILD + 1, game.id)
    assert await referee.find(GUILD + 1, user_id=1) == []
    assert [found.id for found in await referee.find(GUILD, user_id=1)] == [game.id]


async def test_of_two_processes_saving_one_revision_only_one_succeeds(referee, database, clock):
    game = await new_duel(referee)
    rival = Referee(database, clock)
    copies = [await each.load(GUILD, game.id) for each in (referee, rival)]
    for copy in copies:
        play_plainly(copy)
    results = await asyncio.gather(
        referee.save(copies[0]), rival.save(copies[1]), return_exceptions=True
    )
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert len(await referee.entries(game)) == 2


async def test_an_order_is_one_transaction(referee, monkeypatch):
    async def fail(*_):
        raise OSError("disk full")

    game = await new_duel(referee)
    before = await referee.load(GUILD, game.id)
    play_plainly(game)
    monkeypatch.setattr(outbox, "add", fail)
    with pytest.raises(StorageError):
        await referee.save(game)
    assert (await referee.load(GUILD, game.id)).data == before.data
    assert len(await referee.entries(game)) == 1


async def test_an_order_that_was_not_saved_rolls_the_same_dice_again(referee):
    game = await new_duel(referee, "honour")
    tries = [await referee.load(GUILD, game.id) for _ in range(2)]
    for copy in tries:
        while copy.status == "active":
            play_plainly(copy)
    assert tries[0].new_entries == tries[1].new_entries


async def test_an_outbox_row_is_leased_to_one_sender_at_a_time(referee, database, clock):
    await new_duel(referee)
    assert await outbox.lease(database, Shards(), clock.now, 10) == []
    clock.now += outbox.LEASE
    assert await outbox.lease(database, Shards(2, (0,)), clock.now, 10) == []
    leases = await asyncio.gather(
        *(outbox.lease(database, Shards(2, (1,)), clock.now, 10) for _ in range(4))
    )
    assert sorted(map(len, leases)) == [0, 0, 0, 1]
    assert len(await outbox.lease(database, Shards(), clock.now + outbox.LEASE, 10)) == 1


async def test_one_corrupt_game_is_set_aside_and_the_others_go_on(referee, database, errors):
    broken, sound = await new_duel(referee), await new_duel(referee)
    await games.amend(database, GUILD, broken.id, snapshot=b'{"format": 1, "sta')
    assert [game.id for game in await referee.find(GUILD)] == [sound.id]
    assert broken.id in errors.pop().getMessage()
    with pytest.raises(NoSuchGame, match="set aside"):
        await referee.load(GUILD, broken.id)
