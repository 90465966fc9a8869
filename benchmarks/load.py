"""The real bot process under load, against a stand-in for Discord on loopback. Linux only."""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.loading import released
from benchmarks.loading.race import race
from benchmarks.loading.rush import Rush, rush
from benchmarks.measure import at_least, at_most, note
from benchmarks.release import COMMIT, TODAY, Source, unpacked

GUILDS, FEW, MANY = 1000, 1000, 10_000
PER_SECOND = 100
SECONDS = 45
DEADLINE = 3.0
RACE_PRESSES, RACE_ROUNDS = 100, 12
CEILING_SECONDS, CEILING_STEP, LOWEST_RATE, HIGHEST_RATE = 20, 50, 50, 1000


def run() -> None:
    with unpacked() as release:
        TODAY.compile()
        release.compile()
        few, many = _rush(FEW), _rush(MANY)
        old = released.rush(release, MANY, GUILDS, SECONDS * PER_SECOND, PER_SECOND)
        _describe(f"release {COMMIT}", MANY, old)
        growth = f"with {MANY:,} games / with {FEW:,}"
        at_most(f"p99 {growth}", many.percentile(0.99) / few.percentile(0.99), 1.25)
        at_most(f"start-up {growth}", many.start_up / few.start_up, 1.25)
        at_most(f"resident memory {growth}", many.megabytes / few.megabytes, 1.25)
        for what, ratio in {
            "p50": many.percentile(0.5) / old.percentile(0.5),
            "p99": many.percentile(0.99) / old.percentile(0.99),
            "CPU": many.cpu / old.cpu,
            "resident memory": many.megabytes / old.megabytes,
            "start-up": many.start_up / old.start_up,
        }.items():
            at_most(f"{what} with {MANY:,} games / the release's", ratio, 1)
        _race(release)
    run_ceiling()


def run_race() -> None:
    with unpacked() as release:
        _race(release)


def run_ceiling() -> None:
    """Raises the rate, with a fresh bot each time, until a press is late or refused."""
    highest = undeferred = 0
    for rate in range(LOWEST_RATE, HIGHEST_RATE + 1, CEILING_STEP):
        with tempfile.TemporaryDirectory() as folder:
            presses = CEILING_SECONDS * rate
            seen = asyncio.run(rush(Path(folder), MANY, GUILDS, presses, rate, starts=1))
        late = sum(seconds > DEADLINE for seconds in seen.seconds)
        note(
            f"{rate} a second: {late} late, {seen.refused} refused, {seen.deferred} deferred, "
            f"p99 {seen.percentile(0.99) * 1000:.0f} ms, "
            f"{seen.maps_put_off} of {seen.maps} maps put off"
        )
        if late or seen.refused or seen.astray:
            break
        highest, undeferred = rate, undeferred if seen.deferred else rate
    note(f"the highest rate that missed no deadline for {CEILING_SECONDS} s: {highest} a second")
    at_least(f"that rate / {PER_SECOND} a second", highest / PER_SECOND, 1)
    note(f"the highest at which every press was answered without a deferral: {undeferred} a second")


def _race(release: Source) -> None:
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(race(Path(folder), release, RACE_PRESSES, RACE_ROUNDS, PER_SECOND))
    at_most("CPU for a duel press / the release's", seen.today / seen.release, 1)
    at_most("CPU for a duel press / a bare discord.py bot's", seen.today / seen.bare, 1)
    note(
        f"{seen.today * 1000:.2f} ms today, {seen.release * 1000:.2f} ms in release {COMMIT} and "
        f"{seen.bare * 1000:.2f} ms bare, for presses that do not end the duel"
    )
    if not seen.same_presses:
        print("MISSED the same seeds no longer give the release the same duels and presses")


def _rush(games: int) -> Rush:
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(rush(Path(folder), games, GUILDS, SECONDS * PER_SECOND, PER_SECOND))
    _describe("today", games, seen)
    note(f"{seen.maps_put_off} maps were put off until the bot had room")
    return seen


def _describe(whose: str, games: int, seen: Rush) -> None:
    note(
        f"{whose}, {games:,} games in {GUILDS:,} guilds: {len(seen.seconds):,} presses at "
        f"{PER_SECOND} a second, {seen.maps} of them drawing a map, "
        f"beside {seen.solver_cpu:.0f} s of solving"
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
    note(f"{seen.megabytes:.0f} MB resident, and {seen.solver_megabytes:.0f} MB in its workers")
    note(f"start-up {seen.start_up:.2f} s; then {seen.cpu / SECONDS:.0%} of a core")
