"""A solved duel: the chances in every position, and the best way to play each."""

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from typing import NamedTuple, Self
from zipfile import BadZipFile

import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile

from rules.combat import chances
from rules.duel import turns
from rules.duel.choices import Choices, choices
from rules.duel.state import SEATS, Choice, Position, Terms, put
from tactics.duel.odds import matrices, solver
from tactics.duel.odds.kinds import EXACT, Detail, difference, kind_of
from tactics.duel.odds.matrices import Array
from tactics.duel.odds.menus import Habits
from tactics.duel.odds.model import Budget
from tactics.duel.odds.shortlist import closest
from tactics.duel.odds.tables import FREE, GUIDED, HABIT, LEAD, Tables, cell_of, game_in

SOLVER_VERSION = 1
"""For cache keys. Raise it when a kept solution would be wrong, or could not be read."""

_BYTES_A_STATE = 250
_DAMAGE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, zlib.error)


class Chances(NamedTuple):
    first: float
    second: float
    draw: float

    @property
    def score(self) -> float:
        """For seat 0, with a draw counting half."""
        return self.first + self.draw / 2


class MatrixGame(NamedTuple):
    """One position's choices, what each pair is worth to seat 0, and the equilibrium.

    An approximate solution may leave choices out, or give one twice.
    """

    choices: tuple[Choices, Choices]
    payoffs: Array
    value: float
    mixes: tuple[Array, Array]


class Legend(NamedTuple):
    """What the numbers in a solution's tables stand for."""

    terms: Terms
    detail: Detail
    kinds: list[Position]
    choices: list[Choice | None]


@dataclass(frozen=True, eq=False)
class Solution:
    legend: Legend
    tables: Tables
    values: Array
    """[state, measure, cell]."""

    @property
    def terms(self) -> Terms:
        return self.legend.terms

    @property
    def is_exact(self) -> bool:
        """If not, the duel was too large, and these are the odds of a simpler one."""
        return self.legend.detail == EXACT

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        arrays = sum(array.nbytes for array in (self.values, *self.tables))
        return int(arrays + _BYTES_A_STATE * len(self.values))

    def opening(self) -> Chances:
        first = first_turn_chance(turns.opening_rerolls(self.terms)) if self.terms.in_arena else 1
        starts = [self.chances(turns.opening(self.terms, seat)) for seat in SEATS]
        return Chances(*(first * a + (1 - first) * b for a, b in zip(*starts, strict=True)))

    def chances(self, position: Position) -> Chances:
        first, second = position.sides
        if not (first.wounds and second.wounds):
            return Chances(
                bool(first.wounds), bool(second.wounds), not (first.wounds or second.wounds)
            )
        cell = cell_of(self.tables, (first.shots, second.shots))
        lead, decided = self.values[self._nearest_row(position), :, cell].tolist()
        return Chances(*map(_clean, ((decided + lead) / 2, (decided - lead) / 2, 1 - decided)))

    def covers(self, position: Position) -> bool:
        """Whether the duel that was solved can come to it. If not, one like it is answered for."""
        return self._state(position) in self.rows

    def game_at(self, position: Position) -> MatrixGame:
        shots = position.sides[0].shots, position.sides[1].shots
        state = self._nearest_row(position)
        options, leads = game_in(self.tables, self.values[:, LEAD], state, shots)
        lead, rows, columns = matrices.equilibrium(leads)
        first, second = (
            tuple(closest(self.legend.choices[option], legal) for option in own) if legal else ()
            for own, legal in zip(options, choices(self.terms, position), strict=True)
        )
        return MatrixGame((first, second), (leads + 1) / 2, (lead + 1) / 2, (rows, columns))

    def to_bytes(self) -> bytes:
        legend = np.frombuffer(msgspec.msgpack.encode(self.legend), np.uint8)
        file, tables = BytesIO(), self.tables._asdict()
        np.savez_compressed(
            file, version=SOLVER_VERSION, legend=legend, values=self.values, **tables
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError if they are damaged, or from another version of the solver."""
        try:
            with NpzFile(BytesIO(data), allow_pickle=False) as file:
                if file["version"] != SOLVER_VERSION:
                    raise ValueError("This solution is from another version of the solver.")
                legend = msgspec.msgpack.decode(file["legend"].tobytes(), type=Legend)
                return cls(legend, Tables(*(file[name] for name in Tables._fields)), file["values"])
        except _DAMAGE as error:
            raise ValueError("This solution is damaged.") from error

    @cached_property
    def rows(self) -> dict[tuple[Position, int, int], int]:
        """Each state's row of `values`, by its kind and the fighters' wounds."""
        places, kinds = self.tables.places, self.legend.kinds
        found = zip(np.argwhere(places >= 0).tolist(), places[places >= 0].tolist(), strict=True)
        return {(kinds[kind], a + 1, b + 1): row for (kind, a, b), row in found}

    def _state(self, position: Position) -> tuple[Position, int, int]:
        first, second = position.sides
        return kind_of(self.terms, position, self.legend.detail), first.wounds, second.wounds

    def _nearest_row(self, position: Position) -> int:
        kind, a, b = state = self._state(position)
        if state not in self.rows:
            gaps = {other: abs(other[1] - a) + abs(other[2] - b) for other in self.rows}
            least = min(gaps.values())
            near = (other for other, gap in gaps.items() if gap == least)
            state = min(near, key=lambda other: difference(kind, other[0]))
        return self.rows[state]


def solve(terms: Terms, habits: Habits = (None, None), budget: Budget = solver.BUDGET) -> Solution:
    """A seat with no habit plays the equilibrium, whatever the other does."""
    with solver.collector_paused():
        model = solver.model_within(terms, habits, budget)
        options = [option.choice for option in model.menus.options]
        legend, tables = Legend(terms, model.detail, model.kinds.items, options), model.tables()
        del model  # Its memory is wanted for the values.
    if None not in habits:
        return Solution(legend, tables, solver.value(tables, (HABIT, HABIT)))
    values = solver.value(tables, (FREE, FREE))
    if any(habits):
        roles = put((HABIT, HABIT), habits.index(None), GUIDED)
        values = solver.value(tables, roles, values[:, LEAD])
    return Solution(legend, tables, values)


def solve_compactly(terms: Terms) -> Solution:
    """The equilibrium in single precision, which is plenty for play and half the size to keep."""
    whole = solve(terms)
    ends, harm, values = (
        array.astype(np.float32) for array in (whole.tables.ends, whole.tables.harm, whole.values)
    )
    return Solution(whole.legend, whole.tables._replace(ends=ends, harm=harm), values)


def _clean(chance: float) -> float:
    return min(1.0, max(0.0, round(chance, 10)))


@cache
def first_turn_chance(may_reroll: tuple[bool, bool]) -> float:
    """That seat 0 wins the opening roll. Ties are rolled again, so they are left out."""

    def after(faces: tuple[int, int], spare: tuple[bool, bool]) -> float:
        loser = int(faces[1] < faces[0])
        if faces[0] == faces[1]:
            return first_turn_chance(spare)
        if not spare[loser]:
            return loser
        return (
            sum(after(put(faces, loser, face), put(spare, loser, False)) for face in chances.FACES)
            / 6
        )

    return (
        sum(after((a, b), may_reroll) for a in chances.FACES for b in chances.FACES if a != b) / 30
    )
