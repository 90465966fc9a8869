"""`python -m tests.monkey SEED STEPS` repeats one run. It exits with 1 if it found anything."""

import argparse
import asyncio
import sys

from tests.monkey.monkey import roam

parser = argparse.ArgumentParser(prog="python -m tests.monkey")
parser.add_argument("seed", type=int)
parser.add_argument("steps", type=int)
parser.add_argument("--verbose", action="store_true", help="print every action and answer")
options = parser.parse_args()
journal = asyncio.run(roam(options.seed, options.steps, options.verbose))
print(journal.summary())
sys.exit(journal.report() or 0)
