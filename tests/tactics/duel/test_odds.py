"""Whole duels: exact odds against other ways of finding them, and the equilibrium's soundness."""

import numpy as np
import pytest
from msgspec.structs import replace

from rules.duel.state import SEATS, Terms, put
from rules.errors import Refusal
from rules.fighters.assembly import assemble
from rules.fighters.model import Build
from tactics.duel.odds import matrices, model
from tactics.duel.odds.model import DuelTables
from tactics.duel.odds.solution import solve
from tactics.duel.odds.solver import SCORE, Solver
from tactics.duel.policies import evenly, favouring
from tests.cli.test_duels import FIGURES
from tests.tactics.duel import highs, reference_odds
from tests.tactics.duel.armed import CLAW, PISTOL, SWORD, armed, machine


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


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 2), (5, 7), (14, 12)])
@pytest.mark.parametrize("kind", ["random", "ties", "repeats", "near repeats"])
def test_matrix_games_agree_with_highs(shape, kind):
    random = np.random.default_rng(3)
    games = random.random((500, *shape))
    if kind == "ties":
        games = (games * 2).round() / 2
    elif kind != "random":
        games = games[:, np.arange(shape[0]) // 2][:, :, np.arange(shape[1]) // 2]
        games = games + random.random(games.shape) * 1e-9 * (kind == "near repeats")
    value, rows, columns = matrices.solve(games)
    assert value[:10] == pytest.approx(highs.solve(games[:10])[0], abs=1e-6)
    assert (rows[:, None] @ games).min(axis=(1, 2)) == pytest.approx(value, abs=1e-6)
    assert (games @ columns[..., None]).max(axis=(1, 2)) == pytest.approx(value, abs=1e-6)


def as_played(solver, mixes):
    """The solver's mixes, with those of `Solution.game_at` wherever a duel can come."""
    solution, tables = solve(solver.model.terms), solver.model.tables
    played = [{key: mix.copy() for key, mix in own.items()} for own in mixes]
    for key, _, cells in solver._layers():
        for number, kind in enumerate(kind for kind, band in tables if band == key[0]):
            for place, cell in enumerate(solver.cells[cells].tolist()):
                if (kind, *cell[:2]) not in solution.rows:
                    continue
                sides = (replace(kind.sides[s], wounds=cell[s], shots=cell[2 + s]) for s in SEATS)
                game = solution.game_at(replace(kind, sides=(*sides,)), solver.model.transitions)
                for seat in SEATS:
                    table = tables[kind, key[0]]
                    legal = table.weights[seat][min(cell[2 + seat], len(table.weights[seat]) - 1)]
                    shares = dict(zip(game.choices[seat] or [None], game.mixes[seat], strict=True))
                    played[seat][key][number, place, : len(legal)] = [
                        shares[row.choice] if allowed else 0
                        for row, allowed in zip(table.rows[seat], legal, strict=True)
                    ]
    return played


@pytest.mark.parametrize(
    "terms",
    [
        Terms((armed(SWORD, PISTOL), armed(CLAW, psyker=True, w=2)), "honour"),
        Terms((armed(armour=2, a=2, w=2), armed(armour=2, a=2, w=2)), "honour"),
        Terms((armed(SWORD, replace(PISTOL, type="Assault", shots=3)), armed(CLAW)), "arena"),
    ],
    ids=["honour", "mirror", "arena"],
)
def test_no_reply_gains_on_the_equilibrium(terms):
    solver = Solver(DuelTables(terms))
    best = solver.value()
    for mixes in best.mixes, as_played(solver, best.mixes):
        for seat in SEATS:
            reply = solver.value(put((None, None), seat, mixes[seat]))
            assert abs((reply.values - best.values) @ SCORE).max() < 1e-4
    careless = solver.value((solver.mixes_of(evenly, 0), None))
    assert ((best.values - careless.values) @ SCORE).max() > 0.01


def test_only_walkers_are_refused_for_their_branches(monkeypatch):
    monkeypatch.setattr(model, "MOST_WALKER_BRANCHES", 100)
    DuelTables(Terms((armed(CLAW), armed(CLAW)), "honour")).explore()
    with pytest.raises(Refusal, match="too many ways"):
        DuelTables(Terms((machine(CLAW), machine(CLAW)), "honour")).explore()


def test_leaving_out_idle_walker_damage_changes_nothing(monkeypatch):
    terms = Terms((machine(CLAW, CLAW, w=3), armed(CLAW, s=5, w=1)), "honour")
    reduced = solve(terms)
    monkeypatch.setattr(model, "_telling_damage", lambda _, side: side)
    whole = solve(terms)
    assert len(reduced.rows) < len(whole.rows)
    assert reduced.opening().score == pytest.approx(whole.opening().score, abs=1e-8)


def test_one_model_serves_our_simplex_and_highs_alike():
    shared = DuelTables(Terms((armed(SWORD, w=2), armed(CLAW, w=1)), "honour"))
    ours, theirs = Solver(shared).value(), Solver(shared, highs.solve).value()
    assert ours.values @ SCORE == pytest.approx(theirs.values @ SCORE, abs=1e-6)
