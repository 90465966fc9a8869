"""Knockout and double elimination. A bracket is worked out afresh from its draw and its results."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.tournaments.model import Competition, Pairing, Section, Sides


class Feed(NamedTuple):
    """Where one side of a pairing comes from."""

    pairing: int
    takes_loser: bool = False


class BracketSlot(NamedTuple):
    section: Section
    round: int
    feeds: tuple[Feed, ...] = ()
    """None in the first round, which the draw fills."""


def seeded_draw(size: int) -> tuple[int | None, ...]:
    """The best seeds get the byes, and meet as late as they can."""
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return tuple(seed if seed < size else None for seed in order)


def slots_of(competition: Competition) -> tuple[BracketSlot, ...]:
    """By pairing number. Each comes after those that feed it. The deciding rematch has none."""
    return _slots(len(competition.draw), competition.format == "double")


def filled(competition: Competition) -> tuple[Pairing, ...]:
    """A result stands for as long as its pairing has the same sides."""
    pairings: list[Pairing] = []

    def add(section: Section, round_number: int, sides: Sides, is_known: bool) -> None:
        old = competition.pairings[len(pairings) : len(pairings) + 1]
        if is_known and old and old[0].sides == sides and old[0].decision:
            pairings.append(old[0])
            return
        decision = competition.unplayed_decision(sides) if is_known else None
        refights = old[0].refights if old and old[0].sides == sides else 0
        pairings.append(Pairing(round_number, sides, section, decision, refights))

    for number, slot in enumerate(slots_of(competition)):
        sources = [(pairings[feed.pairing], feed.takes_loser) for feed in slot.feeds]
        first, second = [
            source.loser if takes_loser else source.winner for source, takes_loser in sources
        ] or competition.draw[2 * number : 2 * number + 2]
        add(slot.section, slot.round, (first, second), all(each.decision for each, _ in sources))
    final = pairings[-1]
    if final.section == "final" and final.loser is not None and final.loser == final.sides[0]:
        add("final", 2, final.sides, is_known=True)  # That was their first loss.
    return tuple(pairings)


def byes_to_fill(competition: Competition) -> Iterator[int]:
    """The empty places in the draw, beginning with that beside the lowest seed."""
    draw = competition.draw
    empty = (place for place, entrant in enumerate(draw) if entrant is None)
    return iter(sorted(empty, key=lambda place: -(draw[place ^ 1] or 0)))


def stages_reached(competition: Competition) -> dict[int, float]:
    """For those who are out. The higher, the further they got."""
    stages: dict[int, float] = {}
    last = len(competition.pairings) - 1
    for number, pairing in enumerate(competition.pairings):
        if pairing.decision is None:
            continue
        if pairing.winner is None:
            stages |= dict.fromkeys(pairing.entrants, _stage(competition, pairing) - 0.5)
        elif pairing.loser is not None:
            if competition.format == "knockout" or pairing.section == "losers" or number == last:
                stages[pairing.loser] = _stage(competition, pairing)
    return stages


def _stage(competition: Competition, pairing: Pairing) -> int:
    if pairing.section == "final":
        return 2 * len(competition.draw)
    if competition.format == "double" and pairing.section == "main":
        return max(1, 2 * (pairing.round - 1))  # The losers' round that it leads to.
    return pairing.round


@cache
def _slots(places: int, is_double: bool) -> tuple[BracketSlot, ...]:
    slots = [BracketSlot("main", 1)] * (places // 2)

    def add_round(section: Section, number: int, feeds: list[Feed]) -> list[Feed]:
        start = len(slots)
        slots.extend(
            BracketSlot(section, number, pair) for pair in zip(feeds[::2], feeds[1::2], strict=True)
        )
        return [Feed(pairing) for pairing in range(start, len(slots))]

    rounds = [[Feed(pairing) for pairing in range(len(slots))]]
    while len(rounds[-1]) > 1:
        rounds.append(add_round("main", len(rounds) + 1, rounds[-1]))
    if is_double:
        survivors, *later = ([Feed(feed.pairing, True) for feed in each] for each in rounds)
        for step, fallers in enumerate(later):
            survivors = add_round("losers", 2 * step + 1, survivors)
            # Crossing over keeps those who have just met apart.
            crossed = zip(fallers if step % 2 else fallers[::-1], survivors, strict=True)
            survivors = add_round("losers", 2 * step + 2, [f for pair in crossed for f in pair])
        add_round("final", 1, [rounds[-1][0], survivors[0]])
    return tuple(slots)
