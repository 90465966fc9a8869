import asyncio

import pytest

from referee.storage import Overtaken
from tests.referee.games import GUILD, new_duel, play_plainly


async def test_a_refused_order_spoils_no_other_that_is_saved_with_it(referee):
    games = [await new_duel(referee) for _ in range(3)]
    stale = await referee.load(GUILD, games[1].id)
    await referee.save(games[1])
    together = [games[0], stale, games[2]]
    for game in together:
        play_plainly(game)
    first, second, third = await asyncio.gather(
        *map(referee.save, together), return_exceptions=True
    )
    assert isinstance(second, Overtaken)
    assert (len(first), len(third)) == (1, 1)
    logs = [await referee.entries(game) for game in games]
    assert [len(entries) for entries in logs] == [2, 1, 2]


async def test_a_write_that_is_given_up_on_does_not_stop_later_ones(referee):
    game = await new_duel(referee)
    saving = asyncio.create_task(referee.move(game, 8, 9))
    await asyncio.sleep(0)
    saving.cancel()
    with pytest.raises(asyncio.CancelledError):
        await saving
    await referee.move(game, 10, 11)
    assert (await referee.load(GUILD, game.id)).place.message_id == 11
