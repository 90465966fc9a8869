"""Exact odds beside icepool, the equilibrium beside HiGHS, and the time that a solve takes."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations
from statistics import median

from benchmarks.measure import at_least, at_most, note, seconds
from rules.duel.state import MODES, Terms
from rules.errors import Refusal
from rules.fighters.assembly import ready_made
from tactics.duel.odds.model import DuelTables
from tactics.duel.odds.solution import solve
from tactics.duel.odds.solver import Solver
from tactics.duel.policies import favouring
from tests.tactics.duel import highs, reference_odds
from tests.tactics.duel.armed import CLAW, PISTOL, SWORD, armed


def run() -> None:
    against_icepool()
    against_highs()
    solve_times()


def against_icepool() -> None:
    pair = armed(ws=5, armour=5), armed(s=5, a=2, w=4, armour=3)
    plain = favouring("plain")
    for mode in ("honour", "arena"):
        ours = min(_cold(partial(solve, Terms(pair, mode), (plain, plain))) for _ in range(5))
        chances = partial(reference_odds.chances, *pair, arena=mode == "arena")
        theirs = min(_cold(chances) for _ in range(5))
        at_least(f"icepool / fixed-policy odds, {mode}", theirs / ours, 20)
        note(f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms")


def against_highs() -> None:
    model = DuelTables(Terms((armed(SWORD, PISTOL), armed(CLAW)), "honour"))
    ours, theirs = seconds(Solver(model).value), seconds(Solver(model, highs.solve).value, 1)
    at_least("the iteration with HiGHS / with our simplex", theirs / ours, 10)
    note(f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, on tables already made")


def solve_times() -> None:
    """The `fighters` benchmark times epic duels, since it solves them anyway."""
    for mode in MODES[1:]:
        times = {}
        for pair in combinations([f for f in ready_made() if mode == "honour" or not f.hull], 2):
            name = " v ".join(fighter.name for fighter in pair)
            try:
                times[name] = _cold(partial(solve, Terms(pair, mode)))
            except Refusal:
                print(f"MISSED {mode}, {name}: refused as too large")
        worst = max(times, key=times.__getitem__)
        at_most(f"median seconds to solve, {mode}", median(times.values()), 1)
        at_most(f"worst seconds to solve, {mode} ({worst})", times[worst], 1)


def _cold(work: Callable[[], object]) -> float:
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("rules", "tactics", "icepool"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    return seconds(work, 1)
