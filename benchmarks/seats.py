"""Whether any seat wins more than its share of campaigns that are played in turns together."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import Played
from benchmarks.campaigning.ledger import results
from benchmarks.factions import SEED
from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules import names
from rules.rts.presets import PRESETS, CampaignOptions

MOST_POINTS_FROM_EVEN = 5
WHOLE = PRESETS["skirmish"].options
SHORT = CampaignOptions("skirmish", together=True, layout="front", turn_limit=6)
"""Enough for a few rounds of fighting, at about half the cost of a whole skirmish."""


class LineUp(NamedTuple):
    teams: tuple[int, ...]
    games: int
    """So many that luck alone seldom puts a seat past the target."""
    options: CampaignOptions = SHORT
    is_mixed: bool = False
    """With one faction in every seat, `hard` has few openings, and a quirk of one can show."""


LINE_UPS = {
    "two": LineUp((1, 2), 800),
    "three": LineUp((1, 2, 3), 1200, WHOLE),  # On the Triangle, new buildings tell.
    "mixed-three": LineUp((1, 2, 3), 720, WHOLE, is_mixed=True),  # Every ring of three factions.
    "four": LineUp((1, 2, 3, 4), 500),
    "pairs": LineUp((1, 2, 1, 2), 1500),
}


def run(*chosen: str) -> None:
    for name in chosen or LINE_UPS:
        teams, games, options, is_mixed = LINE_UPS[names.find(name, LINE_UPS, str, "line-up")]
        schedule = schedules.rotations if is_mixed else schedules.mirrors
        matches = schedule(balanced().codex, options, teams, games, f"{SEED}:{name}")
        _report(name, teams, results(matches))


def _report(name: str, teams: tuple[int, ...], games: Sequence[Played]) -> None:
    decided = [game for game in games if game.winners]
    wins = Counter(seat for game in decided for seat in game.winners)
    rates = [100 * wins[seat] / len(decided) for seat in range(len(teams))]
    even = 100 / len(set(teams))
    worst = max(abs(rate - even) for rate in rates)
    at_most(f"{name}, the worst seat's points from even", worst, MOST_POINTS_FROM_EVEN)
    margin = 1.96 * sqrt(even * (100 - even) / len(decided))
    by_seat = ", ".join(f"{rate:.1f}%" for rate in rates)
    note(f"{by_seat}, each ±{margin:.1f} at 95%; {len(decided)} of {len(games)} games decided")
    openers = sum(game.opener in game.winners for game in decided)
    note(f"the winner of the opening roll-off won {openers / len(decided):.1%}")
