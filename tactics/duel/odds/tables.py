"""A whole duel as flat arrays, which the solver sweeps and a solution keeps.

A *state* is a kind of position with both fighters' wounds. Its *cells* are the shots that they
have left. Its *table* gives a *step* for each pair of options, and a step has a block of chances
for each *branch* that it can take. A value is seat 0's *lead*: its chance to win, less seat 1's.
"""

from typing import NamedTuple

import numpy as np

from tactics.duel.odds.matrices import Array, Numbers

LEAD, DECIDED, GUIDE = range(3)
"""The measures of a cell: the lead, the chance of no draw, and the lead that `best` goes by."""
FREE, HABIT, GUIDED = range(3)
"""A seat's roles: it does as well as it can, keeps to its habit, or plays as `best` does."""


class Tables(NamedTuple):
    states: Numbers
    """[state]: its table, its origin, and each fighter's wounds less one. In order of solving."""
    groups: Numbers
    """Where each run of states that can lead to one another starts, and where the last ends."""
    places: Numbers
    """[kind, wounds less one, the same]: the state, or -1."""
    ammunition: Numbers
    """[seat]: the fewest shots that it can be left with, and how many numbers there are."""
    layouts: Numbers
    """[table]: where its pairs start, then for each seat where its menu starts, and its length."""
    options: Numbers
    """[line of a menu]."""
    weights: Array
    """[line of a menu, shots left]: as in `Menu`."""
    pairs: Numbers
    """The step of each pair of options, row by row."""
    ends: Array
    """[step, measure, wounds less one, the same]: what ending the duel adds."""
    steps: Numbers
    """Where each step's blocks start, and where the last ends."""
    branches: Numbers
    """[block]."""
    harm: Array
    """[block, wounds lost, the same]."""
    spent: Numbers
    """[branch]: how many cells back its shots take the duel."""
    onward: Numbers
    """[origin, branch]: the next kind."""


def game_in(
    tables: Tables, leads: Array, state: int, shots: tuple[int, int]
) -> tuple[list[list[int]], Array]:
    """Each seat's options, and the lead after each pair of them."""
    table, origin, a, b = tables.states[state].tolist()
    start, *menus = tables.layouts[table].tolist()
    rows, columns = (
        np.flatnonzero(tables.weights[first : first + length, _level(tables, left), 0])
        for first, length, left in zip(menus[::2], menus[1::2], shots, strict=True)
    )
    steps = tables.pairs[start + rows[:, None] * menus[3] + columns].ravel()
    starts, counts = tables.steps[steps], tables.steps[steps + 1] - tables.steps[steps]
    pairs = np.repeat(np.arange(len(steps)), counts)
    blocks = np.arange(len(pairs)) + (starts - counts.cumsum() + counts)[pairs]
    block, x, y = np.nonzero(tables.harm[blocks, : a + 1, : b + 1])
    branches = tables.branches[blocks[block]]
    onward = tables.places[tables.onward[origin, branches], a - x, b - y]
    chances = tables.harm[blocks[block], x, y]
    gains = chances * leads[onward, cell_of(tables, shots) - tables.spent[branches]]
    payoffs = np.bincount(pairs[block], gains, len(steps)) + tables.ends[steps, LEAD, a, b]
    options = [
        tables.options[menus[0] + rows].tolist(),
        tables.options[menus[2] + columns].tolist(),
    ]
    return options, payoffs.astype(np.float64).reshape(len(rows), len(columns))


def cell_of(tables: Tables, shots: tuple[int, int]) -> int:
    (fewest_a, _), (fewest_b, width) = tables.ammunition.tolist()
    return int(max(0, shots[0] - fewest_a) * width + max(0, shots[1] - fewest_b))


def _level(tables: Tables, shots: int) -> int:
    return min(shots, int(tables.weights.shape[1]) - 1)
