"""How the factions fare against one another when `hard` plays them, and how long a game takes."""

from collections.abc import Sequence
from statistics import mean, median
from typing import NamedTuple

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import CLASSIC, SKIRMISH, Match
from benchmarks.campaigning.ledger import results
from benchmarks.measure import at_least, at_most, note
from formats.house_rules.builtin import balanced
from rules.rts.codex import Codex, standard
from rules.rts.presets import CampaignOptions

SEED = "judgement"
"""Nothing was tuned on these games."""
FIRST_BLOOD, LONGEST_MEDIAN = 3, 12


class League(NamedTuple):
    codex: Codex
    ways: Sequence[CampaignOptions]
    laps: int
    """A lap is nine games for each faction."""
    target: tuple[float, float] | None = None


LEAGUES = {
    "skirmish": League(balanced().codex, SKIRMISH, 40, (0.4, 0.6)),
    "classic": League(balanced().codex, CLASSIC, 10, (0.3, 0.7)),
    "original-skirmish": League(standard(), SKIRMISH, 4),
    "original-classic": League(standard(), CLASSIC, 2),
}


def run(*names: str) -> None:
    for name in names or LEAGUES:
        codex, ways, laps, target = LEAGUES[name]
        matches = [m for lap in range(laps) for m in schedules.round_robin(codex, ways, SEED, lap)]
        scores = schedules.by_faction(matches)
        note(f"{name}: {len(matches)} games")
        for faction, own in scores.items():
            note(f"{faction}: {schedules.share(own)}")
        if target:
            at_least("the weakest faction", min(map(mean, scores.values())), target[0])
            at_most("the strongest faction", max(map(mean, scores.values())), target[1])
        for way in ways:
            _pace([match for match in matches if match.options == way])


def _pace(matches: Sequence[Match]) -> None:
    """Of games that are all played in one way."""
    games, way = results(matches), matches[0].options
    rounds = median(game.rounds for game in games)
    blood = [game.first_blood or game.rounds + 1 for game in games]
    note(f"{way.layout}, turns {'together' if way.together else 'alternate'}: {len(games)} games")
    note(f"seat 1 won {schedules.share([game.scores[0] for game in games])}")
    note(f"{mean(game.reason == 'conquest' for game in games):.0%} ended by conquest")
    if way.start == "skirmish":
        at_most("median rounds", rounds, LONGEST_MEDIAN)
        at_most("median round of first blood", median(blood), FIRST_BLOOD)
        note(f"first blood by round {FIRST_BLOOD} in {mean(b <= FIRST_BLOOD for b in blood):.0%}")
    else:
        note(f"a median of {rounds} rounds, with first blood in round {median(blood)}")
