"""The arrays that a sweep works in. They are made once, so that its loops allocate nothing."""

from typing import NamedTuple

import numpy as np

from tactics.duel.odds.matrices import Array, Numbers
from tactics.duel.odds.tables import GUIDE, Tables

CLOSED, OPEN, TRIED = range(3)
"""An option cannot be chosen, has not been needed yet, or is in the game that gets solved."""


class Desk(NamedTuple):
    """Pairs and members are counted from the first of the group that is being valued."""

    roles: Numbers
    values: Array
    """[state, measure, cell]."""
    levels: Numbers
    """[cell, seat]: its shots left, as far as they change its menu."""
    starts: Numbers
    """[state]: how many pairs all earlier states have."""
    slots: Numbers
    """[pair]: its place in the next four, or -1 if it has not been needed. Last, the count."""
    exits: Array
    """[slot, measure, cell]: what it gains by leaving the group."""
    link_counts: Numbers
    """[slot]: its ways to stay in the group."""
    links: Numbers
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
    gains: Array


def desk_for(tables: Tables, roles: tuple[int, int], guide: Array | None) -> Desk:
    layouts = tables.layouts[tables.states[:, 0]]
    starts = np.concatenate([[0], (layouts[:, 2] * layouts[:, 4]).cumsum()])
    members, pairs = np.diff(tables.groups).max(), np.diff(starts[tables.groups]).max()
    options = layouts[:, (2, 4)].max()
    harmless = np.concatenate([[0], (tables.harm[:, 0, 0] > 0).cumsum()])
    links = np.diff(harmless[tables.steps]).max()
    shots = np.indices(tables.ammunition[:, 1].tolist()).reshape(2, -1).T + tables.ammunition[:, 0]
    values = np.zeros((len(layouts), GUIDE if guide is None else GUIDE + 1, len(shots)))
    if guide is not None:
        values[:, GUIDE] = guide
    return Desk(
        roles=np.array(roles, np.int32),
        values=values,
        levels=np.ascontiguousarray(shots.clip(max=tables.weights.shape[1] - 1), np.int32),
        starts=starts.astype(np.int32),
        slots=np.zeros(pairs + 1, np.int32),
        exits=np.zeros((pairs, *values.shape[1:])),
        link_counts=np.zeros(pairs, np.int32),
        links=np.zeros((pairs, links, 2), np.int32),
        link_chances=np.zeros((pairs, links)),
        status=np.zeros((members, 2, options), np.int32),
        mixes=np.zeros((members, 2, options)),
        system=np.zeros((members, members + 2)),
        game=np.zeros((options + 1, options + 1)),
        variables=np.zeros(2 * options, np.int32),
        tried=np.zeros((2, options), np.int32),
        found=np.zeros((2, options)),
        gains=np.zeros(options),
    )
