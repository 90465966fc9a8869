"""`kill -9` at random moments during play, with the real process and a stand-in for Discord."""

import asyncio
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.measure import note
from tests.process.crashes import survive

KILLS = 200
BOTS = 2
"""Each has a database of its own. Most of the time goes on starting up, which takes one core."""


def run() -> None:
    with ProcessPoolExecutor(BOTS) as pool:
        tried = sum(pool.map(_survive, [KILLS // BOTS] * BOTS), Counter[str]())
    print(f"met    {KILLS} kills: no order lost or repeated, no roll changed, every card right")
    note(f"{tried['games']} games played to the end, {tried['rated']} of them rated exactly once")
    note(f"{tried['confirmed']} orders confirmed and {tried['dice']} dice verified")
    note(f"{tried['saved_unanswered']} orders were saved but not yet answered at a kill")
    note(f"{tried['repeated_nonces']} posts were repeated, and merged by their nonces")


def _survive(kills: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(survive(kills, f"sqlite:///{folder}/faults.db"))
