import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Connection, text

from referee import snapshots
from referee.errors import NoSuchGame
from referee.storage import Storage
from rules.errors import Refusal
from store import games, outbox, schema
from store.database import StorageError, rows
from store.shards import Shards
from store.tables import metadata
from tests.referee.games import GUILD, new_duel, play_plainly


async def test_the_migrations_build_exactly_the_tables(database):
    differences = await database.read(
        lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
    )
    assert differences == []


async def test_a_database_from_a_newer_release_is_refused_untouched(database):
    await database.write(
        Connection.execute, text("UPDATE alembic_version SET version_num = '9999'")
    )
    with pytest.raises(StorageError, match="newer Warherald"):
        await schema.prepare(database)
    assert await database.read(rows, text("SELECT version_num FROM alembic_version")) == [("9999",)]


async def test_a_game_belongs_to_its_guild(storage):
    game = await new_duel(storage)
    with pytest.raises(NoSuchGame):
        await storage.load(GUILD + 1, game.id)
    assert await storage.find(GUILD + 1, user_id=1) == []
    assert [found.id for found in await storage.find(GUILD, user_id=1)] == [game.id]


async def test_of_two_processes_saving_one_revision_only_one_succeeds(storage, database, clock):
    game = await new_duel(storage)
    rival = Storage(database, clock)
    copies = [await each.load(GUILD, game.id) for each in (storage, rival)]
    for copy in copies:
        play_plainly(copy)
    results = await asyncio.gather(
        storage.commit(copies[0]), rival.commit(copies[1]), return_exceptions=True
    )
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert len(await storage.entries(game)) == 2


async def test_an_order_is_one_transaction(storage, monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    game = await new_duel(storage)
    before = await storage.load(GUILD, game.id)
    play_plainly(game)
    monkeypatch.setattr(outbox, "add", fail)
    with pytest.raises(StorageError):
        await storage.commit(game)
    assert snapshots.encode(await storage.load(GUILD, game.id)) == snapshots.encode(before)
    assert len(await storage.entries(game)) == 1


async def test_an_order_that_was_not_saved_rolls_the_same_dice_again(storage):
    game = await new_duel(storage, "honour")
    tries = [await storage.load(GUILD, game.id) for _ in range(2)]
    for copy in tries:
        while copy.status == "active":
            play_plainly(copy)
    assert tries[0].new_entries == tries[1].new_entries


async def test_an_outbox_row_is_leased_to_one_sender_at_a_time(storage, database, clock):
    await new_duel(storage)
    assert await database.write(outbox.lease, Shards(), clock.now, 10) == []
    clock.now += outbox.LEASE
    assert await database.write(outbox.lease, Shards(2, (0,)), clock.now, 10) == []
    leases = await asyncio.gather(
        *(database.write(outbox.lease, Shards(2, (1,)), clock.now, 10) for _ in range(4))
    )
    assert sorted(map(len, leases)) == [0, 0, 0, 1]
    assert len(await database.write(outbox.lease, Shards(), clock.now + outbox.LEASE, 10)) == 1


async def test_one_corrupt_game_is_set_aside_and_the_others_go_on(storage, database, errors):
    broken, sound = await new_duel(storage), await new_duel(storage)
    await database.write(games.amend, GUILD, broken.id, snapshot=b'{"format": 1, "sta')
    assert [game.id for game in await storage.find(GUILD)] == [sound.id]
    assert broken.id in errors.pop().getMessage()
    with pytest.raises(NoSuchGame, match="set aside"):
        await storage.load(GUILD, broken.id)
