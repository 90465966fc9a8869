"""Whether any start of a layout wins more than its share of skirmishes."""

from collections import Counter, deque
from math import sqrt
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules import names
from rules.dice import seeded
from rules.rts import game, presets, teams
from rules.rts.map import layout
from rules.rts.map.layouts import LAYOUTS
from rules.rts.state import Campaign, LayoutKey
from tactics.rts.computers import COMMANDERS, play


class Trial(NamedTuple):
    seats: int
    games: int
    layouts: tuple[LayoutKey, ...]
    teams: tuple[int, ...] = ()


OPTIONS = presets.PRESETS[presets.RECOMMENDED].options
TRIALS = {
    "two": Trial(2, 100, tuple(LAYOUTS)),
    "three": Trial(3, 60, (OPTIONS.layout,)),  # They get the same map whichever is chosen.
    "four": Trial(4, 40, (OPTIONS.layout,)),
    "pairs": Trial(4, 40, (OPTIONS.layout,), (1, 2, 1, 2)),
}
MOST_ERRORS = 3
"""Luck alone seldom puts any of these sides so many standard errors from even."""


def run(*chosen: str) -> None:
    for name in chosen or TRIALS:
        trial = TRIALS[names.find(name, TRIALS, str, "trial")]
        for key in trial.layouts:
            ends = [_played(key, trial, number) for number in range(trial.games)]
            setup = ends[0].setup
            counted = Counter(seat for end in ends for seat in game.standings(end).winners)
            wins = [counted[side[0]] for side in teams.line_up(setup)]
            what = f"{layout.in_use(setup).name} for {name}, the worst side's errors from even"
            at_most(what, _errors_from_even(wins), MOST_ERRORS)
            rounds = median_low(max(each.turns for each in end.world.players) for end in ends)
            note(f"wins by side in {trial.games} games: {wins}; median {rounds} rounds")


def _played(key: LayoutKey, trial: Trial, number: int) -> Campaign:
    """The recommended preset between `hard` players of one faction, each faction in turn."""
    codex, seats = balanced().codex, trial.seats
    seed, faction = f"layout:{key}:{seats}:{number}", codex.factions[number % len(codex.factions)]
    options = replace(OPTIONS, layout=key)
    setup = presets.make_setup(options, codex, [faction.name] * seats, seed, trial.teams)
    steps = play(setup, [COMMANDERS["hard"]] * seats, seeded(seed, "dice"), seeded(seed, "whim"))
    return deque(steps, maxlen=1)[0][0]


def _errors_from_even(wins: list[int]) -> float:
    share, decided = 1 / len(wins), sum(wins)
    return max(abs(won - share * decided) for won in wins) / sqrt(decided * share * (1 - share))
