"""What happened in a campaign, as public facts."""

from typing import Literal

from msgspec import Struct

from rules.combat.rolls import Roll
from rules.duel.events import Event as DuelEvent
from rules.duel.state import Terms


class Who(Struct, frozen=True, array_like=True):
    """A squad or building as it was called at the time."""

    seat: int
    label: str
    name: str


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: int | None
    """With teams, one seat of the team that won. `game.standings` gives them all."""
    reason: Literal["conquest", "concession", "points", "mines"]
    scores: tuple[int, ...] = ()
    """By seat."""


class _RtsEvent(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Seated(_RtsEvent, frozen=True):
    """Each seat's dice, with more where there was a tie (R1)."""

    dice: tuple[tuple[int, ...], ...]
    order: tuple[int, ...]


class TurnBegan(_RtsEvent, frozen=True):
    seat: int
    turn: int
    income: int


class RoundOrdered(_RtsEvent, frozen=True):
    """Under turns together, everyone has ended the round, and it starts to resolve (W2)."""

    round: int
    order: tuple[int, ...]
    dice: tuple[tuple[int, ...], ...]
    """In that order, with more where there was a tie."""


class TurnTaken(_RtsEvent, frozen=True):
    """Under turns together, what follows is the seat's moving, shooting and assault."""

    seat: int


Errand = Literal["building", "model", "miner", "age", "upgrade", "gift", "order"]
Impediment = Literal[
    "gone",
    "never-made",  # It was for a unit that another dropped order would have made
    "target-gone",
    "sheltered",  # Its target is in a building or a duel
    "points",
    "age",
    "site",
    "stunned",
    "changed",
]


class Dropped(_RtsEvent, frozen=True):
    """An order that had become impossible when its turn came (W4)."""

    seat: int
    errand: Errand
    impediment: Impediment
    who: Who | None = None
    """The unit that was given it."""
    name: str = ""
    """Of what it would have bought."""
    number: int = 1
    points: int = 0
    """What it would have cost, which stays in the pool."""


class Spent(_RtsEvent, frozen=True):
    seat: int
    on: Literal["building", "model", "miner", "age", "upgrade", "lost-mining"]
    name: str
    points: int


class PointsPassed(_RtsEvent, frozen=True):
    """From one pool to an ally's: by order (T4), or as its owner left the game (T5)."""

    seat: int
    to: int
    points: int


Reason = Literal[
    "terrain",
    "run",
    "thrust",
    "charge",
    "scatter",
    "psychic",
    "deny",
    "morale",
    "pinning",
    "regroup",
    "fall-back",
    "fear",
    "counter-attack",
    "instability",
    "sweep",
    "consolidate",
    "hit-and-run",
    "withdraw",
    "reanimate",
    "damage",
    "explosion",
    "overheat",
    "wall-of-flame",
]


class Rolled(_RtsEvent, frozen=True):
    """Any dice that are not part of an attack."""

    who: Who
    reason: Reason
    dice: tuple[int, ...]
    result: int = 0
    """What they came to: inches, hits, wounds or a total."""
    needed: int = 0
    """For a Leadership test the most that passes; otherwise the least."""
    passed: bool | None = None


class Attacked(_RtsEvent, frozen=True):
    who: Who
    target: Who
    weapon: str
    rolls: tuple[Roll, ...]
    wounds: int = 0
    slain: int = 0
    melee: bool = False


What = Literal[
    "finished",
    "destroyed",
    "fled",
    "overrun",
    "arrived",
    "garrisoned",
    "merged",
    "shaken",
    "stunned",
    "weapon",
    "immobilised",
    "wrecked",
    "explodes",
    "perils",
    "forced",
    "challenged",
    "refused",
    "accepted",
    "won-duel",
    "backed-off",
    "intercepted",
    "withdrew",
]


class UnitChanged(_RtsEvent, frozen=True, tag="Befell"):
    who: Who
    what: What
    detail: str = ""


Cause = Literal[
    "shooting",
    "melee",
    "duel",
    "explosion",
    "collapse",
    "overheat",
    "perils",
    "instability",
    "fled",
    "overrun",
    "defeat",
]
Rank = Literal["model", "character", "building"]


class Lost(_RtsEvent, frozen=True):
    """Models of one kind, or a building, left the map. `who` bears their own name."""

    who: Who
    cause: Cause
    by: Who | None = None
    number: int = 1
    rank: Rank = "model"
    points: int = 0
    """Of them all."""


class Detached(_RtsEvent, frozen=True):
    """Some models left the squad labelled `parent`, and are now `who`."""

    who: Who
    parent: str
    number: int


Attempt = Literal["charge", "challenge", "shoot", "join", "garrison", "leave"]
Obstacle = Literal[
    "far",
    "short",
    "blocked",
    "fresh",
    "pinned",
    "regrouped",
    "ran",
    "fired",
    "mined",
    "engaged",
    "fleeing",
    "inside",
    "immobile",
    "duel",
    "no-duel",
    "no-shot",
    "target-engaged",
    "too-many",
    "gone",
]


class Hindered(_RtsEvent, frozen=True):
    """A squad did not do as it was ordered."""

    who: Who
    attempt: Attempt
    obstacle: Obstacle
    target: Who | None = None


class Duelled(_RtsEvent, frozen=True):
    """One round of a duel (H8)."""

    terms: Terms
    seats: tuple[int, int]
    """The campaign seats of the duel's seats 0 and 1."""
    events: tuple[DuelEvent, ...]


class MineScored(_RtsEvent, frozen=True):
    """A side held a contested mine as a round ended (K3)."""

    mine: str
    seats: tuple[int, ...]
    score: int
    """With this one counted."""


class Defeated(_RtsEvent, frozen=True):
    seat: int
    conceded: bool = False


class Concluded(_RtsEvent, frozen=True):
    outcome: Outcome


Event = (
    Seated
    | TurnBegan
    | RoundOrdered
    | TurnTaken
    | Dropped
    | Spent
    | PointsPassed
    | Rolled
    | Attacked
    | UnitChanged
    | Lost
    | Detached
    | Hindered
    | Duelled
    | MineScored
    | Defeated
    | Concluded
)

Befell = UnitChanged  # Its earlier name, which programs may still import.
