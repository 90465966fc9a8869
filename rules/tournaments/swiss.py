"""Swiss: each round pairs those who have done alike, by a maximum-weight matching."""

from collections import Counter
from itertools import combinations

from rules.tournaments import tables
from rules.tournaments.matching import cheapest_pairs
from rules.tournaments.model import Competition, Sides

# Each cost outweighs any total of those below it.
_REPEAT, _BYE_RANK, _LEADERS_APART, _POINTS_GAP = 10**16, 10**13, 10**11, 10**4


def usual_rounds(size: int) -> int:
    """Enough to leave at most one entrant who has won everything."""
    return (size - 1).bit_length()


def most_rounds(size: int) -> int:
    """With more, somebody would have to meet again."""
    return size if size % 2 else size - 1


def next_round(competition: Competition) -> list[Sides]:
    """Empty when it is over. In order of weight, it wants:

    no rematch or second bye; the bye for the lowest in the table; the leaders to meet; equal
    points; and among those on equal points, the top half against the bottom half.
    """
    rows = [row for row in tables.table(competition) if not row.has_dropped]
    if len(rows) < 2 or competition.latest_round >= competition.rounds:
        return []
    met = Counter(frozenset(pairing.entrants) for pairing in competition.pairings)
    level = Counter(row.points for row in rows)
    costs = {}
    for (high, first), (low, second) in combinations(enumerate(rows), 2):
        gap = first.points - second.points
        spread = low - high - (1 if gap else level[first.points] // 2)
        repeats = met[frozenset((first.entrant, second.entrant))]
        costs[high, low] = _REPEAT * repeats + _POINTS_GAP * gap**2 + min(spread**2, 256)
        if gap and first.points == rows[0].points:
            costs[high, low] += _LEADERS_APART
    if len(rows) % 2:
        for rank, row in enumerate(rows):
            byes = met[frozenset((row.entrant,))]
            costs[rank, len(rows)] = _REPEAT * byes + _BYE_RANK * (len(rows) - rank)
    entrants = [*(row.entrant for row in rows), None]
    pairs = sorted(cheapest_pairs(costs), key=lambda pair: pair[1] == len(rows))
    return [(entrants[high], entrants[low]) for high, low in pairs]
