"""What a duel consists of, and the orders that move it on."""

from typing import Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rules.duel.changes import NO_CHANGES, Changes
from rules.duel.recipes import Recipe
from rules.fighters.model import Fighter

T = TypeVar("T")

Mode = Literal["epic", "arena", "honour", "battlefield"]
MODES: tuple[Mode, ...] = ("epic", "arena", "honour")
"""Those that can be played on their own. A battlefield duel is part of a campaign (H8)."""
SEATS = (0, 1)

Condition = Literal[
    "stunned",  # A13
    "swooping",  # F9: a flyer that has not finished its first turn
    "burnt-out",  # Its ward has failed
    "has-charged",  # S2
    "final-spent",  # S2
    "cowed",  # S7
    "roused",  # S7
    "winded",  # S15
    "exhausted",  # S17
    "shaken",  # C11
    "reeling",  # C11: a walker's Stunned result
    "immobilised",  # C11
]
ONE_ROUND: frozenset[Condition] = frozenset(
    ("cowed", "roused", "winded", "exhausted", "shaken", "reeling")
)
"""Conditions that end after the next round of melee, or when the fighters part (S4)."""

Phase = Literal[
    "apart",
    "charged",  # The fighter on turn is being charged.
    "jumped",  # It has just jumped out, and may shoot.
    "charge",  # The round of its charge.
    "received",  # The same, against a fighter who received it.
    "engaged",
]
MELEE_PHASES = ("charge", "received", "engaged")


class Opening(Struct, frozen=True, omit_defaults=True):
    """How things stand as an honour duel begins (H10)."""

    wounds_lost: tuple[int, int] = (0, 0)
    charger: Literal[0, 1] | None = 0

    def swapped(self) -> "Opening":
        """For the same fighters in each other's seats."""
        return Opening(self.wounds_lost[::-1], _OTHER_CHARGER[self.charger])

    def within(self, fighters: tuple[Fighter, Fighter]) -> "Opening":
        """Leaving each of them a wound."""
        first, second = (min(self.wounds_lost[s], fighters[s].profile.w - 1) for s in SEATS)
        return replace(self, wounds_lost=(first, second))


USUAL_OPENING = Opening()
_OTHER_CHARGER: dict[int | None, Literal[0, 1] | None] = {0: 1, 1: 0, None: None}


class Terms(Struct, frozen=True, tag="duel", cache_hash=True):
    """All that is fixed when a duel starts. Seat 0 is the challenger."""

    fighters: tuple[Fighter, Fighter]
    mode: Mode = "epic"
    stun: bool = True
    attacks: tuple[Recipe, ...] = ()
    """Special attacks from house rules."""
    changes: Changes | UnsetType = UNSET
    """All else that house rules change. Unset, it is not encoded, so earlier logs still verify."""
    opening: Opening | UnsetType = UNSET
    """Likewise. Set it with `opened`, so that the usual one has one form."""

    def opened(self, opening: Opening) -> "Terms":
        return replace(self, opening=UNSET if opening == USUAL_OPENING else opening)

    @property
    def opens_with(self) -> Opening:
        """`opening`, with the usual one for unset."""
        return USUAL_OPENING if self.opening is UNSET else self.opening

    @property
    def changed(self) -> Changes:
        """`changes`, with none for unset."""
        return NO_CHANGES if self.changes is UNSET else self.changes

    @property
    def in_arena(self) -> bool:
        return self.mode in ("epic", "arena")

    @property
    def on_map(self) -> bool:
        return self.mode == "battlefield"

    @property
    def has_specials(self) -> bool:
        return self.mode != "arena"


class Side(Struct, frozen=True, omit_defaults=True):
    wounds: int
    shots: int
    conditions: frozenset[Condition] = frozenset()
    lost: tuple[int, ...] = ()
    """A walker's destroyed weapons."""

    def gaining(self, *conditions: Condition) -> "Side":
        return replace(self, conditions=self.conditions.union(conditions))

    def losing(self, *conditions: Condition) -> "Side":
        if self.conditions.isdisjoint(conditions):
            return self
        return replace(self, conditions=self.conditions.difference(conditions))


Sides = tuple[Side, Side]


class Position(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Everything that decides how the duel can go on from here."""

    sides: Sides
    turn: int
    """The seat whose turn it is."""
    phase: Phase
    acted: bool = False
    """A Skull has used its first action (F7)."""
    powers_used: tuple[int, ...] = ()
    fought: bool = False
    """A round of melee has been fought."""


class _DuelOrder(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Shoot(_DuelOrder, frozen=True):
    gun: int


class Cast(_DuelOrder, frozen=True):
    powers: tuple[int, ...]


class Move(_DuelOrder, frozen=True):
    action: Literal["charge", "receive", "hold"]


BARE = -1
"""The weapon index of a fighter who has no melee weapon, and of no gun."""


class Strike(_DuelOrder, frozen=True):
    """A secret choice for one round of melee."""

    attack: str = "plain"
    weapon: int = BARE
    gun: int = BARE
    fist: bool = False
    jump: bool = False
    """Try to jump out first; the plain attack is made only if that fails (A10)."""


class FightOn(_DuelOrder, frozen=True):
    """Make plain attacks unasked, until either fighter loses a wound."""

    on: bool = True


class Resign(_DuelOrder, frozen=True):
    pass


Choice = Shoot | Cast | Move | Strike
Order = Choice | FightOn | Resign


class Result(Struct, frozen=True):
    winner: int | None
    reason: Literal["slain", "both-slain", "resigned", "stalemate", "turn-limit"]

    @property
    def slain(self) -> list[int]:
        is_to_the_death = self.reason in ("slain", "both-slain")
        return [seat for seat in SEATS if is_to_the_death and seat != self.winner]


class Duel(Struct, frozen=True, tag="duel", omit_defaults=True):
    terms: Terms
    position: Position
    turns: int = 1
    """The number of the turn being played."""
    decision: int = 1
    picks: tuple[Strike | None, Strike | None] = (None, None)
    fighting_on: tuple[bool, bool] = (False, False)
    result: Result | None = None
    unasked: tuple[bool, bool] = (False, False)
    """Fighting on from an earlier round, with no order given in this one."""


def put(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)
