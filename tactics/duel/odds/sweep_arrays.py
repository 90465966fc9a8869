"""The arrays that a sweep works in. They are made once, so that its loops allocate nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactics.duel.odds.matrices import Array, Numbers
from tactics.duel.odds.tables import GUIDE, Tables

Indices = NDArray[np.uint32]
"""Unsigned, which spares the compiled loops a test for counting from the end."""

CLOSED, OPEN, TRIED = range(3)
"""An option cannot be chosen, has not been needed yet, or is in the game that gets solved."""


class SweepArrays(NamedTuple):
    """Members are counted from the first of the group that is being valued."""

    roles: Numbers
    values: Array
    """[state, measure, cell]."""
    levels: Numbers
    """[cell, seat]: its shots left, as far as they change its menu."""
    slots_used: Indices
    """One number: how many pairs have been needed."""
    slots: Indices
    """[member, pair]: its place in the next four, or 0 if it has not been needed."""
    exits: Array
    """[slot, measure, cell]: what it gains by leaving the group."""
    link_counts: Indices
    """[slot]: its ways to stay in the group."""
    links: Indices
    """[slot, link]: to which state, and how many cells back."""
    link_chances: Array
    status: Numbers
    """[member, seat, option]."""
    mixes: Array
    """[member, seat, option]."""
    system: Array
    """[member]: its equation, with a column for each member and then for each measure."""
    game: Array
    variables: Numbers
    tried: Numbers
    found: Array


def pair_counts(tables: Tables) -> Numbers:
    """[state]: how many pairs of options it has."""
    layouts = tables.layouts[tables.states[:, 0]]
    counts: Numbers = layouts[:, 2] * layouts[:, 4]
    return counts


def arrays_for(tables: Tables, roles: tuple[int, int], guide: Array | None) -> SweepArrays:
    layouts = tables.layouts[tables.states[:, 0]]
    pairs, members = pair_counts(tables), np.diff(tables.groups).max()
    slots = 1 + np.add.reduceat(pairs, tables.groups[:-1]).max()
    options = layouts[:, (2, 4)].max()
    harmless = np.concatenate([[0], (tables.harm[:, 0, 0] > 0).cumsum()])
    links = np.diff(harmless[tables.steps]).max()
    shots = np.indices(tables.ammunition[:, 1].tolist()).reshape(2, -1).T + tables.ammunition[:, 0]
    values = np.zeros((len(layouts), GUIDE if guide is None else GUIDE + 1, len(shots)))
    if guide is not None:
        values[:, GUIDE] = guide
    return SweepArrays(
        roles=np.array(roles, np.int32),
        values=values,
        levels=np.ascontiguousarray(shots.clip(max=tables.weights.shape[1] - 1), np.int32),
        slots_used=np.zeros(1, np.uint32),
        slots=np.zeros((members, pairs.max()), np.uint32),
        exits=np.zeros((slots, *values.shape[1:])),
        link_counts=np.zeros(slots, np.uint32),
        links=np.zeros((slots, links, 2), np.uint32),
        link_chances=np.zeros((slots, links)),
        status=np.zeros((members, 2, options), np.int32),
        mixes=np.zeros((members, 2, options)),
        system=np.zeros((members, members + 2)),
        game=np.zeros((options + 1, options + 1)),
        variables=np.zeros(2 * options, np.int32),
        tried=np.zeros((2, options), np.int32),
        found=np.zeros((2, options)),
    )
