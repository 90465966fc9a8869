"""`kill -9` at random moments during play, with the real process and a stand-in for Discord."""

import asyncio
import tempfile
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from benchmarks.measure import note
from tests.process.crashes import survive
from tests.process.tournament_crashes import survive_tournaments

KILLS = 200
BOTS = 2
"""Each has a database of its own. Most of the time goes on starting up, which takes one core."""

Ordeal = Callable[[int, str], Coroutine[Any, Any, Counter[str]]]


def run() -> None:
    tried = _share_out(survive)
    print(f"met    {KILLS} kills: no order lost or repeated, no roll changed, every card right")
    note(f"{tried['games']} games played to the end, {tried['rated']} of them rated exactly once")
    note(f"{tried['confirmed']} orders confirmed and {tried['dice']} dice verified")
    note(f"{tried['saved_unanswered']} orders were saved but not yet answered at a kill")
    note(f"{tried['repeated_nonces']} posts were repeated, and merged by their nonces")
    run_tournaments()


def run_tournaments() -> None:
    tried = _share_out(survive_tournaments)
    print(f"met    {KILLS} kills in tournaments: no game started twice, no result lost or repeated")
    note("{tournaments} tournaments, {pairings} pairings and {games} games".format_map(tried))
    note(f"{tried['unstarted']} kills left a pairing whose game had yet to start")
    note(f"{tried['unposted']} kills left a game that had started, but had no card")
    note(f"{tried['saved_unanswered']} orders were saved but not yet answered at a kill")


def _share_out(ordeal: Ordeal) -> Counter[str]:
    with ProcessPoolExecutor(BOTS) as pool:
        return sum(pool.map(_undergo, [ordeal] * BOTS), Counter[str]())


def _undergo(ordeal: Ordeal) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(ordeal(KILLS // BOTS, f"sqlite:///{folder}/faults.db"))
