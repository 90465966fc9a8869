"""Timing, and saying whether a target was met."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs, in processor time, which a busy machine disturbs least."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def at_most(what: str, ratio: float, target: float) -> None:
    print(f"{'met   ' if ratio <= target else 'MISSED'} {what}: {ratio:.2f} (at most {target})")


def at_least(what: str, ratio: float, target: float) -> None:
    print(f"{'met   ' if ratio >= target else 'MISSED'} {what}: {ratio:.2f} (at least {target})")


def note(text: str) -> None:
    print(f"       {text}", flush=True)
