"""A competition as it is stored. Entrants are numbered from 0 in the order of their seeding."""

from typing import Literal

from msgspec import Struct

Format = Literal["knockout", "double", "swiss", "league"]
Section = Literal["main", "losers", "final"]
"""Only double elimination has the last two. Its main section is the winners' bracket."""

How = Literal["played", "awarded", "time", "seed", "walkover", "no-show", "bye"]
"""`time`: judged when the round ran out. `seed`: drawn too often, so the better seed went on.
`walkover`: the loser was absent or had dropped out. `no-show`: both were, and both lose.
"""

Sides = tuple[int | None, int | None]

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 64
MOST_REFIGHTS = 2
"""Of a drawn pairing that must have a winner."""


class Decision(Struct, frozen=True, omit_defaults=True):
    how: How
    winner: int | None = None
    """An entrant. With none, it is a draw unless it is a no-show or a bye."""
    score: tuple[int, int] = (0, 0)
    """Games won, by side."""

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.how not in ("no-show", "bye")


class Pairing(Struct, frozen=True, omit_defaults=True):
    round: int
    """From 1, within its section."""
    sides: Sides
    """None is nobody; or, in a pairing that is neither open nor decided, somebody to come."""
    section: Section = "main"
    decision: Decision | None = None
    refights: int = 0

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(side for side in self.sides if side is not None)

    @property
    def is_open(self) -> bool:
        """Whether it is to be played now."""
        return self.decision is None and None not in self.sides

    @property
    def winner(self) -> int | None:
        return self.decision.winner if self.decision else None

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.opponent_of(self.winner)

    def opponent_of(self, entrant: int) -> int | None:
        return self.sides[self.sides[0] == entrant]


class Competition(Struct, frozen=True, omit_defaults=True):
    format: Format
    size: int
    pairings: tuple[Pairing, ...] = ()
    """A pairing's number is its index. A bracket has them all from the start."""
    draw: tuple[int | None, ...] = ()
    """A bracket's first round, two by two."""
    rounds: int = 0
    """How many a Swiss is to have."""
    latecomers: int = 0
    """They have the highest numbers."""
    dropped: tuple[int, ...] = ()

    @property
    def is_bracket(self) -> bool:
        return self.format in ("knockout", "double")

    @property
    def staying(self) -> list[int]:
        return [entrant for entrant in range(self.size) if entrant not in self.dropped]

    @property
    def latest_round(self) -> int:
        """Of a Swiss or a league."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def is_over(self) -> bool:
        return all(pairing.decision for pairing in reversed(self.pairings))

    def unplayed_decision(self, sides: Sides) -> Decision | None:
        """For two known sides, of which at least one is nobody or has dropped out."""
        present = [side for side in sides if side is not None and side not in self.dropped]
        if len(present) == 2:
            return None
        if present:
            return Decision("bye" if None in sides else "walkover", present[0])
        return Decision("bye" if sides == (None, None) else "no-show")
