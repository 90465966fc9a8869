"""A competition as anyone may see it: what a bracket, a table or their text is made from.

Entrants are numbers, from 0 in the order of their seeding, so names are a list beside it.
"""

from itertools import groupby
from typing import NamedTuple

from rules.tournaments import brackets, league, tables
from rules.tournaments.brackets import Feed
from rules.tournaments.model import Competition, Format, Pairing, Section
from rules.tournaments.tables import TableRow

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


class ShownPairing(NamedTuple):
    number: int
    pairing: Pairing
    feeds: tuple[Feed, ...]
    """In a bracket after its first round, the pairing that each side comes from."""


class ShownRound(NamedTuple):
    section: Section
    number: int
    name: str
    pairings: tuple[ShownPairing, ...]
    """Top to bottom."""


class CompetitionView(NamedTuple):
    format: Format
    is_bracket: bool
    size: int
    rounds: tuple[ShownRound, ...]
    """All of a bracket's, a section at a time. Of a Swiss or a league, those paired so far."""
    planned_rounds: int
    """Of a Swiss or a league."""
    table: tuple[TableRow, ...]
    is_over: bool
    champion: int | None


def view(competition: Competition) -> CompetitionView:
    slots = brackets.slots_of(competition) if competition.is_bracket else ()
    shown = (
        ShownPairing(number, pairing, slots[number].feeds if number < len(slots) else ())
        for number, pairing in enumerate(competition.pairings)
    )
    grouped = (
        tuple(each) for _, each in groupby(shown, lambda s: (s.pairing.section, s.pairing.round))
    )
    rounds = tuple(
        ShownRound(first.section, first.round, round_name(competition, first), pairings)
        for pairings in grouped
        for first in [pairings[0].pairing]
    )
    return CompetitionView(
        competition.format,
        competition.is_bracket,
        competition.size,
        rounds,
        planned_rounds(competition),
        tuple(tables.table(competition)),
        competition.is_over,
        tables.champion(competition),
    )


def planned_rounds(competition: Competition) -> int:
    """A league's latecomers may add to it."""
    if competition.format == "league":
        return max(competition.latest_round, league.rounds_for(competition.size))
    return competition.rounds


def round_name(competition: Competition, pairing: Pairing) -> str:
    number, depth = pairing.round, (len(competition.draw) - 1).bit_length()
    if not competition.is_bracket:
        return f"Round {number}"
    if pairing.section == "final":
        return "Grand final" if number == 1 else "Deciding rematch"
    if pairing.section == "losers":
        return "Losers' final" if number == 2 * (depth - 1) else f"Losers' round {number}"
    name = _LAST_ROUNDS[depth - number] if depth - number < 3 else f"Round {number}"
    return name if competition.format == "knockout" else f"Winners' {name.lower()}"
