import importlib
import sys

NAMES = ("duels", "campaigns", "factions", "odds", "fighters", "faults", "load")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark called {name}. Choose from: {', '.join(NAMES)}.")
    print(f"== {name}", flush=True)
    importlib.import_module(f"benchmarks.{name}").run()
