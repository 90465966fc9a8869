"""The real bot process under load, against a stand-in for Discord on loopback. Linux only."""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.loading.race import race
from benchmarks.loading.rush import Rush, rush
from benchmarks.measure import at_most, note

GUILDS, FEW, MANY = 1000, 1000, 10_000
PER_SECOND = 100
SECONDS = 45
DEADLINE = 3.0


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many = (_rush(folder, games) for games in (FEW, MANY))
        growth = f"with {MANY:,} games / with {FEW:,}"
        at_most(f"p99 {growth}", many.percentile(0.99) / few.percentile(0.99), 1.25)
        at_most(f"start-up {growth}", many.start_up / few.start_up, 1.25)
        at_most(f"resident memory {growth}", many.megabytes / few.megabytes, 1.25)
        own, bare = asyncio.run(race(folder, presses=300, rounds=4, per_second=PER_SECOND))
        at_most("CPU for a duel press / a bare discord.py bot's", own / bare, 2)
        note(f"{own * 1000:.2f} ms and {bare * 1000:.2f} ms, for presses that do not end the duel")


def _rush(folder: Path, games: int) -> Rush:
    seen = asyncio.run(rush(folder, games, GUILDS, SECONDS * PER_SECOND, PER_SECOND))
    note(
        f"{games:,} games in {GUILDS:,} guilds: {len(seen.seconds):,} presses at {PER_SECOND} a "
        f"second, {seen.maps} of them drawing a map, beside {seen.solver_cpu:.0f} s of solving"
    )
    for what, count in {
        "missed deadlines": sum(seconds > DEADLINE for seconds in seen.seconds),
        '"database is locked"': sum("database is locked" in line for line in seen.log),
        "errors logged": sum(" ERROR " in line for line in seen.log),
        "presses refused": seen.refused,
        "games with an order missing": seen.astray,
    }.items():
        print(f"{'MISSED' if count else 'met   '} {what}: {count} (none allowed)")
    p50, p99, worst = (seen.percentile(share) * 1000 for share in (0.5, 0.99, 1))
    note(f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms; {seen.deferred} deferred")
    note(f"{seen.megabytes:.0f} MB resident, and {seen.solver_megabytes:.0f} MB in the solver")
    note(f"start-up {seen.start_up:.2f} s; then {seen.cpu / SECONDS:.0%} of a core")
    return seen
