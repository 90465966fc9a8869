"""The sweep as machine code. Only a process that solves a large duel imports this."""

import inspect
from collections.abc import Callable
from typing import Any

from numba import njit
from numba.extending import register_jitable

from tactics.duel.odds import matrices, sweep, sweep_arrays, tables
from tactics.duel.odds.sweep import sweep as plain_sweep
from tactics.duel.odds.sweep_arrays import SweepArrays
from tactics.duel.odds.tables import Tables

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
"""The sweep allocates nothing, so it can do without numba's counting of references."""
_SELDOM_CALLED = ("sweep", "_offer", "_gather", "_simplex")
"""The rest are inlined, as passing them so many arrays would take a third of the time."""


def _compile() -> Callable[[Tables, SweepArrays], None]:
    for module in (matrices, sweep):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(forceinline=name not in _SELDOM_CALLED, **_OPTIONS)(function)
    source = "".join(
        inspect.getsource(module) for module in (matrices, sweep, sweep_arrays, tables)
    )

    def run(tables: Tables, arrays: SweepArrays) -> None:
        _ = source  # numba's disk cache notices changes only to this file and to this closure.
        plain_sweep(tables, arrays)

    try:
        compiled: Callable[[Tables, SweepArrays], None] = njit(run, cache=True, **_OPTIONS)
    except RuntimeError:  # No folder is writable, so each process must compile for itself.
        compiled = njit(run, **_OPTIONS)
    return compiled


compiled_sweep = _compile()
