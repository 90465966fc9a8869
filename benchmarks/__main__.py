import importlib
import sys

ALL = ("duels", "campaigns", "factions", "odds", "fighters", "faults", "monkey", "load", "stalls")
NAMES = (*ALL, "load-race", "load-ceiling")  # Those two are parts of `load`.

for name in sys.argv[1:] or ALL:
    if name not in NAMES:
        sys.exit(f"There is no benchmark called {name}. Choose from: {', '.join(NAMES)}.")
    print(f"== {name}", flush=True)
    module, _, part = name.partition("-")
    getattr(importlib.import_module(f"benchmarks.{module}"), f"run_{part}" if part else "run")()
