"""What a turn cost, worked out from the worlds before and after it."""

from typing import Literal, NamedTuple

from rules.rts.field import bodies, middle
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.state import Squad, Trail, Unit, World

_UNDER_FIRE = 4 * INCH


class Loss(NamedTuple):
    unit: Unit
    """As it was last seen."""
    kind: Literal["slain", "hurt"]
    number: int
    """Models or a building if slain; otherwise wounds or hull points."""


def new_trails(before: World, after: World) -> list[Trail]:
    """A turn that stopped for a duel still has the trails of its first part."""
    known = len(before.trails)
    return after.trails[known:] if after.trails[:known] == before.trails else after.trails


def losses_between(before: World, after: World) -> list[Loss]:
    """A squad also shrinks by splitting, and vanishes by merging.

    So each side's count of losses is shared among its shrunken squads, the embattled first.
    """
    now: dict[int, Unit] = {unit.id: unit for unit in _units(after)}
    owed = [new.losses - old.losses for old, new in zip(before.players, after.players, strict=True)]
    trails, found = new_trails(before, after), []
    for old in sorted(_units(before), key=lambda u: not _is_embattled(u, now.get(u.id), trails)):
        new = now.get(old.id)
        fewer = len(bodies(old)) - (len(bodies(new)) if new else 0)
        if (slain := min(fewer, owed[old.seat])) > 0:
            owed[old.seat] -= slain
            found.append(Loss(new or old, "slain", slain))
        elif new and not fewer and (wounds := _wounds(old) - _wounds(new)) > 0:
            found.append(Loss(new, "hurt", wounds))
    return found


def _units(world: World) -> list[Unit]:
    return [*world.buildings, *world.squads]


def _wounds(unit: Unit) -> int:
    return sum(body.wounds for body in bodies(unit))


def _is_embattled(old: Unit, new: Unit | None, trails: list[Trail]) -> bool:
    if any(not isinstance(unit, Squad) or unit.foes or unit.fleeing for unit in (old, new or old)):
        return True
    places = middle(old), middle(new or old)
    ends = [Shape(*trail.end) for trail in trails if trail.kind != "move"]
    return any(gap(place, end) <= _UNDER_FIRE for place in places for end in ends)
