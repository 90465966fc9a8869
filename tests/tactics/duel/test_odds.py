"""Whole duels: exact odds against other ways of finding them, and the equilibrium's soundness."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from rules.duel import turns
from rules.duel.state import Terms
from rules.fighters.assembly import assemble
from rules.fighters.model import Build
from tactics.duel.odds import kinds, matrices, solver, transitions
from tactics.duel.odds.solution import Solution, solve, solve_compactly
from tactics.duel.odds.tables import FREE, HABIT, LEAD, game_in
from tactics.duel.policies import evenly, favouring
from tests.cli.test_duels import FIGURES
from tests.tactics.duel import highs, reference_odds
from tests.tactics.duel.armed import CANNON, CLAW, PISTOL, SWORD, armed, machine
from tests.tactics.duel.checks import (
    any_fighter,
    most_gained_against_best,
    spread_of,
    wandered_into,
)


@pytest.mark.parametrize("initiative", [3, 4, 5])
@pytest.mark.parametrize(
    ("mode", "habits"),
    [
        ("honour", ("plain", "plain")),
        ("honour", ("parry", "take-distance")),
        ("arena", ("plain", "plain")),
        ("epic", ("plain", "parry")),
    ],
)
def test_fixed_habits_agree_with_icepool(mode, habits, initiative):
    pair = armed(ws=5, i=initiative, armour=5), armed(s=5, a=2, w=4, armour=3)
    found = solve(Terms(pair, mode), tuple(map(favouring, habits))).opening()
    assert found == pytest.approx(reference_odds.chances(*pair, habits, mode != "honour"), abs=1e-9)


@pytest.mark.parametrize(("wargear", "policy", "expected"), FIGURES)
def test_h1_exact_odds_agree_with_independent_figures(wargear, policy, expected):
    first = assemble(Build("A", "Force Commander", ("Power weapon", "Bolt pistol")))
    terms = Terms((first, assemble(Build("B", "Chaos Lord", tuple(wargear)))), "honour")
    found = solve(terms, (favouring(policy), favouring("plain"))).opening()
    assert found == pytest.approx(expected, abs=0.005)


def assert_sound(solution, games):
    """Wherever random play goes, the rules' own choices, solved by HiGHS, give the same game."""
    assert solution.is_exact
    assert most_gained_against_best(solution) < 1e-5
    steps, visited = transitions.Transitions(solution.terms), wandered_into(solution.terms, games)
    assert all(solution.covers(view.position) for view, _ in visited)

    def score(position, pair):
        return sum(
            chance * ((1, 0, 0.5)[end] if isinstance(end, int) else solution.chances(end).score)
            for end, chance in spread_of(steps, position, pair).items()
        )

    for view, _ in visited[:: len(visited) // 5 + 1]:
        game = solution.game_at(view.position)
        assert [sorted(map(repr, own)) for own in game.choices] == [
            sorted(map(repr, own)) for own in view.choices
        ]
        rows, columns = (own or [None] for own in game.choices)
        payoffs = np.array([[score(view.position, (a, b)) for b in columns] for a in rows])
        value = solution.chances(view.position).score
        assert game.payoffs == pytest.approx(payoffs, abs=1e-6)
        assert highs.equilibrium(payoffs)[0] == pytest.approx(value, abs=1e-6)
        assert (game.mixes[0] @ payoffs).min() == pytest.approx(value, abs=1e-6)
        assert (payoffs @ game.mixes[1]).max() == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("mode", "seed"), [*(("honour", n) for n in range(4)), *(("arena", n) for n in range(4, 16))]
)
def test_no_reply_gains_on_best_between_random_builds(mode, seed):
    random, wishes = Random(seed), 6 if mode == "arena" else 2
    pair = any_fighter(random, wishes), any_fighter(random, wishes)
    assert_sound(solve_compactly(Terms(pair, mode)), games=3)


