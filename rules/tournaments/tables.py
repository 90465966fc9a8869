"""Standings: a table of points for a Swiss or a league, and how far each got in a bracket."""

from collections import Counter
from typing import NamedTuple

from rules.tournaments import brackets
from rules.tournaments.model import Competition, Pairing

WIN, DRAW = 3, 1
PODIUM = 3


class TableRow(NamedTuple):
    entrant: int
    place: int
    """From 1. In a bracket it is shared by those who went out together, or who are still in."""
    points: int
    wins: int
    """Byes and walkovers among them, except for a bracket's byes."""
    draws: int
    losses: int
    strength: int
    """In a Swiss, the points of all opponents. In a league, of those beaten, and half for draws."""
    has_dropped: bool
    is_out: bool
    """Of a bracket."""
    took_part: bool
    """Whether they have had any result but a bye or their own absence."""


def table(competition: Competition) -> list[TableRow]:
    """Best first."""
    played: list[list[Pairing]] = [[] for _ in range(competition.size)]
    for pairing in competition.pairings:
        if pairing.decision and not (competition.is_bracket and None in pairing.sides):
            for entrant in pairing.entrants:
                played[entrant].append(pairing)
    earned = [[points_in(each, entrant) for each in own] for entrant, own in enumerate(played)]
    points = [sum(each) for each in earned]
    rows = [
        TableRow(
            entrant,
            place=0,
            points=points[entrant],
            wins=earned[entrant].count(WIN),
            draws=earned[entrant].count(DRAW),
            losses=earned[entrant].count(0),
            strength=_strength(competition, entrant, own, points),
            has_dropped=entrant in competition.dropped,
            is_out=False,
            took_part=any(_took_part(pairing, entrant) for pairing in own),
        )
        for entrant, own in enumerate(played)
    ]
    if competition.is_bracket:
        return _by_stage(competition, rows)
    return _by_points(competition, rows, played)


def champion(competition: Competition) -> int | None:
    """None until it is over, or if everybody has gone."""
    if not competition.is_over:
        return None
    if competition.is_bracket:
        return competition.pairings[-1].winner
    best = table(competition)[0]
    return best.entrant if best.took_part and not best.has_dropped else None


def podium(competition: Competition) -> dict[int, int]:
    """The first three places, by entrant. A knockout's beaten semi-finalists share the third."""
    winner = champion(competition)
    if winner is None:
        return {}
    return {
        row.entrant: row.place
        for row in table(competition)
        if row.place <= PODIUM and (row.took_part or row.entrant == winner)
        if competition.is_bracket or not row.has_dropped
    }


def points_in(pairing: Pairing, entrant: int) -> int:
    if pairing.winner == entrant:
        return WIN
    return DRAW if pairing.decision and pairing.decision.is_draw else 0


def _took_part(pairing: Pairing, entrant: int) -> bool:
    how = pairing.decision.how if pairing.decision else "bye"
    return pairing.winner == entrant if how == "walkover" else how not in ("bye", "no-show")


def _strength(competition: Competition, entrant: int, own: list[Pairing], points: list[int]) -> int:
    """A bye counts as an opponent with the entrant's own points."""
    opponents = [pairing.opponent_of(entrant) for pairing in own]
    theirs = [points[entrant if opponent is None else opponent] for opponent in opponents]
    if competition.format != "league":
        return sum(theirs)
    halves = [{WIN: 2, DRAW: 1, 0: 0}[points_in(pairing, entrant)] for pairing in own]
    return sum(share * each for share, each in zip(halves, theirs, strict=True)) // 2


def _by_stage(competition: Competition, rows: list[TableRow]) -> list[TableRow]:
    out = brackets.stages_reached(competition)
    stages = [out.get(row.entrant, float("inf")) for row in rows]
    # Where nobody is left, first place stays empty.
    first = 1 + (len(out) == len(rows))
    placed = (
        row._replace(
            place=first + sum(other > stage for other in stages), is_out=row.entrant in out
        )
        for row, stage in zip(rows, stages, strict=True)
    )
    return sorted(placed, key=lambda row: row.place)


def _by_points(
    competition: Competition, rows: list[TableRow], played: list[list[Pairing]]
) -> list[TableRow]:
    """Swiss: points, strength, games between those still level, games won less lost, seed.

    A league puts the games between those who are level before strength.
    """
    is_swiss, is_over = competition.format == "swiss", competition.is_over
    levels = [
        (not row.has_dropped, is_over and row.took_part, row.points, row.strength * is_swiss)
        for row in rows
    ]
    head_to_head: Counter[int] = Counter()
    margins: Counter[int] = Counter()
    for entrant, own in enumerate(played):
        for pairing in own:
            opponent, side = pairing.opponent_of(entrant), pairing.sides.index(entrant)
            if opponent is not None and levels[opponent] == levels[entrant]:
                head_to_head[entrant] += points_in(pairing, entrant)
            if decision := pairing.decision:
                margins[entrant] += decision.score[side] - decision.score[1 - side]

    def merit(row: TableRow) -> tuple[object, ...]:
        who = row.entrant
        return levels[who], head_to_head[who], row.strength, margins[who], -who

    ranked = sorted(rows, key=merit, reverse=True)
    return [row._replace(place=place) for place, row in enumerate(ranked, 1)]
