import os

from tests.process.crashes import survive


async def test_kills_during_play_lose_and_repeat_nothing():
    tried = await survive(8, os.environ["DATABASE_URL"])
    assert tried["confirmed"] > 8
    assert tried["rated"] >= 6
