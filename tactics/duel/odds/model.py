"""A whole duel as tables: one for each kind of position, serving all its wounds and shots."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rules.duel import melee, shooting, turns
from rules.duel.choices import choices
from rules.duel.reduction import largest_volleys
from rules.duel.state import BARE, SEATS, Choice, Position, Shoot, Side, Strike, Terms, put
from rules.errors import Refusal
from rules.fighters.model import Fighter
from tactics.duel.odds.exchanges import Array
from tactics.duel.odds.transitions import Spent, Transitions, bare

Habit = Callable[[Terms, Position, int], Sequence[float]]
"""A fixed way to play: the chance of each of a seat's choices, given the position's essence."""
Habits = tuple[Habit | None, Habit | None]
"""None leaves a seat free to choose."""
Band = tuple[int, int]
"""For each fighter, 1 on its last wound and otherwise 2. Choices depend on nothing finer."""

MOST_PAIRS = 200_000
"""Bounds the time and memory of one solve."""
MOST_WALKER_BRANCHES = 100_000
"""Damage gives each pair of choices many branches. Two walkers get half, as theirs cost more."""


class Row(NamedTuple):
    choice: Choice | None
    shots: int
    """How many it would fire. A gun that is running dry makes a row of its own."""


class Table(NamedTuple):
    rows: tuple[list[Row], list[Row]]
    weights: tuple[Array, Array]
    """[shots left, row]: a habit's chance of the row; for a free seat, 1 if it is legal."""
    ends: Array
    """[pair of rows, how, a, b], as in `Exchange`."""
    branches: list[tuple[Position, Spent]]
    goes_on: Array
    """[pair of rows, branch, a, b]."""


