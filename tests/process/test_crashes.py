import os

from tests.process.crashes import survive
from tests.process.tournament_crashes import survive_tournaments


async def test_kills_during_play_lose_and_repeat_nothing():
    tried = await survive(8, os.environ["DATABASE_URL"])
    assert tried["confirmed"] > 8
    assert tried["rated"] >= 6


async def test_kills_during_tournaments_start_no_game_twice_and_lose_no_result():
    tried = await survive_tournaments(6, os.environ["DATABASE_URL"])
    assert tried["tournaments"] >= 4
    assert tried["games"] >= tried["pairings"] >= 20
