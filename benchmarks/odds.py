"""The solver beside the last release's, icepool and HiGHS, and how near its approximations are."""

import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, cycle
from pathlib import Path
from random import Random
from statistics import mean, median
from unittest.mock import patch

import msgspec
import numpy as np

from benchmarks import release
from benchmarks.measure import at_least, at_most, note, seconds
from rules.dice import seeded
from rules.duel.state import Position, Terms
from rules.fighters.assembly import assemble, ready_made
from rules.fighters.catalogue import standard
from rules.fighters.model import Build
from tactics.duel import policies
from tactics.duel.odds import matrices, solver
from tactics.duel.odds.solution import Solution, solve, solve_compactly
from tactics.duel.odds.tables import FREE
from tactics.duel.policies import favouring
from tests.tactics.duel import checks, highs, reference_odds
from tests.tactics.duel.armed import CLAW, PISTOL, SWORD, QuickDice, armed

READY = {fighter.name: fighter for fighter in ready_made()}
RIVALS = [pair for pair in combinations(READY.values(), 2) if pair[0].weight == pair[1].weight]
ON_FOOT = [pair for pair in RIVALS if not pair[0].hull]
FOUR_WEAPONS = ("Power weapon", "Thunder hammer", "Bolt pistol", "Plasma pistol")
COMMANDER = assemble(Build("Four-weapon Commander", "Force Commander", FOUR_WEAPONS))
SORCERER = assemble(checks.SORCERER)
GAMES = 2000


def run() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, NUMBA_CACHE_DIR=folder, OPENBLAS_NUM_THREADS="1"),
    ):
        beside_the_release()
        at_the_limit()
        later_bases()
    smaller_modes()
    against_icepool()
    against_highs()


def beside_the_release() -> None:
    first, _ = _today(Terms(ON_FOOT[-1]), [])
    note(f"the first solve ever compiles for {first['loading']:.1f} s, in {first['mb']:.0f} MB")
    with release.unpacked() as earlier:
        pairs = [_compare(earlier, Terms(pair)) for pair in ON_FOOT]
        commanders = [
            _compare(earlier, Terms((COMMANDER, READY[name])), repeats=5)
            for name in ("Karguul the Red", "Seer Ilythien")
        ]
    at_least("release / today, epic, median", median(each["ratio"] for each in pairs), 5)
    note(f"with numba's loading: {median(each['fresh ratio'] for each in pairs):.1f}")
    at_least("release / today, four weapons", min(each["ratio"] for each in commanders), 20)
    at_most("median seconds to solve, epic", median(each["seconds"] for each in pairs), 1)
    at_most("worst seconds to solve, epic", max(each["seconds"] for each in pairs), 1)
    every = pairs + commanders
    at_most("most MB of the solving process", max(each["mb"] for each in every), 250)
    at_most("millionths from the release's score", max(each["error"] for each in every) * 1e6, 100)
    at_most("millionths gained against best", max(each["gain"] for each in every) * 1e6, 100)


def _compare(earlier: release.Source, terms: Terms, repeats: int = 1) -> dict[str, float]:
    """The release's minute averages out a busy machine's swings; two seconds need repeating."""
    positions = [view.position for view, _ in checks.wandered_into(terms, 10)]
    then = _solve_in(earlier, "tactics.odds.solution", terms, positions, "")
    runs = [_today(terms, positions) for _ in range(repeats)]
    now, data = runs[0]
    times = [found["seconds"] for found, _ in runs]
    now["seconds"] = mean(times)
    solution = Solution.from_bytes(data)
    note(
        f"{_title(terms)}: {then['seconds']:.1f} s in {then['mb']:.0f} MB, now "
        f"{now['seconds']:.2f} s + {now['loading']:.2f} s in {now['mb']:.0f} MB; {_size(data)}"
    )
    if repeats > 1:
        note(f"  the mean of {repeats} solves, from {min(times):.2f} s to {max(times):.2f} s")
    return now | {
        "ratio": then["seconds"] / now["seconds"],
        "fresh ratio": then["seconds"] / (now["seconds"] + now["loading"]),
        "error": abs(np.subtract(now["scores"], then["scores"])).max(),
        "gain": checks.most_gained_against_best(solution),
    }


def at_the_limit() -> None:
    """Duels that pass the budget. Each is also played out, and solved without one."""
    for terms in (
        Terms((READY["Old Tiberon"], READY["Da Tin Opener"]), "honour"),
        Terms((SORCERER, READY["Magister Ozrith"])),
    ):
        found, data = _today(terms, [])
        solution = Solution.from_bytes(data)
        note(f"{_title(terms)}: {found['seconds']:.1f} s in {found['mb']:.0f} MB; {_size(data)}")
        claimed, (simulated, error) = solution.opening().score, _simulated(solution)
        note(f"  about {claimed:.4f}; {GAMES} duels gave {simulated:.4f} ± {error:.4f}")
        note(f"  exactly {solve(terms, budget=solver.UNLIMITED).opening().score:.4f}")
        note(f"  {_answering_times(solution)}")


