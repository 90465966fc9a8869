"""Keeping a solution, and answering from it when the duel was too large to be exact."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from rules.dice import seeded
from rules.duel import game
from rules.duel.events import Settled
from rules.duel.recipes import Effects, Recipe
from rules.duel.state import Terms
from rules.fighters.assembly import assemble
from tactics.duel import policies
from tactics.duel.odds import solution as solutions
from tactics.duel.odds.model import Budget
from tactics.duel.odds.review import review
from tactics.duel.odds.solution import Solution, solve, solve_compactly
from tests.tactics.duel.armed import CANNON, CLAW, PISTOL, SWORD, QuickDice, armed, machine
from tests.tactics.duel.checks import DREADNOUGHT, SORCERER, wandered_into

TRICK = Recipe("Trick", "offensive", Effects(attacks=1), Effects(attacks=1))
SMALL = Terms((armed(SWORD, PISTOL, w=2), armed(CLAW, w=2)), "honour", attacks=(TRICK,))
NOTHING = Budget(0, 0, 0, 0)


@pytest.fixture(scope="module")
def small():
    return solve_compactly(SMALL)


@pytest.mark.parametrize("budget", [Budget(), NOTHING])
@pytest.mark.parametrize("mode", ["honour", "arena"])
def test_a_solution_comes_back_whole_from_its_bytes(mode, budget):
    before = solve(replace(SMALL, mode=mode), budget=budget)
    after = Solution.from_bytes(before.to_bytes())
    assert after.legend == before.legend
    assert after.is_exact == (budget != NOTHING)
    for view, _ in wandered_into(before.terms, 2):
        assert after.chances(view.position) == before.chances(view.position)
        np.testing.assert_equal(after.game_at(view.position), before.game_at(view.position))


def test_damaged_bytes_are_refused_or_change_nothing(small):
    data, random = small.to_bytes(), np.random.default_rng(0)
    for cut in (b"", b"words", data[: len(data) // 2]):
        with pytest.raises(ValueError, match="damaged"):
            Solution.from_bytes(cut)
    refused = 0
    for place in random.integers(len(data), size=200):
        try:
            found = Solution.from_bytes(
                data[:place] + bytes([data[place] ^ 255]) + data[place + 1 :]
            )
        except ValueError:
            refused += 1
        else:
            np.testing.assert_equal((found.values, *found.tables), (small.values, *small.tables))
    assert refused > 100


def test_another_versions_bytes_are_refused(small, monkeypatch):
    data = small.to_bytes()
    monkeypatch.setattr(solutions, "SOLVER_VERSION", solutions.SOLVER_VERSION + 1)
    with pytest.raises(ValueError, match="another version"):
        Solution.from_bytes(data)


def test_playing_from_a_solution_does_not_load_numba(small):
    program = """
import sys
from rules.dice import seeded
from tactics.duel import policies
from tactics.duel.odds.solution import Solution
solution = Solution.from_bytes(sys.stdin.buffer.read())
players = policies.at_best(solution), policies.by_habit(policies.greedily)
policies.play(solution.terms, players, seeded(0), seeded(1))
print(solution.opening().score, "numba" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], input=small.to_bytes())
    assert printed.decode().split() == [str(small.opening().score), "False"]


@pytest.mark.parametrize("limit", Budget._fields)
def test_passing_any_limit_gives_approximate_odds(small, limit):
    rough = solve(SMALL, budget=Budget()._replace(**{limit: 20}))
    assert small.is_exact
    assert not rough.is_exact
    assert rough.opening() == pytest.approx(small.opening(), abs=0.03)


def test_a_shortlist_keeps_the_weapons_that_matter():
    sticks = [replace(SWORD, name=f"Stick {n}", ap=7, strength=str(n)) for n in (1, 2)]
    terms = Terms((armed(*sticks, SWORD, w=2), armed(CLAW, w=1)), "honour")
    rough = solve(terms, budget=Budget(widest=100))
    assert not rough.is_exact
    assert rough.opening() == pytest.approx(solve(terms).opening(), abs=0.001)


@pytest.mark.parametrize(
    ("pair", "mode"),
    [
        ((assemble(SORCERER), armed(CLAW, replace(SWORD, keywords=("Stun",)), s=7)), "epic"),
        ((armed(SWORD, replace(PISTOL, ap=2), replace(CANNON, shots=3)), armed(ward=3)), "arena"),
        ((assemble(DREADNOUGHT), machine(CLAW, CLAW, CANNON)), "honour"),
    ],
    ids=["twelve weapons", "a ward", "walkers"],
)
def test_the_roughest_solution_still_answers_wherever_a_duel_goes(pair, mode):
    terms = Terms(pair, mode)
    solution = solve(terms, budget=NOTHING)
    players = policies.at_best(solution), policies.by_habit(policies.greedily)
    for view, seat in wandered_into(terms, 4):
        assert sum(solution.chances(view.position)) == pytest.approx(1)
        assert all(play(view, seat, seeded(0)) in view.choices[seat] for play in players)

    duel, events = game.start(terms, dice := seeded(1))
    while not duel.result:
        seat = game.waiting(duel)[0]
        duel, more = game.apply(duel, seat, game.legal(duel, seat)[-1], dice)
        events += more
    steps = [event for event in events if isinstance(event, Settled)]
    assert len(review(solution, steps).scores) == len(steps)


def test_a_position_that_was_not_solved_is_answered_as_the_one_most_like_it(small):
    position = next(v.position for v, _ in wandered_into(SMALL, 3) if v.position.fought)
    strange = replace(position, sides=(position.sides[0].gaining("burnt-out"), position.sides[1]))
    assert small.covers(position)
    assert not small.covers(strange)
    assert small.chances(strange) == small.chances(position)


def test_approximate_odds_for_two_walkers_are_near_what_happens():
    terms = Terms((machine(CLAW, CANNON), machine(CLAW, CLAW)), "honour")
    plain = policies.favouring("plain")
    solution = solve(terms, (plain, plain), Budget(steps=150))
    assert not solution.is_exact
    players, dice = (policies.by_habit(plain),) * 2, QuickDice(1)
    seen = Counter(policies.play(terms, players, dice, dice)[0].result.winner for _ in range(1000))
    shares = [seen[winner] / 1000 for winner in (0, 1, None)]
    assert shares == pytest.approx(solution.opening(), abs=0.05)
