"""Long runs of the seeded random user, each with a server and a database of its own."""

import asyncio
from concurrent.futures import ProcessPoolExecutor

from benchmarks.measure import note
from tests.monkey.journal import Journal
from tests.monkey.monkey import roam

FIRST_SEED = 101
STEPS = 3000
AT_ONCE = 2


def run(runs: str = "8") -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + int(runs))
    found, offered, tried = set[str](), set[str](), set[str]()
    with ProcessPoolExecutor(AT_ONCE) as pool:
        for journal in pool.map(_roam, seeds, [STEPS] * len(seeds)):
            note(journal.summary())
            if journal.findings:
                print(journal.report(), flush=True)
            found.update(journal.findings)
            offered.update(journal.offered)
            tried.update(journal.commands)
    for what, missed in {"kinds of fault": found, "commands never run": offered - tried}.items():
        print(f"{'MISSED' if missed else 'met   '} {what}: {len(missed)} (none allowed)")
        for each in sorted(missed):
            note(each)


def _roam(seed: int, steps: int) -> Journal:
    return asyncio.run(roam(seed, steps))
