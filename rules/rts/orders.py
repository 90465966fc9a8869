"""What a player can order in a campaign. Squads, buildings and mines are named by id."""

from typing import Literal

from msgspec import Struct

from rules.duel.state import FightOn, Strike
from rules.rts.codex import BuildingKey


class _Order(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Hold(_Order, frozen=True):
    """Stay, and fire at the best target in range."""


class GoTo(_Order, frozen=True):
    x: int
    y: int


class Assail(_Order, frozen=True):
    target: int
    charge: bool | None = None
    """None leaves it to the squad, which charges if its blows would do more than its guns."""


class Challenge(_Order, frozen=True):
    """Charge the squad, and call its duellist out (H5)."""

    target: int


class Work(_Order, frozen=True):
    mine: int


class Enter(_Order, frozen=True):
    building: int


class Join(_Order, frozen=True):
    squad: int


Task = Hold | GoTo | Assail | Challenge | Work | Enter | Join
"""A standing order: it lasts until it is done or replaced."""


def as_attack(task: Task) -> Assail | None:
    """Until it is issued, a challenge is an attack that insists on charging."""
    if isinstance(task, Challenge):
        return Assail(task.target, True)
    return task if isinstance(task, Assail) else None


class Assign(_Order, frozen=True):
    """A squad's task. For a building, `Assail` aims its guns and `Hold` frees them."""

    unit: int
    task: Task


class Split(_Order, frozen=True):
    squad: int
    models: int
    """How many leave. With 0, the characters who had joined it do."""


class Construct(_Order, frozen=True):
    kind: BuildingKey
    x: int
    y: int


class Train(_Order, frozen=True):
    building: int
    unit: str
    count: int = 1
    mining: bool = False


class Repeat(_Order, frozen=True):
    """Has a building train this unit at the end of every turn's spending. "" stops it."""

    building: int
    unit: str = ""
    mining: bool = False


class Rally(_Order, frozen=True):
    """The task that a building's new models are given."""

    building: int
    task: GoTo | Work | Join | None = None


class Research(_Order, frozen=True):
    age: Literal[2, 3, 4]


class Equip(_Order, frozen=True):
    squad: int
    unit: str
    upgrade: str


Planned = Assign | Split | Construct | Train | Repeat | Rally | Research | Equip
"""These roll no dice, stay private, and can be undone until the turn is ended."""


class Undo(_Order, frozen=True):
    pass


class EndTurn(_Order, frozen=True):
    first: tuple[Planned, ...] = ()
    """Orders to carry out before it, all or none."""


class PlaceMine(_Order, frozen=True):
    x: int
    y: int


class Concede(_Order, frozen=True):
    pass


class Answer(_Order, frozen=True):
    """To the challenge that has stopped the turn (H6)."""

    accept: bool


class Resolve(_Order, frozen=True):
    """A private answer to all later challenges. With None, the player is asked each time."""

    answer: bool | None


class Fight(_Order, frozen=True):
    """A secret choice in the duel. `FightOn` may also be given between its rounds."""

    order: Strike | FightOn


Order = Planned | Undo | EndTurn | PlaceMine | Concede | Answer | Resolve | Fight
