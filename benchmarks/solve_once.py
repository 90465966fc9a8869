"""One solve in a process of its own, by whichever version of the project is on the path.

The arguments are the solver's module, and a file for the solution if that version can write one.
"""

import importlib
import json
import sys
from pathlib import Path
from time import process_time

import msgspec

from rules.duel.state import Position, Terms


def load_the_compiled_sweep(terms: Terms) -> None:
    """A long-lived process does this once, so it is timed apart. The duel is another one."""
    from tactics.duel.odds import compiled, desk, solver
    from tactics.duel.policies import favouring

    plain, bare = (
        favouring("plain"),
        [msgspec.structs.replace(f, weapons=()) for f in terms.fighters],
    )
    tables = solver.model_within(Terms((*bare,), "honour"), (plain, plain), solver.BUDGET).tables()
    compiled.compiled_sweep(tables, desk.desk_for(tables, (0, 0), None))


def main(module: str, file: str) -> None:
    terms, positions = msgspec.json.decode(sys.stdin.read(), type=tuple[Terms, list[Position]])
    solve = importlib.import_module(module).solve_compactly
    started = process_time()
    if file:
        load_the_compiled_sweep(terms)
    loaded = process_time()
    solution = solve(terms)
    found = {"loading": loaded - started, "seconds": process_time() - loaded}
    if file:
        Path(file).write_bytes(solution.to_bytes())
    found["scores"] = [float(solution.chances(position).score) for position in positions]
    print(json.dumps(found | {"mb": peak_megabytes()}))


def peak_megabytes() -> float:
    """`ru_maxrss` would not do, as it starts from the parent's."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


if __name__ == "__main__":
    main(*sys.argv[1:])
