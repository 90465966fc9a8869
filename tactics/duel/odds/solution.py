"""A solved duel: the chances in every position, and the best way to play each."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.combat import chances
from rules.duel import turns
from rules.duel.choices import Choices, choices
from rules.duel.state import SEATS, Position, Terms, put
from tactics.duel.odds import matrices
from tactics.duel.odds.exchanges import Array
from tactics.duel.odds.model import DuelTables, Habits, kind_of
from tactics.duel.odds.solver import SCORE, Solver
from tactics.duel.odds.transitions import Transitions


class Chances(NamedTuple):
    first: float
    second: float
    draw: float

    @property
    def score(self) -> float:
        """For seat 0, with a draw counting half."""
        return self.first + self.draw / 2


class MatrixGame(NamedTuple):
    """One position's choices, what each pair is worth to seat 0, and the equilibrium."""

    choices: tuple[Choices, Choices]
    payoffs: Array
    value: float
    mixes: tuple[Array, Array]


class Solution(NamedTuple):
    terms: Terms
    rows: dict[tuple[Position, int, int], int]
    ammunition: list[list[int]]
    values: Array
    """[row, first's shots, second's shots, 2]."""

    def opening(self) -> Chances:
        first = _first_turn_chance(turns.opening_rerolls(self.terms)) if self.terms.in_arena else 1
        starts = [self.chances(turns.opening(self.terms, seat)) for seat in SEATS]
        return Chances(*(first * a + (1 - first) * b for a, b in zip(*starts, strict=True)))

    def chances(self, position: Position) -> Chances:
        first, second = position.sides
        if not (first.wounds and second.wounds):
            return Chances(
                bool(first.wounds), bool(second.wounds), not (first.wounds or second.wounds)
            )
        kind = kind_of(self.terms, position)
        win, draw = self._values(
            kind, first.wounds, second.wounds, first.shots, second.shots
        ).tolist()
        return Chances(_clean(win), _clean(1 - win - draw), _clean(draw))

    def game_at(self, position: Position, transitions: Transitions | None = None) -> MatrixGame:
        transitions = transitions or Transitions(self.terms)
        options, (first, second) = choices(self.terms, position), position.sides
        kind = cache(lambda onward: kind_of(self.terms, onward))

        @cache
        def scores(onward: Position, spent: tuple[int, int]) -> Array:
            shots = first.shots - spent[0], second.shots - spent[1]
            grid = [
                [self._values(kind(onward), a, b, *shots) for b in range(second.wounds, 0, -1)]
                for a in range(first.wounds, 0, -1)
            ]
            return np.asarray(np.array(grid) @ SCORE)

        payoffs = np.zeros((len(options[0]) or 1, len(options[1]) or 1))
        for row, own in enumerate(options[0] or [None]):
            for column, theirs in enumerate(options[1] or [None]):
                step = transitions.of(position, (own, theirs))
                win, _, draw = step.ends[:, first.wounds - 1, second.wounds - 1]
                payoffs[row, column] = (
                    win
                    + draw / 2
                    + sum(
                        (array[: first.wounds, : second.wounds] * scores(*key)).sum()
                        for key, array in step.goes_on.items()
                    )
                )
        value, rows, columns = matrices.solve(payoffs[None])
        return MatrixGame(options, payoffs, float(value[0]), (rows[0], columns[0]))

    def _values(self, kind: Position, a: int, b: int, first_shots: int, second_shots: int) -> Array:
        row = self.rows.get((kind, a, b))
        if row is None:  # It comes up with chance 0.
            return np.zeros(2)
        shots = self.ammunition[0].index(first_shots), self.ammunition[1].index(second_shots)
        found: Array = self.values[row, *shots]
        return found


def solve(terms: Terms, habits: Habits = (None, None)) -> Solution:
    """A seat with no habit plays the equilibrium, whatever the other does."""
    if habits.count(None) != 1:
        solver = Solver(DuelTables(terms, habits))
        return _kept(solver, solver.value().values)
    free = habits.index(None)
    solver = Solver(DuelTables(terms))
    best = solver.value().mixes[free]
    usual = solver.mixes_of(habits[1 - free], 1 - free)
    return _kept(solver, solver.value(put((usual, usual), free, best)).values)


def solve_compactly(terms: Terms) -> Solution:
    """The equilibrium in single precision, which is plenty for play and half the size to keep."""
    solution = solve(terms)
    return solution._replace(values=solution.values.astype(np.float32))


def _kept(solver: Solver, values: Array) -> Solution:
    model = solver.model
    shape = (*(side.wounds for side in model.fresh), *map(len, solver.ammunition), 2)
    grid = values[:, :-1].reshape(-1, *shape)
    reachable = list(model.reachable)
    kept = grid[*np.array([(solver.kinds[kind], a - 1, b - 1) for kind, a, b in reachable]).T]
    return Solution(
        model.terms,
        {key: n for n, key in enumerate(reachable)},
        solver.ammunition,
        kept,
    )


def _clean(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 10)))


@cache
def _first_turn_chance(may_reroll: tuple[bool, bool]) -> float:
    """That seat 0 wins the opening roll. Ties are rolled again, so they are left out."""

    def after(faces: tuple[int, int], spare: tuple[bool, bool]) -> float:
        loser = int(faces[1] < faces[0])
        if faces[0] == faces[1]:
            return _first_turn_chance(spare)
        if not spare[loser]:
            return loser
        return (
            sum(after(put(faces, loser, face), put(spare, loser, False)) for face in chances.FACES)
            / 6
        )

    return (
        sum(after((a, b), may_reroll) for a in chances.FACES for b in chances.FACES if a != b) / 30
    )
