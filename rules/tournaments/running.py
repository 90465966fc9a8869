"""Running a competition. Each function returns it with every pairing that can follow made."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.errors import Refusal
from rules.tournaments import brackets, league, swiss
from rules.tournaments.model import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_REFIGHTS,
    Competition,
    Decision,
    Format,
    Pairing,
)


def start(form: Format, size: int, rounds: int | None = None) -> Competition:
    """`rounds` is for a Swiss, which has fewer if there are too few entrants for so many."""
    if not FEWEST_ENTRANTS <= size <= MOST_ENTRANTS:
        raise Refusal(f"A tournament needs {FEWEST_ENTRANTS} to {MOST_ENTRANTS} entrants.")
    competition = Competition(form, size)
    if competition.is_bracket:
        competition = replace(competition, draw=brackets.seeded_draw(size))
    elif form == "swiss":
        rounds = min(rounds or swiss.usual_rounds(size), swiss.most_rounds(size))
        competition = replace(competition, rounds=rounds)
    return _gone_on(competition)


def open_pairings(competition: Competition) -> dict[int, Pairing]:
    """Those that are to be played now, by number."""
    pairings = competition.pairings
    first = 0 if competition.is_bracket else max(0, len(pairings) - competition.size // 2 - 1)
    return {number: each for number, each in enumerate(pairings[first:], first) if each.is_open}


def record(competition: Competition, decisions: Mapping[int, Decision]) -> Competition:
    """Results of open pairings, by number. One that is drawn in a bracket may stay open."""
    pairings = list(competition.pairings)
    for number, decision in decisions.items():
        pairing = _checked(competition, number, decision)
        if not pairing.is_open:
            raise Refusal("That game already has a result.")
        if not (decision.is_draw and competition.is_bracket):
            pairings[number] = replace(pairing, decision=decision)
        elif pairing.refights < MOST_REFIGHTS and decision.how != "time":
            pairings[number] = replace(pairing, refights=pairing.refights + 1)
        else:
            by_seed = Decision("seed", min(pairing.entrants), decision.score)
            pairings[number] = replace(pairing, decision=by_seed)
    return _gone_on(replace(competition, pairings=tuple(pairings)))


def correct(competition: Competition, number: int, decision: Decision) -> Competition:
    """In a bracket, whatever followed from the old result is undone. Other pairings stand."""
    pairing = _checked(competition, number, decision)
    if pairing.decision is None:
        raise Refusal("That game has no result to correct yet.")
    if decision.is_draw and competition.is_bracket:
        raise Refusal("A game in a bracket needs a winner.")
    pairings = list(competition.pairings)
    pairings[number] = replace(pairing, decision=decision)
    return _gone_on(replace(competition, pairings=tuple(pairings)))


def undone(before: Competition, after: Competition) -> list[int]:
    """The pairings that were being played, or had been, and no longer have those sides."""
    later = dict(enumerate(after.pairings))
    return [
        number
        for number, old in enumerate(before.pairings)
        if None not in old.sides and (number not in later or later[number].sides != old.sides)
    ]


def drop(competition: Competition, *entrants: int) -> Competition:
    """Their results stand. Whoever they were to meet gets a walkover."""
    dropped = tuple(sorted({*competition.dropped, *entrants}))
    return _gone_on(replace(competition, dropped=dropped))


def reinstate(competition: Competition, entrant: int) -> Competition:
    """For the pairings to come. The walkovers that they have given stand."""
    return replace(competition, dropped=tuple(e for e in competition.dropped if e != entrant))


def add_latecomer(competition: Competition) -> Competition:
    """They are the last entrant, and start with no points."""
    if competition.size >= MOST_ENTRANTS:
        raise Refusal(f"It has {MOST_ENTRANTS} entrants, which is the limit.")
    is_last_round = competition.format == "swiss" and competition.latest_round >= competition.rounds
    if competition.is_over or is_last_round:
        raise Refusal("The last round has been paired, so it is too late to add anyone.")
    larger = replace(competition, size=competition.size + 1, latecomers=competition.latecomers + 1)
    if not competition.is_bracket:
        return larger
    for place in brackets.byes_to_fill(competition):
        draw = list(competition.draw)
        draw[place] = competition.size
        changed = _gone_on(replace(larger, draw=tuple(draw)))
        if not undone(competition, changed):
            return changed
    raise Refusal(
        "A latecomer to a bracket takes the place of a first-round bye, and none is left whose "
        "holder has yet to play. Substitute them for someone instead."
    )


def _checked(competition: Competition, number: int, decision: Decision) -> Pairing:
    if not 0 <= number < len(competition.pairings) or None in competition.pairings[number].sides:
        raise Refusal("There is no such game in this tournament.")
    pairing = competition.pairings[number]
    if decision.winner not in (None, *pairing.sides):
        raise Refusal("The winner must be one of the two who were paired.")
    return pairing


def _gone_on(competition: Competition) -> Competition:
    if competition.is_bracket:
        return replace(competition, pairings=brackets.filled(competition))
    next_round = swiss.next_round if competition.format == "swiss" else league.next_round
    pairings = list(competition.pairings)
    for number, pairing in open_pairings(competition).items():
        pairings[number] = replace(pairing, decision=competition.unplayed_decision(pairing.sides))
    competition = replace(competition, pairings=tuple(pairings))
    while competition.is_over and (pairs := next_round(competition)):
        number = competition.latest_round + 1
        added = (Pairing(number, s, decision=competition.unplayed_decision(s)) for s in pairs)
        competition = replace(competition, pairings=(*competition.pairings, *added))
    return competition
