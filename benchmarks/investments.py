"""Whether it pays to mine, build and research in a skirmish."""

from statistics import mean

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import SKIRMISH
from benchmarks.factions import SEED
from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from tactics.rts.computers.skills.investing import INVESTMENTS

GAMES = 6
"""For each faction and investment."""


def run() -> None:
    codex = balanced().codex
    names = [name for name in schedules.factions_of(codex) for _ in range(GAMES)]
    for investment in INVESTMENTS:
        pairs = [((name, f"hard without {investment}"), (name, "hard")) for name in names]
        scores = schedules.series(codex, SKIRMISH, pairs, SEED)
        at_most(f"hard without {investment}, against hard", mean(scores), 0.5)
        note(schedules.share(scores))
