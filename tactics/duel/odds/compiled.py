"""The sweep as machine code. Only a process that solves a large duel imports this."""

import inspect
from collections.abc import Callable
from typing import Any

from numba import njit
from numba.extending import register_jitable

from tactics.duel.odds import desk, matrices, sweep, tables
from tactics.duel.odds.desk import Desk
from tactics.duel.odds.sweep import sweep as plain_sweep
from tactics.duel.odds.tables import Tables

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
"""The sweep allocates nothing, so it can do without numba's counting of references."""
_SELDOM_CALLED = ("sweep", "_offer", "_gather", "_simplex")
"""The rest are inlined, as passing them so many arrays would take a third of the time."""


def _compile() -> Callable[[Tables, Desk], None]:
    for module in (matrices, sweep):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(forceinline=name not in _SELDOM_CALLED, **_OPTIONS)(function)
    source = "".join(inspect.getsource(module) for module in (desk, matrices, sweep, tables))

    def run(tables: Tables, desk: Desk) -> None:
        _ = source  # numba's disk cache notices changes only to this file and to this closure.
        plain_sweep(tables, desk)

    try:
        compiled: Callable[[Tables, Desk], None] = njit(run, cache=True, **_OPTIONS)
    except RuntimeError:  # No folder is writable, so each process must compile for itself.
        compiled = njit(run, **_OPTIONS)
    return compiled


compiled_sweep = _compile()
