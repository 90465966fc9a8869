"""Whether any start of a layout wins more than its share of skirmishes."""

from collections import Counter
from math import sqrt
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.campaigning import schedules
from benchmarks.campaigning.ledger import results
from benchmarks.factions import LONGEST_MEDIAN
from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules import names
from rules.rts import presets
from rules.rts.map.layouts import LAYOUTS
from rules.rts.state import LayoutKey


class Trial(NamedTuple):
    teams: tuple[int, ...]
    games: int
    layouts: tuple[LayoutKey, ...]


OPTIONS = presets.PRESETS[presets.RECOMMENDED].options
TRIALS = {
    "two": Trial((1, 2), 100, tuple(LAYOUTS)),
    "three": Trial((1, 2, 3), 60, (OPTIONS.layout,)),  # They get the Triangle, whichever is chosen.
    "four": Trial((1, 2, 3, 4), 40, (OPTIONS.layout,)),
    "pairs": Trial((1, 2, 1, 2), 40, (OPTIONS.layout,)),
}
MOST_ERRORS = 3
"""Luck alone seldom puts any of these sides so many standard errors from even."""


def run(*chosen: str) -> None:
    for name in chosen or TRIALS:
        teams, number, layouts = TRIALS[names.find(name, TRIALS, str, "trial")]
        for key in layouts:
            options, seed = replace(OPTIONS, layout=key), f"layout:{key}:{name}"
            games = results(schedules.mirrors(balanced().codex, options, teams, number, seed))
            by_seat = Counter(seat for game in games for seat in game.winners)
            wins = [by_seat[teams.index(team)] for team in sorted(set(teams))]
            note(f"{name}, with layout:{key}: wins by side in {number} games: {wins}")
            at_most("the worst side's errors from even", _errors_from_even(wins), MOST_ERRORS)
            at_most("median rounds", median_low(game.rounds for game in games), LONGEST_MEDIAN)


def _errors_from_even(wins: list[int]) -> float:
    share, decided = 1 / len(wins), sum(wins)
    return max(abs(won - share * decided) for won in wins) / sqrt(decided * share * (1 - share))
