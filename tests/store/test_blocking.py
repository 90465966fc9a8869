import asyncio
import sqlite3
from contextlib import closing

import pytest

from referee.errors import Overtaken
from tests.referee.games import GUILD, new_duel, play_plainly


async def test_a_refused_order_spoils_no_other_that_is_saved_with_it(storage):
    games = [await new_duel(storage) for _ in range(3)]
    stale = await storage.load(GUILD, games[1].id)
    await storage.commit(games[1])
    together = [games[0], stale, games[2]]
    for game in together:
        play_plainly(game)
    first, second, third = await asyncio.gather(
        *map(storage.commit, together), return_exceptions=True
    )
    assert isinstance(second, Overtaken)
    assert (len(first), len(third)) == (1, 1)
    logs = [await storage.entries(game) for game in games]
    assert [len(entries) for entries in logs] == [2, 1, 2]


async def test_a_write_that_is_given_up_on_does_not_stop_later_ones(storage):
    game = await new_duel(storage)
    saving = asyncio.create_task(storage.move(game, 8, 9))
    await asyncio.sleep(0)
    saving.cancel()
    with pytest.raises(asyncio.CancelledError):
        await saving
    await storage.move(game, 10, 11)
    assert (await storage.load(GUILD, game.id)).place.message_id == 11


async def test_looking_a_game_up_sees_each_save_and_waits_for_no_writer(storage):
    game = await new_duel(storage)
    if storage.database.path is None:
        pytest.skip("only SQLite looks games up on the event loop")
    for revision in (1, 2):
        with closing(sqlite3.connect(storage.database.path)) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            assert (await storage.load(GUILD, game.id)).revision == revision
        await storage.commit(game)
