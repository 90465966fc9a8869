"""Working back from the end of a duel to the chances in every position.

Wounds and shots only fall, so positions are solved in layers by their total. Within a layer a
round can repeat, and there Newton's method is used: solve each position's game against the present
values, then value those strategies exactly, until nothing changes.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.duel.state import SEATS, Position
from tactics.duel.odds import matrices
from tactics.duel.odds.exchanges import Array
from tactics.duel.odds.model import Band, DuelTables, Habit, Table

Indices = NDArray[np.intp]
GameSolver = Callable[[Array], tuple[Array, Array, Array]]
Mixes = dict[tuple[Band, int], Array]
"""One seat's strategies, by band and layer."""

SCORE = np.array([1, 0.5])
"""What seat 0's win and a draw are worth to it."""
_GIVES_UP = 1e-12
"""A chance each turn of a draw, which is what makes a duel that could last for ever one (A14)."""
_SETTLED = 1e-9
_MOST_STEPS = 60


class Valuation(NamedTuple):
    values: Array
    """[kind, cell, 2]: the chances that seat 0 wins, and of a draw."""
    mixes: tuple[Mixes, Mixes]


class _Band(NamedTuple):
    """The tables of one band, padded to one size."""

    kinds: Indices
    shape: tuple[int, int]
    weights: tuple[Array, Array]
    """[kind, shots left, row]."""
    ends: Array
    """[kind, a, b, 2, pair]."""
    exits: list[tuple[Indices, Indices, Indices, Array]]
    """For each kind: its pairs, and each way out's kind, loss and chance by pair."""
    stays: Array
    """[kind, neighbour, pair]: the chance of going there with nothing lost."""
    neighbours: Indices


