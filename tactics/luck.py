"""How each player's dice fell, against what they should have done."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from rules.combat.rolls import Roll
from rules.duel import events as duel
from rules.rts import events as campaign

_ROLLED_BY_TARGET = ("parry", "save", "shrug")


@dataclass
class Luck:
    dice: int = 0
    made: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def percentile(self) -> float:
        """The share of games with these same rolls to make in which the dice would fall worse."""
        return NormalDist().cdf((self.made - self.expected) / sqrt(self.variance or 1))


def tally(events: Iterable[object], seats: int) -> list[Luck]:
    """Every single die that needed a number; a re-roll counts as a die of its own."""
    lucks = [Luck() for _ in range(seats)]
    for seat, roll in _rolls(events, range(seats)):
        if roll.purpose != "pierce":
            luck, chance = lucks[seat], (7 - roll.needed) / 6
            for face in (face for die in roll.dice for face in (die.first, die.face) if face):
                luck.dice += 1
                luck.made += face >= roll.needed
                luck.expected += chance
                luck.variance += chance * (1 - chance)
    return lucks


def _rolls(events: Iterable[object], seats: range | tuple[int, int]) -> Iterator[tuple[int, Roll]]:
    for event in events:
        match event:
            case duel.Struck(seat, target, _, rolls):
                yield from (
                    (seats[target if r.purpose in _ROLLED_BY_TARGET else seat], r) for r in rolls
                )
            case duel.JumpTried(seat, roll) | duel.StunTested(seat, roll):
                yield seats[seat], roll
            case campaign.Attacked(who, victim, _, rolls):
                yield from (
                    ((victim if r.purpose in _ROLLED_BY_TARGET else who).seat, r) for r in rolls
                )
            case campaign.Duelled():
                yield from _rolls(event.events, event.seats)
