"""Exact odds beside icepool, the equilibrium beside HiGHS, and what merging costs in epic mode."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations
from statistics import median

import numpy as np

from benchmarks.measure import at_least, at_most, note, seconds
from rules.duel import turns
from rules.duel.state import MODES, SEATS, Terms, put
from rules.errors import Refusal
from rules.fighters.assembly import ready_made
from tactics.odds.model import Model, kind_of
from tactics.odds.solution import solve
from tactics.odds.solver import SCORE, Solver
from tactics.policies import favouring
from tests.tactics import highs, oracle
from tests.tactics.armed import CLAW, PISTOL, SWORD, armed


def run() -> None:
    against_icepool()
    against_highs()
    cost_of_merging()
    solve_times()


def against_icepool() -> None:
    pair = armed(ws=5, armour=5), armed(s=5, a=2, w=4, armour=3)
    plain = favouring("plain")
    for mode in ("honour", "arena"):
        ours = min(_cold(partial(solve, Terms(pair, mode), (plain, plain))) for _ in range(5))
        chances = partial(oracle.chances, *pair, arena=mode == "arena")
        theirs = min(_cold(chances) for _ in range(5))
        at_least(f"icepool / fixed-policy odds, {mode}", theirs / ours, 20)
        note(f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms")


def against_highs() -> None:
    model = Model(Terms((armed(SWORD, PISTOL), armed(CLAW)), "honour"))
    ours, theirs = seconds(Solver(model).value), seconds(Solver(model, highs.solve).value, 1)
    at_least("the iteration with HiGHS / with our simplex", theirs / ours, 10)
    note(f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, on tables already made")


def cost_of_merging() -> None:
    for name, pair in {
        "sword and pistol v claw": (armed(SWORD, PISTOL), armed(CLAW)),
        "two Skulls": (armed(SWORD, PISTOL, weight="skull"), armed(PISTOL, a=4, weight="skull")),
    }.items():
        terms = Terms(pair, "epic")
        merged, whole = solve(terms), Solver(Model(terms, merge=False))
        assert merged.ammunition == whole.ammunition
        true = whole.value().values
        shown = true.copy()
        for kind, a, b in whole.model.reachable:
            cells = np.flatnonzero((whole.cells[:, :2] == (a, b)).all(axis=1))
            row = merged.row_for(kind_of(terms, kind), a, b)
            assert row is not None
            shown[whole.kinds[kind], cells] = merged.values[row].reshape(-1, 2)
        played = whole.value(guide=shown).mixes
        replies = [whole.value(put((None, None), seat, played[seat])).values for seat in SEATS]
        # The last cell of a duel is the one with every wound and shot still there.
        starts = [whole.kinds[whole.model.kind_of(turns.opening(terms, s))] for s in SEATS]
        start = starts, len(whole.cells) - 1
        gain = max(np.abs((reply - true)[start] @ SCORE).max() for reply in replies)
        gap = np.abs((shown - true)[start]).max()
        note(f"{name}: a best reply gains {gain:.5f}; the opening odds are out by {gap:.5f}")
        note(f"the odds in the worst position are out by {np.abs(shown - true).max():.3f}")


def solve_times() -> None:
    for mode in MODES:
        times = {}
        for pair in combinations([f for f in ready_made() if mode == "honour" or not f.hull], 2):
            if mode != "epic" or pair[0].weight == pair[1].weight:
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
