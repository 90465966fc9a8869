import importlib
import sys

ALL = (
    "duels",
    "campaigns",
    "scenes",
    "factions",
    "layouts",
    "seats",
    "investments",
    "opponents",
    "rushes",
    "odds",
    "fighters",
    "balanced",
    "broken_builds",
    "faults",
    "tournaments",
    "monkey",
    "load",
    "stalls",
)
PARTS = ("load-race", "load-ceiling", "faults-tournaments")
NAMES = (*ALL, *PARTS, "tuning")  # The last is a tool, with no target.

for argument in sys.argv[1:] or ALL:
    name, _, given = argument.partition("=")  # As in broken_builds=Canoness,Palatine.
    if name not in NAMES:
        sys.exit(f"There is no benchmark called {name}. Choose from: {', '.join(NAMES)}.")
    print(f"== {name}", flush=True)
    module, _, part = name.partition("-")
    run = getattr(importlib.import_module(f"benchmarks.{module}"), f"run_{part}" if part else "run")
    run(*filter(None, given.split(",")))
