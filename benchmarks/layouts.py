"""Whether any corner of a layout wins more than its share of skirmishes."""

from collections import Counter, deque
from math import sqrt
from statistics import median_low

from msgspec.structs import replace

from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.rts import game, presets
from rules.rts.map.layouts import LAYOUTS
from rules.rts.state import Campaign, LayoutKey
from tactics.rts.computers import COMMANDERS, play

GAMES = {2: 100, 3: 60, 4: 60}
"""For each layout, by the number of players."""
MOST_ERRORS = 3
"""Luck alone seldom puts any of these few dozen seats so many standard errors from even."""


def run() -> None:
    for seats, games in GAMES.items():
        for key, layout in LAYOUTS.items():
            ends = [_played(key, seats, number) for number in range(games)]
            counted = Counter(seat for end in ends for seat in game.standings(end).winners)
            wins = [counted[seat] for seat in range(seats)]
            what = f"{layout.name} for {seats}, the worst seat's standard errors from even"
            at_most(what, _errors_from_even(wins), MOST_ERRORS)
            rounds = median_low(max(each.turns for each in end.world.players) for end in ends)
            note(f"wins by seat in {games} games: {wins}; median {rounds} rounds")


def _played(key: LayoutKey, seats: int, number: int) -> Campaign:
    """The recommended preset between `hard` players of one faction, each faction in turn."""
    codex, seed = balanced().codex, f"layout:{key}:{seats}:{number}"
    faction = codex.factions[number % len(codex.factions)].name
    options = replace(presets.PRESETS[presets.RECOMMENDED].options, layout=key)
    setup = presets.make_setup(options, codex, [faction] * seats, seed)
    steps = play(setup, [COMMANDERS["hard"]] * seats, seeded(seed, "dice"), seeded(seed, "whim"))
    return deque(steps, maxlen=1)[0][0]


def _errors_from_even(wins: list[int]) -> float:
    share, decided = 1 / len(wins), sum(wins)
    return max(abs(won - share * decided) for won in wins) / sqrt(decided * share * (1 - share))
