"""Valuing a duel: exactly if that is within the budget, and otherwise as nearly as is."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from rules.duel.state import Terms
from tactics.duel.odds.kinds import EXACT, rougher_details
from tactics.duel.odds.matrices import Array
from tactics.duel.odds.menus import Habits
from tactics.duel.odds.model import Budget, DuelModel, OverBudget
from tactics.duel.odds.sweep import sweep
from tactics.duel.odds.sweep_arrays import arrays_for, pair_counts
from tactics.duel.odds.tables import GUIDE, Tables

BUDGET = Budget()
UNLIMITED = Budget(inf, inf, inf, inf)
MOST_UNCOMPILED = 12_000
"""Pairs of options, over all cells, that plain Python sweeps sooner than numba can load."""


def model_within(terms: Terms, habits: Habits, budget: Budget) -> DuelModel:
    with suppress(OverBudget):
        return DuelModel(terms, habits, EXACT, budget)
    *details, roughest = rougher_details(terms)
    for detail in details:
        gc.collect(0)  # The abandoned model goes now, even if the collector is paused.
        with suppress(OverBudget):
            return DuelModel(terms, habits, detail, budget)
    gc.collect(0)
    return DuelModel(terms, habits, roughest, UNLIMITED)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A model keeps most of what it makes, so looking for garbage as it grows is time wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def value(tables: Tables, roles: tuple[int, int], guide: Array | None = None) -> Array:
    """[state, measure, cell]. A guided seat goes by the leads in `guide`."""
    arrays = arrays_for(tables, roles, guide)
    if int(pair_counts(tables).sum()) * len(arrays.levels) <= MOST_UNCOMPILED:
        sweep(tables, arrays)
    else:
        # numba takes half a second and 100 MB to load, which looking odds up must never cost.
        from tactics.duel.odds.compiled import compiled_sweep

        compiled_sweep(tables, arrays)
    return arrays.values[:, :GUIDE]