class Solver:
    def __init__(self, model: DuelTables, solve_games: GameSolver = matrices.solve) -> None:
        model.explore()
        self.model, self._solve_games = model, solve_games
        self.kinds: dict[Position, int] = {}
        for kind, _ in model.tables:
            self.kinds.setdefault(kind, len(self.kinds))
        self.ammunition = [model.ammunition(seat) for seat in SEATS]
        wounds = [range(1, side.wounds + 1) for side in model.fresh]
        self.cells = np.array(list(product(*wounds, *self.ammunition)))
        """Each is both fighters' wounds, then both fighters' shots."""
        self._places = np.full(self.cells.max(axis=0) + 2, len(self.cells))
        self._places[tuple(self.cells.T)] = np.arange(len(self.cells))
        self._losses: dict[tuple[int, ...], int] = {}
        bands = sorted({band for _, band in model.tables})
        self._bands = {band: self._pack(band) for band in bands}

    def value(self, fixed: tuple[Mixes | None, Mixes | None] = (None, None)) -> Valuation:
        """A seat plays its `fixed` mixes, or else the model's habit for it, or else its best."""
        cells, losses = self.cells, np.array(list(self._losses), dtype=np.intp).reshape(-1, 4)
        values = np.zeros((len(self.kinds), len(cells) + 1, 2))
        mixes: tuple[Mixes, Mixes] = {}, {}
        for key, packed, here in self._layers():
            after = self._places[tuple((cells[here, None] - losses).clip(min=-1).T)].T
            given = [
                self._given(packed, seat, here, (fixed[seat] or {}).get(key)) for seat in SEATS
            ]
            exits = self._exits(packed, here, after, values)
            values[packed.kinds[:, None], here], mixes[0][key], mixes[1][key] = self._settle(
                packed, here, exits, given, self._guess(packed, here, values)
            )
        return Valuation(values, mixes)

    def mixes_of(self, habit: Habit | None, seat: int) -> Mixes:
        """A habit as fixed mixes, for a model in which the seat is free."""
        spread = {}
        for band, packed in self._bands.items():
            weights = spread[band] = np.zeros_like(packed.weights[seat])
            tables = ((kind, t) for (kind, its), t in self.model.tables.items() if its == band)
            for number, (kind, table) in enumerate(tables):
                rows, chances = self.model.rows(kind, band, seat, habit)
                weights[number][:, [table.rows[seat].index(row) for row in rows]] = chances
        return {key: self._by_cell(spread[key[0]], seat, here) for key, _, here in self._layers()}

    def _layers(self) -> Iterator[tuple[tuple[Band, int], _Band, Indices]]:
        cells = self.cells
        ranks = [np.searchsorted(self.ammunition[seat], cells[:, 2 + seat]) for seat in SEATS]
        layers = cells[:, 0] + cells[:, 1] + ranks[0] + ranks[1]
        in_band = {band: (cells[:, :2].clip(max=2) == band).all(axis=1) for band in self._bands}
        for layer, (band, packed) in product(np.unique(layers).tolist(), self._bands.items()):
            if len(here := np.flatnonzero((layers == layer) & in_band[band])):
                yield (band, layer), packed, here

    def _given(self, packed: _Band, seat: int, here: Indices, fixed: Array | None) -> Array | None:
        if fixed is None and self.model.habits[seat] is not None:
            return self._weights(packed, seat, here)
        return fixed

    def _weights(self, packed: _Band, seat: int, here: Indices) -> Array:
        return self._by_cell(packed.weights[seat], seat, here)

    def _by_cell(self, weights: Array, seat: int, here: Indices) -> Array:
        return weights[:, self.cells[here, 2 + seat].clip(max=weights.shape[1] - 1)]

    def _guess(self, packed: _Band, here: Indices, values: Array) -> Array:
        """The value with one shot fewer is usually very close."""
        nowhere = len(self.cells)
        fewer = [
            self._places[tuple((self.cells[here] - step).T)]
            for step in ([0, 0, 1, 0], [0, 0, 0, 1])
        ]
        near = np.where(fewer[0] < nowhere, fewer[0], fewer[1])
        return np.where(near < nowhere, values[packed.kinds[:, None], near] @ SCORE, 0.5)

    def _exits(self, packed: _Band, here: Indices, after: Indices, values: Array) -> Array:
        """[kind, cell, 2, pair]: what each pair of choices gains by leaving the layer."""
        exits = packed.ends[:, self.cells[here, 0] - 1, self.cells[here, 1] - 1]
        flat, stride = values.reshape(-1, 2), values.shape[1]
        for number, (pairs, kinds, losses, chances) in enumerate(packed.exits):
            if len(kinds):
                onward = flat.take(kinds * stride + after[:, losses], axis=0)
                exits[number][:, :, pairs] += onward.transpose(0, 2, 1) @ chances
        return exits

    def _best(
        self, packed: _Band, here: Indices, exits: Array, inner: Array, given: list[Array | None]
    ) -> tuple[Array, Array, Array]:
        nearby = np.vstack([inner, np.zeros(len(here))])[packed.neighbours].transpose(0, 2, 1)
        payoffs = (exits[:, :, 0] + exits[:, :, 1] / 2 + nearby @ packed.stays).reshape(
            *inner.shape, *packed.shape
        )
        first, second = given
        if first is not None:
            payoffs = first[:, :, None] @ payoffs
        if second is not None:
            payoffs = payoffs @ second[..., None]
        # An illegal choice is made worse than any legal one.
        if second is None:
            payoffs = np.where(self._weights(packed, 1, here)[:, :, None] > 0, payoffs, 2)
        if first is None:
            payoffs = np.where(self._weights(packed, 0, here)[..., None] > 0, payoffs, -1)
        value, rows, columns = self._solve_games(payoffs.reshape(-1, *payoffs.shape[2:]))
        return (
            value.reshape(inner.shape),
            rows.reshape(*inner.shape, -1) if first is None else first,
            columns.reshape(*inner.shape, -1) if second is None else second,
        )

    def _settle(
        self, packed: _Band, here: Indices, exits: Array, given: list[Array | None], inner: Array
    ) -> tuple[Array, Array, Array]:
        if given[0] is not None and given[1] is not None:
            return _worth(packed, exits, given[0], given[1]), given[0], given[1]
        _, first, second = self._best(packed, here, exits, inner, given)
        worth = _worth(packed, exits, first, second)
        inner, unsettled = worth @ SCORE, np.arange(len(here))
        error, stride = np.full(len(here), np.inf), np.ones(len(here))
        for _ in range(_MOST_STEPS):
            part = [None if mix is None else mix[:, unsettled] for mix in given]
            value, *mixes = self._best(
                packed, here[unsettled], exits[:, unsettled], inner[:, unsettled], part
            )
            now = abs(value - worth[:, unsettled] @ SCORE).max(axis=0)
            # Newton's method can circle in a game; shorter steps then bring it in.
            stride[unsettled] = np.where(now < error[unsettled], 1, stride[unsettled] / 2).clip(
                0.125
            )
            error[unsettled] = np.minimum(now, error[unsettled])
            first[:, unsettled], second[:, unsettled] = mixes
            if not len(unsettled := unsettled[now > _SETTLED]):
                break
            worth[:, unsettled] = _worth(
                packed, exits[:, unsettled], first[:, unsettled], second[:, unsettled]
            )
            inner[:, unsettled] += stride[unsettled] * (
                worth[:, unsettled] @ SCORE - inner[:, unsettled]
            )
        return worth, first, second

    def _pack(self, band: Band) -> _Band:
        tables = {kind: table for (kind, its), table in self.model.tables.items() if its == band}
        local = {kind: number for number, kind in enumerate(tables)}
        height, width = (max(len(table.rows[seat]) for table in tables.values()) for seat in SEATS)
        most = self.model.transitions.most_wounds
        ends = np.zeros((len(tables), most, most, 2, height * width))
        staying, exits = [], []
        for number, table in enumerate(tables.values()):
            pairs = (
                np.arange(len(table.rows[0]))[:, None] * width + np.arange(len(table.rows[1]))
            ).ravel()
            ends[number][..., pairs] = table.ends[:, (0, 2)].transpose(2, 3, 1, 0)
            exits.append((pairs, *self._ways_out(table, band)))
            staying.append(
                [
                    (local[kind], pairs, table.goes_on[:, branch, 0, 0])
                    for branch, (kind, spent) in enumerate(table.branches)
                    if spent == (0, 0) and kind in local
                ]
            )
        widest = max(1, *map(len, staying))
        stays = np.zeros((len(tables), widest, height * width))
        neighbours = np.full((len(tables), widest), len(tables))
        for number, ways in enumerate(staying):
            for place, (neighbour, pairs, chances) in enumerate(ways):
                neighbours[number, place] = neighbour
                stays[number, place, pairs] = chances * (1 - _GIVES_UP)
                ends[number, :, :, 1][..., pairs] += chances * _GIVES_UP
        first, second = (_padded([t.weights[seat] for t in tables.values()]) for seat in SEATS)
        kinds = np.array([self.kinds[kind] for kind in tables])
        return _Band(kinds, (height, width), (first, second), ends, exits, stays, neighbours)

    def _ways_out(self, table: Table, band: Band) -> tuple[Indices, Indices, Array]:
        a, b = (1 if band[seat] == 1 else self.model.fresh[seat].wounds for seat in SEATS)
        ways = [
            (branch, lost_a, lost_b)
            for branch, lost_a, lost_b in np.argwhere(
                table.goes_on[:, :, :a, :b].any(axis=0)
            ).tolist()
            if lost_a or lost_b or table.branches[branch][1] != (0, 0)
            if table.branches[branch][0] in self.kinds
        ]
        kinds = [self.kinds[table.branches[branch][0]] for branch, _, _ in ways]
        losses = [
            self._losses.setdefault((lost_a, lost_b, *table.branches[branch][1]), len(self._losses))
            for branch, lost_a, lost_b in ways
        ]
        chances = table.goes_on[:, *np.array(ways, dtype=np.intp).reshape(-1, 3).T].T
        return (
            np.array(kinds, dtype=np.intp),
            np.array(losses, dtype=np.intp),
            np.ascontiguousarray(chances),
        )


def _worth(packed: _Band, exits: Array, first: Array, second: Array) -> Array:
    """The exact values of a layer when both seats keep to these mixes."""
    kinds, cells = first.shape[:2]
    joint = (first[..., None] * second[:, :, None]).reshape(kinds, cells, -1)
    system = np.zeros((cells, kinds, kinds + 1))
    staying = (joint @ packed.stays.transpose(0, 2, 1)).transpose(1, 0, 2)
    system[:, np.arange(kinds)[:, None], packed.neighbours] = -staying
    system[:, np.arange(kinds), np.arange(kinds)] += 1
    leaving = (exits @ joint[..., None])[..., 0].transpose(1, 0, 2)
    return np.asarray(np.linalg.solve(system[:, :, :kinds], leaving), np.float64).transpose(1, 0, 2)


def _padded(arrays: list[Array]) -> Array:
    padded = np.zeros((len(arrays), len(arrays[0]), max(array.shape[1] for array in arrays)))
    for number, array in enumerate(arrays):
        padded[number, :, : array.shape[1]] = array
    return padded
