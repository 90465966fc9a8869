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


Task = Hold | GoTo | AttackTarget | Challenge | Work | Enter | Join
"""A standing order: it lasts until it is done or replaced."""


def as_attack(task: Task) -> AttackTarget | None:
    """Until it is issued, a challenge is an attack that insists on charging."""
    if isinstance(task, Challenge):
        return AttackTarget(task.target, True)
    return task if isinstance(task, AttackTarget) else None


class Assign(_RtsOrder, frozen=True):
    """A squad's task. For a building, `AttackTarget` aims its guns and `Hold` frees them."""

    unit: int
    task: Task


class HoldFire(_RtsOrder, frozen=True):
    """Silences a building's guns until it is assigned a task again."""

    building: int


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
