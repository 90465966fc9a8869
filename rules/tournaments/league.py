"""A league: everybody meets everybody once. Whoever has no opponent in a round rests."""

from itertools import combinations

from rules.tournaments.matching import cheapest_pairs
from rules.tournaments.model import Competition, Sides


def rounds_for(size: int) -> int:
    return size if size % 2 else size - 1


def next_round(competition: Competition) -> list[Sides]:
    """Empty when it is over. Latecomers meet whoever is free, in extra rounds if need be."""
    founders = competition.size - competition.latecomers
    pairs = _circle(founders, competition.latest_round)
    if competition.latecomers:
        busy = {entrant for pair in pairs for entrant in pair}
        met = {frozenset(pairing.sides) for pairing in competition.pairings}
        free = (entrant for entrant in range(competition.size) if entrant not in busy)
        owed = (p for p in combinations(free, 2) if p[1] >= founders and frozenset(p) not in met)
        pairs += cheapest_pairs(dict.fromkeys(owed, 0))
    # Each takes the first seat, with the challenger's part, about half of the time.
    return [(low, high) if (low + high) % 2 else (high, low) for low, high in pairs]


def _circle(size: int, rounds_played: int) -> list[tuple[int, int]]:
    """The circle method, turned so that the two best seeds meet last."""
    rounds = rounds_for(size)
    if rounds_played >= rounds:
        return []
    total, pairs = -rounds_played % rounds, []
    for entrant in range(rounds):
        partner = (total - entrant) % rounds
        if partner == entrant:
            partner = rounds  # The one who stands outside the circle, if there is one.
        if entrant < partner < size:
            pairs.append((entrant, partner))
    return pairs