def later_bases() -> None:
    """Each base that came after the first release, with random wargear, against another."""
    random, solves = Random(0), []
    fighters = [checks.any_fighter(random, 8, base) for base in standard().bases if base.since]
    random.shuffle(fighters)
    pairs = zip(fighters, [*fighters[1:], fighters[0]], strict=True)
    for pair, mode in zip(pairs, cycle(("epic", "honour", "epic", "arena"))):
        found, data = _today(Terms(pair, mode), [])
        solution = Solution.from_bytes(data)
        gain = checks.most_gained_against_best(solution) if solution.is_exact else 0
        solves.append(found | {"exact": solution.is_exact, "gain": gain})
    times = [each["seconds"] for each in solves]
    note(
        f"later bases: {len(solves)} duels got odds, {sum(each['exact'] for each in solves)} "
        f"exactly, in {median(times):.1f} s at the median and {max(times):.1f} s at worst"
    )
    at_most("most MB, later bases", max(each["mb"] for each in solves), 250)
    at_most("millionths gained, later bases", max(each["gain"] for each in solves) * 1e6, 100)


def _simulated(solution: Solution) -> tuple[float, float]:
    """Seat 0's mean score in real duels of `best` against `best`, and its standard error."""
    players, dice = (policies.at_best(solution),) * 2, QuickDice(0)
    duels = (policies.play(solution.terms, players, dice, dice)[0] for _ in range(GAMES))
    winners = Counter(duel.result.winner for duel in duels)
    scores = np.repeat([1, 0, 0.5], [winners[0], winners[1], winners[None]])
    return scores.mean(), scores.std() / GAMES**0.5


def _answering_times(solution: Solution) -> str:
    best, greedy = policies.at_best(solution), policies.by_habit(policies.greedily)
    times = [
        [
            _cold(partial(solution.chances, view.position)),
            _cold(partial(best, view, seat, seeded(0))),
            _cold(partial(greedy, view, seat, seeded(0))),
        ]
        for view, seat in checks.wandered_into(solution.terms, 5)
    ]
    return "slowest ms: chances {:.1f}, best {:.1f}, greedy {:.1f}".format(*np.max(times, 0) * 1000)


def _today(terms: Terms, positions: list[Position]) -> tuple[dict, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "solution")
        found = _solve_in(release.TODAY, solve.__module__, terms, positions, file)
        return found, file.read_bytes()


def _solve_in(
    source: release.Source, module: str, terms: Terms, positions: list[Position], file: Path | str
) -> dict:
    script = Path(__file__).with_name("solve_once.py")
    asked = msgspec.json.encode((terms, positions)).decode()
    return json.loads(source.python(script, module, file, stdin=asked))


def _title(terms: Terms) -> str:
    return " v ".join(fighter.name for fighter in terms.fighters)


def _size(data: bytes) -> str:
    held = Solution.from_bytes(data).nbytes
    return f"kept in {held / 2**20:.1f} MB, stored in {len(data) / 2**20:.1f} MB"


def smaller_modes() -> None:
    for mode in ("arena", "honour"):
        times = [_cold(partial(solve_compactly, Terms(pair, mode))) for pair in ON_FOOT]
        at_most(f"median seconds to solve, {mode}", median(times), 1)
        at_most(f"worst seconds to solve, {mode}", max(times), 1)
    walker = Terms((READY["Old Tiberon"], READY["The Hollow Queen"]), "honour")
    at_most("seconds to solve, against a walker", _cold(partial(solve_compactly, walker)), 1)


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
    def by_highs(payoffs, _, rows, columns):
        height, width = (length - 1 for length in payoffs.shape)
        value, rows[:height], columns[:width] = highs.equilibrium(payoffs[:-1, :-1])
        return value

    tables = solve(Terms((armed(SWORD, PISTOL), armed(CLAW)), "honour")).tables
    value = partial(solver.value, tables, (FREE, FREE))
    with patch.object(solver, "MOST_UNCOMPILED", np.inf):
        ours = seconds(value)
        with patch.object(matrices, "solve", by_highs):
            theirs = seconds(value, 1)
    at_least("the iteration with HiGHS / with our simplex", theirs / ours, 10)
    note(f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, uncompiled, on tables already made")


def _cold(work: Callable[[], object]) -> float:
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("rules", "tactics", "icepool"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    return seconds(work, 1)