class DuelTables:
    def __init__(self, terms: Terms, habits: Habits = (None, None)) -> None:
        self.terms, self.habits = terms, habits
        self.transitions = Transitions(terms)
        self.fresh = turns.opening(terms, 0).sides
        self.tables: dict[tuple[Position, Band], Table] = {}
        self.kind_of = cache(lambda position: kind_of(terms, position))
        self.reachable: set[tuple[Position, int, int]] = set()
        """Each kind of position, with the wounds that it can come up at."""
        self._ways: dict[tuple[Position, Band], list[tuple[Position, int, int]]] = {}
        self._pairs = self._branches = 0

    def explore(self) -> None:
        """Makes every table that the duel can reach."""
        wounds = self.fresh[0].wounds, self.fresh[1].wounds
        waiting = [(self.kind_of(turns.opening(self.terms, first)), *wounds) for first in SEATS]
        self.reachable = set(waiting)
        while waiting:
            kind, a, b = waiting.pop()
            if (key := (kind, band_of(a, b))) not in self.tables:
                table = self.tables[key] = self.table(*key)
                possible = np.argwhere(table.goes_on.any(axis=0)).tolist()
                self._ways[key] = list({(table.branches[n][0], x, y) for n, x, y in possible})
                self._count_work(table)
            found = {(onward, a - x, b - y) for onward, x, y in self._ways[key] if x < a and y < b}
            waiting += found - self.reachable
            self.reachable |= found

    def _count_work(self, table: Table) -> None:
        self._pairs += len(table.ends)
        self._branches += int(table.goes_on.any(axis=(2, 3)).sum())
        walkers = sum(fighter.hull is not None for fighter in self.terms.fighters)
        if self._pairs > MOST_PAIRS or self._branches * walkers > MOST_WALKER_BRANCHES:
            raise Refusal("These two have too many ways to fight for exact odds.")

    def table(self, kind: Position, band: Band) -> Table:
        sides = [self.rows(kind, band, seat, self.habits[seat]) for seat in SEATS]
        rows, most = (sides[0][0], sides[1][0]), self.transitions.most_wounds
        at = cache(lambda first, second: _filled(kind, band, (first, second)))
        ends, entries = [], []
        branches: dict[tuple[Position, Spent], int] = {}
        for number, (first, second) in enumerate(product(*rows)):
            step = self.transitions.of(at(first.shots, second.shots), (first.choice, second.choice))
            ends.append(step.ends)
            for (position, spent), array in step.goes_on.items():
                branch = branches.setdefault((self.kind_of(position), spent), len(branches))
                entries.append((number, branch, array))
        goes_on = np.zeros((len(ends), len(branches), most, most))
        if entries:
            numbers, places, arrays = zip(*entries, strict=True)
            np.add.at(goes_on, (np.array(numbers), np.array(places)), np.array(arrays))
        return Table(rows, (sides[0][1], sides[1][1]), np.array(ends), list(branches), goes_on)

    def ammunition(self, seat: int) -> list[int]:
        """Every number of shots that the seat can be left with, fewest first."""
        spends: dict[int, set[int]] = {}
        for rows, weights in ((t.rows[seat], t.weights[seat]) for t in self.tables.values()):
            for left, row in zip(*np.nonzero(weights), strict=True):
                spends.setdefault(int(left), set()).add(rows[row].shots)
        found, top = {self.fresh[seat].shots}, max(spends)
        for left in range(self.fresh[seat].shots, 0, -1):
            found |= {left - shots for shots in spends[min(left, top)] if left in found}
        return sorted(found)

    def rows(
        self, kind: Position, band: Band, seat: int, habit: Habit | None
    ) -> tuple[list[Row], Array]:
        terms = self.terms
        full = largest_volleys(terms)[seat] if terms.in_arena else 0
        weights: dict[Row, Array] = {}
        for left in range(full, -1, -1):
            position = _filled(kind, band, put((0, 0), seat, left))
            options = choices(terms, position)[seat]
            chances = (
                habit(terms, position, seat) if habit and options else [1.0] * (len(options) or 1)
            )
            for choice, chance in zip(options or [None], chances, strict=True):
                if chance:
                    row = Row(choice, min(left, self._shots(position, seat, choice)))
                    weights.setdefault(row, np.zeros(full + 1))[left] = chance
        return list(weights), np.array(list(weights.values())).T

    def _shots(self, position: Position, seat: int, choice: Choice | None) -> int:
        if isinstance(choice, Shoot):
            return shooting.plan_shot(self.terms, position, choice.gun).shots_spent[seat]
        if isinstance(choice, Strike) and choice.gun != BARE:
            return melee.shots_needed(self.terms, position, seat, choice)
        return 0


def kind_of(terms: Terms, position: Position) -> Position:
    """The position without its wounds and shots, and whatever else cannot matter."""
    kind = bare(position)
    if kind.phase == "engaged" and not terms.in_arena:
        kind = replace(kind, turn=0)
    if kind.fought and not terms.in_arena:  # Nobody charges twice there.
        first, second = (side.gaining("has-charged") for side in kind.sides)
        kind = replace(kind, sides=(first, second))
    if any(fighter.hull for fighter in terms.fighters):
        first, second = map(_telling_damage, terms.fighters, kind.sides)
        kind = replace(kind, sides=(first, second))
    return kind


@lru_cache(maxsize=1024)
def _telling_damage(fighter: Fighter, side: Side) -> Side:
    """A walker with only the damage that makes a difference (C11, C12)."""
    weapons, lost = fighter.weapons, list[int]()
    for index in side.lost:
        while index and index - 1 not in lost and weapons[index - 1] == weapons[index]:
            index -= 1
        lost.append(index)
    if not any(weapon.is_gun for index, weapon in enumerate(weapons) if index not in lost):
        side = side.losing("shaken")
    if "immobilised" in side.conditions:
        side = side.losing("reeling")
    return replace(side, lost=tuple(lost))


def _filled(kind: Position, band: Band, shots: tuple[int, int]) -> Position:
    first, second = (
        Side(band[s], shots[s], kind.sides[s].conditions, kind.sides[s].lost) for s in SEATS
    )
    return replace(kind, sides=(first, second))


def band_of(first_wounds: int, second_wounds: int) -> Band:
    return min(2, first_wounds), min(2, second_wounds)
