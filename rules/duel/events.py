"""What happened in a duel, as public facts. Secret choices appear only once revealed."""

from typing import Literal

from msgspec import Struct

from rules.combat.checks import VehicleDamage
from rules.combat.rolls import Roll
from rules.duel.changes import Read
from rules.duel.recipes import Family
from rules.duel.state import Choice, Phase, Position, Result, Strike


class _DuelEvent(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Opened(_DuelEvent, frozen=True):
    """Each pair shows both dice as they lay after a roll or a re-roll (A2)."""

    rolls: tuple[tuple[int, int], ...]
    first: int


class Moved(_DuelEvent, frozen=True):
    seat: int
    action: Literal["charge", "receive", "hold", "stunned"]


class JumpTried(_DuelEvent, frozen=True):
    seat: int
    roll: Roll


class ReadOutcome(Struct, frozen=True, omit_defaults=True):
    families: tuple[Family, Family]
    winner: int | None = None
    """None if the families are the same."""
    gave: Read | None = None


class RoundBegan(_DuelEvent, frozen=True):
    turn: int
    holder: int
    phase: Phase
    strikes: tuple[Strike, Strike]
    read: ReadOutcome | None = None


class Tested(_DuelEvent, frozen=True):
    """A Leadership or psychic test (C9, C10)."""

    seat: int
    name: str
    leadership: int
    dice: tuple[int, int]
    passed: bool
    perils: bool = False


class RolledOff(_DuelEvent, frozen=True):
    name: str
    dice: tuple[tuple[int, ...], tuple[int, ...]]
    bonuses: tuple[int, int]

    @property
    def totals(self) -> tuple[int, int]:
        return sum(self.dice[0]) + self.bonuses[0], sum(self.dice[1]) + self.bonuses[1]


class Struck(_DuelEvent, frozen=True):
    """One volley of blows or shots."""

    seat: int
    target: int
    weapon: str
    rolls: tuple[Roll, ...]
    wounds: int
    melee: bool = False
    winded: bool = False
    burnt_out: bool = False
    free: bool = False
    """The free wound for winning the read, for which no dice are rolled."""


class Damaged(_DuelEvent, frozen=True):
    """A roll on the vehicle damage table (C11)."""

    seat: int
    die: int
    bonus: int
    result: VehicleDamage
    weapon: str = ""


class StunTested(_DuelEvent, frozen=True):
    seat: int
    roll: Roll


Chosen = tuple[Choice | None, Choice | None]


class Settled(_DuelEvent, frozen=True):
    """Where one step left the duel, for looking back on it without playing it again."""

    turn: int
    choices: Chosen
    position: Position


class Ended(_DuelEvent, frozen=True):
    result: Result


Event = (
    Opened
    | Moved
    | JumpTried
    | RoundBegan
    | Tested
    | RolledOff
    | Struck
    | Damaged
    | StunTested
    | Settled
    | Ended
)
