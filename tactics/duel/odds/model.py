"""Finding every state that a duel can reach, and laying the duel out as tables."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby, product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from rules.duel import turns
from rules.duel.state import MELEE_PHASES, SEATS, Move, Position, Terms
from tactics.duel.odds.kinds import Detail
from tactics.duel.odds.kinds import kind_of as kind_of
from tactics.duel.odds.matrices import Numbers
from tactics.duel.odds.menus import Habits, Menus, Pairing, filled
from tactics.duel.odds.tables import Tables
from tactics.duel.odds.transitions import (
    Branch,
    SummedPlan,
    Transitions,
    branches_of,
    ends_of,
    follow,
)

T = TypeVar("T", bound=Hashable)
Losses = int
"""A set of pairs of wounds lost, with one byte for each pair. Shifting it adds to them all."""

_PATIENCE = 1 - 1e-6
"""Blows and shots that can hurt nobody end in a draw one time in a million. That makes a duel that
could last for ever a draw (A14), and keeps `best` from stalling one that it is winning."""


class Budget(NamedTuple):
    """Counts of work that bound the time and memory of a solve."""

    widest: float = 1_500
    """Pairs of options in one table."""
    steps: float = 18_000
    blocks: float = 120_000
    cells: float = 2_000_000


class OverBudget(Exception):
    pass


class _Numbering(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []
        self._numbers: dict[T, int] = {}

    def __call__(self, item: T) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class _Node(NamedTuple):
    """A kind of position, given which fighters are on their last wound."""

    table: int
    origin: int
    ways: dict[int, Losses]
    """By the next kind."""


class DuelModel:
    """Raises `OverBudget` as soon as it finds that it is."""

    def __init__(self, terms: Terms, habits: Habits, detail: Detail, budget: Budget) -> None:
        self.terms, self.detail, self._budget = terms, detail, budget
        self.menus = Menus(terms, habits, detail.weapons)
        self.kinds = _Numbering[Position]()
        self._transitions = Transitions(terms, detail.ignored)
        self._fresh = turns.opening(terms, 0).sides
        self._most = self._transitions.most_wounds
        self._origins, self._branches = _Numbering[Position](), _Numbering[Branch]()
        self._nodes: dict[tuple[int, Pairing], _Node] = {}
        self._booked: dict[tuple[int, Pairing], tuple[Position, Pairing]] = {}
        self._wanted: dict[Position, set[Pairing]] = defaultdict(set)
        self._steps_wanted = 0
        self._onward: dict[Pairing, int] = {}
        self._tables: dict[tuple[Position, Pairing], tuple[int, dict[int, Losses]]] = {}
        self._steps: dict[Position, dict[Pairing, int]] = {}
        self._step_ways: list[dict[int, Losses]] = []
        self._step_of = lru_cache(maxsize=1024)(self._add_step)
        self._pairs, self._block_branches = array("i"), array("i")
        self._step_starts = array("i", [0])
        self._ends, self._harm = bytearray(), bytearray()
        self._states = self._explore()

    def _explore(self) -> list[tuple[int, int, int]]:
        """Each kind, with the wounds that it can come up at."""
        most, (whole_a, whole_b) = self._most, (side.wounds for side in self._fresh)
        openings = {self._kind(turns.opening(self.terms, first)) for first in SEATS}
        reached: dict[int, Losses] = defaultdict(int, dict.fromkeys(openings, 1))
        states = [(kind, whole_a, whole_b) for kind in reached]
        for kind, a, b in states:
            survived, so_far = _survived(a, b, most), 8 * ((whole_a - a) * most + whole_b - b)
            for onward, losses in self._node(kind, a, b).ways.items():
                if found := (losses & survived) << so_far & ~reached[onward]:
                    reached[onward] |= found
                    known = len(states)
                    states += [(onward, whole_a - x, whole_b - y) for x, y in _each(found, most)]
                    for state in states[known:]:
                        self._book(*state)
            (_, height), (_, width) = self._ammunition()
            if len(states) * height * width > self._budget.cells:
                raise OverBudget
        return states

    def _kind(self, position: Position) -> int:
        return self.kinds(kind_of(self.terms, position, self.detail))

    def _book(self, number: int, a: int, b: int) -> tuple[Position, Pairing]:
        """Counts the steps that a state needs well before they are summed, and gives its table."""
        wounds = min(2, a), min(2, b)
        if (number, wounds) not in self._booked:
            kind = self.kinds.items[number]
            essence = self._transitions.essence(filled(kind, wounds, (0, 0)))
            menus = self.menus.at(kind, wounds)
            rows, columns = (self.menus.menus[menu].options for menu in menus)
            self._booked[number, wounds], wanted = (essence, menus), self._wanted[essence]
            self._steps_wanted -= len(wanted)
            wanted.update(product(rows, columns))
            self._steps_wanted += len(wanted)
            is_wide = len(rows) * len(columns) > self._budget.widest
            if is_wide or self._steps_wanted > self._budget.steps:
                raise OverBudget
        return self._booked[number, wounds]

    def _node(self, number: int, a: int, b: int) -> _Node:
        wounds = min(2, a), min(2, b)
        if node := self._nodes.get((number, wounds)):
            return node
        kind = origin = self.kinds.items[number]
        table, branches = self._table(*self._book(number, a, b))
        if kind.phase in MELEE_PHASES:  # What the round uses up makes no difference to the next.
            origin = replace(kind, sides=turns.before_round(kind), phase="engaged")
        start, ways = self._origins(origin), defaultdict[int, Losses](int)
        for branch, losses in branches.items():
            if (onward := self._onward.get((start, branch))) is None:
                position = follow(self.terms, origin, self._branches.items[branch])
                onward = self._onward[start, branch] = self._kind(position)
            ways[onward] |= losses
        node = self._nodes[number, wounds] = _Node(table, start, ways)
        return node

    def _table(self, essence: Position, menus: Pairing) -> tuple[int, dict[int, Losses]]:
        """Its number, and what can be lost on each branch."""
        if (essence, menus) not in self._tables:
            rows, columns = (self.menus.menus[menu].options for menu in menus)
            known, branches = self._steps.setdefault(essence, {}), defaultdict[int, Losses](int)
            pairs = [*product(rows, columns)]
            known |= {pair: self._step(essence, pair) for pair in pairs if pair not in known}
            steps = [known[pair] for pair in pairs]
            self._pairs.extend(steps)
            for step in dict.fromkeys(steps):
                for branch, losses in self._step_ways[step].items():
                    branches[branch] |= losses
            self._tables[essence, menus] = len(self._tables), branches
        return self._tables[essence, menus]

    def _step(self, essence: Position, pair: Pairing) -> int:
        first, second = self.menus.options[pair[0]], self.menus.options[pair[1]]
        wounds = essence.sides[0].wounds, essence.sides[1].wounds
        position = filled(essence, wounds, (first.shots, second.shots))
        parts = self._transitions.parts(position, (first.choice, second.choice))
        return self._step_of(tuple(parts.items()))

    def _add_step(self, shares: tuple[tuple[SummedPlan, float], ...]) -> int:
        """Nearly half of all pairs of options come to the same dice as another, and share it."""
        parts, ways = dict(shares), {}
        ends, goes_on = ends_of(parts), branches_of(parts)
        is_move = isinstance(shares[0][0].deed, Move)
        if not (is_move or np.count_nonzero(ends)):
            goes_on = {branch: harm * _PATIENCE for branch, harm in goes_on.items()}
        self._ends += ends.tobytes()
        for branch, harm in goes_on.items():
            ways[self._branches(branch)] = int.from_bytes(harm.astype(bool).tobytes(), "little")
            self._harm += harm.tobytes()
        self._block_branches.extend(ways)
        self._step_starts.append(len(self._block_branches))
        if len(self._block_branches) > self._budget.blocks:
            raise OverBudget
        self._step_ways.append(ways)
        return len(self._step_ways) - 1

    def _ammunition(self) -> list[Pairing]:
        return [
            (0, side.shots + 1) if fires else (side.shots, 1)
            for side, fires in zip(self._fresh, self.menus.fires, strict=True)
        ]

    def tables(self) -> Tables:
        most, menus, ammunition = self._most, self.menus.menus, self._ammunition()
        circles = self._circles()
        order = sorted(
            (a, b, circles[kind, (min(2, a), min(2, b))], kind) for kind, a, b in self._states
        )
        sizes = [len([*group]) for _, group in groupby(state[:3] for state in order)]
        places = np.full((len(self.kinds.items), most, most), -1, np.int32)
        for number, (a, b, _, kind) in enumerate(order):
            places[kind, a - 1, b - 1] = number
        onward = np.zeros((len(self._origins.items), len(self._branches.items)), np.int32)
        onward[*np.array([*self._onward]).T] = [*self._onward.values()]
        ends = np.frombuffer(self._ends).reshape(-1, 3, most, most)
        width = ammunition[1][1]
        return Tables(
            states=_numbers([(*self._node(k, a, b)[:2], a - 1, b - 1) for a, b, _, k in order]),
            groups=_numbers([0, *accumulate(sizes)]),
            places=places,
            ammunition=_numbers(ammunition),
            layouts=_numbers([*self._layouts()]),
            options=_numbers([option for menu in menus for option in menu.options]),
            weights=np.array([line for menu in menus for line in menu.weights], np.float64),
            pairs=_numbers(self._pairs),
            ends=np.stack([ends[:, 0] - ends[:, 1], ends[:, 0] + ends[:, 1]], axis=1),
            steps=_numbers(self._step_starts),
            branches=_numbers(self._block_branches),
            harm=np.frombuffer(self._harm).reshape(-1, most, most),
            spent=_numbers([b.spent[0] * width + b.spent[1] for b in self._branches.items]),
            onward=onward,
        )

    def _layouts(self) -> Iterator[tuple[int, ...]]:
        lengths = [len(menu.options) for menu in self.menus.menus]
        starts, pairs = [0, *accumulate(lengths)], 0
        for _, (first, second) in self._tables:
            yield pairs, starts[first], lengths[first], starts[second], lengths[second]
            pairs += lengths[first] * lengths[second]

    def _circles(self) -> dict[tuple[int, Pairing], int]:
        """For each node, the set of kinds that it can come to with no wound lost, as bits.

        Nodes that can come to each other have the same set, and any that they come to a smaller.
        """
        places = {key: place for place, key in enumerate(self._nodes)}
        circles = [1 << kind for kind, _ in self._nodes]
        links = [
            (start, places[onward, wounds])
            for start, ((_, wounds), node) in enumerate(self._nodes.items())
            for onward, losses in node.ways.items()
            if losses & 1
        ]
        while True:
            before = circles.copy()
            for start, end in reversed(links):
                circles[start] |= circles[end]
            if circles == before:
                return dict(zip(self._nodes, circles, strict=True))


@cache
def _survived(a: int, b: int, most: int) -> Losses:
    return sum(1 << 8 * (x * most + y) for x in range(a) for y in range(b))


def _each(losses: Losses, most: int) -> list[Pairing]:
    return [divmod(n, most) for n, on in enumerate(losses.to_bytes(most**2, "little")) if on]


def _numbers(values: object) -> Numbers:
    return np.array(values, np.int32)