@pytest.mark.parametrize(
    ("pair", "mode"),
    [
        ((armed(SWORD, CANNON, extras=["hatred"]), armed(SWORD, extras=["last-stand"])), "epic"),
        ((armed(armour=2, a=2, w=2),) * 2, "honour"),
        ((machine(CLAW, w=2), armed(CLAW, w=2)), "honour"),
        ((armed(s=1, w=2), armed(SWORD, t=9, w=2)), "honour"),
        ((armed(CANNON, s=1, t=9), armed(s=1, t=6)), "arena"),
    ],
    ids=["epic", "mirror", "walker", "one is harmless", "only a gun can hurt"],
)
def test_no_reply_gains_on_best(pair, mode):
    assert_sound(solve_compactly(Terms(pair, mode)), games=3)


def test_a_reply_does_gain_on_careless_play():
    terms = Terms((armed(SWORD, w=2), armed(CLAW, w=2)), "honour")
    against_best = solve(terms, (evenly, None))
    against_reply = solver.value(against_best.tables, (HABIT, FREE))
    assert (against_best.values - against_reply)[:, LEAD].min() > -1e-6
    assert against_best.opening().score < solve(terms).opening().score - 0.05
    assert most_gained_against_best(against_best) > 0.01


def test_a_duel_whose_choices_are_mostly_mixed_is_solved():
    """Shuffling what each pair of choices does leaves hardly a game with one plain answer."""
    real, random = solve(Terms((armed(SWORD, PISTOL), armed(CLAW)), "honour")), Random(0)
    pairs = real.tables.pairs.copy()
    for start, _, height, _, width in real.tables.layouts:
        random.shuffle(pairs[start : start + height * width])
    tables = real.tables._replace(pairs=pairs)
    values = solver.value(tables, (FREE, FREE))
    games = [game_in(tables, values[:, LEAD], state, (0, 0))[1] for state in range(len(values))]
    assert np.mean([matrices.equilibrium(game)[1].max() < 1 for game in games]) > 0.7
    found = [highs.equilibrium(game)[0] for game in games]
    assert found == pytest.approx(values[:, LEAD, 0], abs=1e-6)
    assert most_gained_against_best(Solution(real.legend, tables, values)) < 1e-5


def test_a_duel_that_nobody_can_win_is_a_draw():
    terms = Terms((armed(s=1, t=9, w=2),) * 2, "honour")
    assert solve(terms).chances(turns.opening(terms, 0)) == (0, 0, 1)


def test_the_compiled_sweep_agrees_with_the_plain_one(monkeypatch):
    terms = Terms((armed(SWORD, PISTOL, w=2), armed(CLAW, w=2)), "honour")
    monkeypatch.setattr(solver, "MOST_UNCOMPILED", 0)
    compiled = solve(terms, (None, evenly)).values
    monkeypatch.setattr(solver, "MOST_UNCOMPILED", np.inf)
    assert solve(terms, (None, evenly)).values == pytest.approx(compiled, abs=1e-12)


def test_leaving_out_idle_walker_damage_changes_nothing(monkeypatch):
    terms = Terms((machine(CLAW, CLAW, w=3), armed(CLAW, s=5, w=1)), "honour")
    reduced = solve(terms)
    monkeypatch.setattr(kinds, "_telling_damage", lambda _, side: side)
    whole = solve(terms)
    assert len(reduced.rows) < len(whole.rows)
    assert reduced.opening().score == pytest.approx(whole.opening().score, abs=1e-8)


def test_leaving_out_guns_that_are_not_fired_changes_nothing(monkeypatch):
    hot = replace(PISTOL, name="Hot pistol", keywords=("Gets Hot",))
    terms = Terms((armed(SWORD, PISTOL, hot, w=1), armed(CLAW, CANNON, w=1)), "honour")
    reduced = solve(terms).tables
    monkeypatch.setattr(transitions, "_without_unfired_guns", lambda *round_: round_)
    assert reduced.ends == pytest.approx(solve(terms).tables.ends, abs=1e-12)
