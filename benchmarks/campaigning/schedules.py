"""Who plays whom, and adding up how they did."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, cycle, islice, permutations
from math import sqrt
from statistics import mean

from benchmarks.campaigning.games import Match
from benchmarks.campaigning.ledger import results
from rules.rts.codex import Codex
from rules.rts.presets import CampaignOptions

Side = tuple[str, str]
"""A faction, and its player."""


def factions_of(codex: Codex) -> list[str]:
    return [faction.name for faction in codex.factions]


def round_robin(codex: Codex, ways: Sequence[CampaignOptions], seed: str, lap: int) -> list[Match]:
    """`hard` plays each pair once. From lap to lap a pair changes seats, and ways to play."""
    return [
        _match(codex, ways, (one, "hard"), (other, "hard"), f"{seed}:{lap}", lap + number)
        for number, (one, other) in enumerate(combinations(factions_of(codex), 2))
    ]


def mirrors(
    codex: Codex, options: CampaignOptions, teams: tuple[int, ...], games: int, seed: str
) -> list[Match]:
    """`hard` has the same faction in every seat, so that only the seat can matter."""
    names, seats = islice(cycle(factions_of(codex)), games), len(teams)
    return [
        Match(codex.only([name]), options, (name,) * seats, ("hard",) * seats, f"{seed}:{n}", teams)
        for n, name in enumerate(names)
    ]


def rotations(
    codex: Codex, options: CampaignOptions, teams: tuple[int, ...], games: int, seed: str
) -> list[Match]:
    """Different factions, and each group of them plays once from every seat."""
    seats = len(teams)
    groups = cycle(permutations(factions_of(codex), seats))
    # Each ring of neighbours once: its other orders are its rotations.
    rings = (group for group in groups if group[0] == min(group))
    turned = (ring[n:] + ring[:n] for ring in rings for n in range(seats))
    return [
        Match(codex.only(names), options, names, ("hard",) * seats, f"{seed}:{n}", teams)
        for n, names in enumerate(islice(turned, games))
    ]


def series(
    codex: Codex, ways: Sequence[CampaignOptions], pairs: Iterable[tuple[Side, Side]], seed: str
) -> list[float]:
    """The first side's score in a game for each pair. They take turns at the first seat."""
    matches = [_match(codex, ways, *pair, f"{seed}:{n}", n) for n, pair in enumerate(pairs)]
    return [result.scores[number % 2] for number, result in enumerate(results(matches))]


def by_faction(matches: Sequence[Match]) -> dict[str, list[float]]:
    scores = defaultdict(list)
    for match, result in zip(matches, results(matches), strict=True):
        for faction, score in zip(match.factions, result.scores, strict=True):
            scores[faction].append(score)
    return scores


def share(scores: Sequence[float]) -> str:
    """With Wilson's 95% interval."""
    wins, games, z = sum(scores), len(scores), 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{mean(scores):.0%} ({max(0, middle - spread):.0%}-{middle + spread:.0%}) of {games}"


def _match(
    codex: Codex, ways: Sequence[CampaignOptions], one: Side, other: Side, seed: str, number: int
) -> Match:
    factions, players = zip(*((other, one) if number % 2 else (one, other)), strict=True)
    options = ways[number // 2 % len(ways)]
    return Match(codex.only(factions), options, factions, players, ":".join([seed, *factions]))
