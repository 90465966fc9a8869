"""Whether any seat wins more than its share of campaigns that are played in turns together."""

from collections import Counter, deque
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.rts import game
from rules.rts.presets import CampaignOptions, make_setup
from rules.rts.state import LayoutKey
from tactics.rts.computers import COMMANDERS, play

MOST_POINTS_FROM_EVEN = 5
ROUNDS = 6
"""Enough for a few rounds of fighting, at about half the cost of a whole skirmish."""


class LineUp(NamedTuple):
    name: str
    teams: tuple[int, ...]
    layout: LayoutKey
    games: int


class Ending(NamedTuple):
    winners: tuple[int, ...]
    opener: int
    """The seat that won the opening roll-off, and so is paid first in every round."""


LINE_UPS = (
    LineUp("two players", (1, 2), "front", 320),
    LineUp("three players", (1, 2, 3), "front", 74),  # They get the Triangle.
    LineUp("four players", (1, 2, 3, 4), "front", 160),
    LineUp("two against two", (1, 2, 1, 2), "front", 80),
)


def run(times: str = "1") -> None:
    """`seats=10` plays ten times as many games."""
    for line_up in LINE_UPS:
        report(line_up, [played(line_up, number) for number in range(line_up.games * int(times))])


def played(line_up: LineUp, number: int) -> Ending:
    """A skirmish between `hard` players of one faction, each faction in turn."""
    codex, seed, seats = balanced().codex, f"seats:{line_up.name}:{number}", len(line_up.teams)
    faction = codex.factions[number % len(codex.factions)].name
    options = CampaignOptions("skirmish", together=True, layout=line_up.layout, turn_limit=ROUNDS)
    setup = make_setup(options, codex, [faction] * seats, seed, line_up.teams)
    steps = play(setup, [COMMANDERS["hard"]] * seats, seeded(seed, "dice"), seeded(seed, "whim"))
    end = deque(steps, maxlen=1)[0][0]
    return Ending(tuple(game.standings(end).winners), end.world.order[0])


def report(line_up: LineUp, endings: Sequence[Ending]) -> None:
    decided = [ending for ending in endings if ending.winners]
    wins = Counter(seat for ending in decided for seat in ending.winners)
    rates = [100 * wins[seat] / len(decided) for seat in range(len(line_up.teams))]
    even = 100 / len(set(line_up.teams))
    worst = max(abs(rate - even) for rate in rates)
    at_most(f"{line_up.name}, the worst seat's points from even", worst, MOST_POINTS_FROM_EVEN)
    margin = 1.96 * sqrt(even * (100 - even) / len(decided))
    by_seat = ", ".join(f"{rate:.1f}%" for rate in rates)
    note(f"{by_seat}, each ±{margin:.1f} at 95%; {len(decided)} of {len(endings)} games decided")
    openers = sum(ending.opener in ending.winners for ending in decided)
    note(f"the winner of the opening roll-off won {openers / len(decided):.1%}")
