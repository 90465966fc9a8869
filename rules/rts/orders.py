"""What a player can order in a campaign. Squads, buildings and mines are named by id."""

from typing import Literal

from msgspec import Struct

from rules.duel.state import FightOn, Strike
from rules.rts.codex import BuildingKey


class _RtsOrder(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Hold(_RtsOrder, frozen=True):
    """Stay, and fire at the best target in range."""


class GoTo(_RtsOrder, frozen=True):
    x: int
    y: int


class AttackTarget(_RtsOrder, frozen=True, tag="assail"):
    target: int
    charge: bool | None = None
    """None leaves it to the squad, which charges if its blows would do more than its guns."""


class Challenge(_RtsOrder, frozen=True):
    """Charge the squad, and call its duellist out (H5)."""

    target: int


class Work(_RtsOrder, frozen=True):
    mine: int


class Enter(_RtsOrder, frozen=True):
    building: int


class Join(_RtsOrder, frozen=True):
    squad: int


class KeepDistance(_RtsOrder, frozen=True):
    """Shoot, and back away from whatever could charge (O1)."""

    target: int | None = None
    """To follow and keep in range. With None, the squad moves only to back away."""


class GuardPlace(_RtsOrder, frozen=True):
    """Stay near it, and attack the enemies that come near it (O2)."""

    x: int
    y: int


class GuardFriend(_RtsOrder, frozen=True):
    """The same for a squad or building, one's own or an ally's, wherever it goes."""

    unit: int


class FallBack(_RtsOrder, frozen=True):
    """Run for the nearest Home base (O4)."""


Guard = GuardPlace | GuardFriend
Task = (
    Hold | GoTo | AttackTarget | Challenge | Work | Enter | Join | KeepDistance | Guard | FallBack
)
"""A standing order: it lasts until it is done or replaced."""


def as_attack(task: Task) -> AttackTarget | None:
    """A challenge insists on charging, until it is issued. Keeping one's distance forbids it."""
    if isinstance(task, Challenge):
        return AttackTarget(task.target, True)
    if isinstance(task, KeepDistance) and task.target is not None:
        return AttackTarget(task.target, False)
    return task if isinstance(task, AttackTarget) else None


class Assign(_RtsOrder, frozen=True):
    """A squad's task. For a building, `AttackTarget` aims its guns and `Hold` frees them."""

    unit: int
    task: Task


class HoldFire(_RtsOrder, frozen=True):
    """Silences a building's guns until it is assigned a task again."""

    building: int


class FallBackWhenHurt(_RtsOrder, frozen=True):
    """It stands beside the squad's task, whatever that is (O3)."""

    squad: int
    percent: int = 50
    """Of its wounds that it must have lost: 25, 50 or 75. With 0, it never falls back."""


class Garrison(_RtsOrder, frozen=True):
    """As `Enter`, but it says whether the sergeant is among those who go in."""

    squad: int
    building: int
    sergeant: bool


class Split(_RtsOrder, frozen=True):
    squad: int
    models: int
    """How many leave. With 0, the characters who had joined it do."""


class Construct(_RtsOrder, frozen=True):
    kind: BuildingKey
    x: int
    y: int


class Train(_RtsOrder, frozen=True):
    building: int
    unit: str
    count: int = 1
    mining: bool = False


class Repeat(_RtsOrder, frozen=True):
    """Has a building train this unit at the end of every turn's spending. "" stops it."""

    building: int
    unit: str = ""
    mining: bool = False


class Rally(_RtsOrder, frozen=True):
    """The task that a building's new models are given."""

    building: int
    task: GoTo | Work | Join | None = None


class Research(_RtsOrder, frozen=True):
    age: Literal[2, 3, 4]


class Equip(_RtsOrder, frozen=True):
    squad: int
    unit: str
    upgrade: str


class PassPoints(_RtsOrder, frozen=True):
    """From the pool to that of the ally in seat `to` (T4)."""

    to: int
    points: int


Planned = (
    Assign
    | HoldFire
    | FallBackWhenHurt
    | Garrison
    | Split
    | Construct
    | Train
    | Repeat
    | Rally
    | Research
    | Equip
    | PassPoints
)
"""These roll no dice, stay private, and can be undone until the turn is ended."""


class Undo(_RtsOrder, frozen=True):
    pass


class EndTurn(_RtsOrder, frozen=True):
    first: tuple[Planned, ...] = ()
    """Orders to carry out before it, all or none."""


class Reopen(_RtsOrder, frozen=True):
    """Takes back the ending of a turn that has not been played yet. Its orders stay."""


class PlaceMine(_RtsOrder, frozen=True):
    x: int
    y: int


class Concede(_RtsOrder, frozen=True):
    pass


class Answer(_RtsOrder, frozen=True):
    """To the challenge that has stopped the turn (H6)."""

    accept: bool


class StandingAnswer(_RtsOrder, frozen=True, tag="resolve"):
    """A private answer to all later challenges. With None, the player is asked each time."""

    answer: bool | None


class Fight(_RtsOrder, frozen=True):
    """A secret choice in the duel. `FightOn` may also be given between its rounds."""

    order: Strike | FightOn


Order = Planned | Undo | EndTurn | Reopen | PlaceMine | Concede | Answer | StandingAnswer | Fight

# Earlier names, which programs may still import.
Assail = AttackTarget
Resolve = StandingAnswer
