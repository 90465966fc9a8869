"""Guarding a place or a friend: where the post is, and who has come too near it (O2)."""

from rules.rts.battle import estimates, melee_profile
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, Shape, gap_between
from rules.rts.orders import GuardFriend, GuardPlace
from rules.rts.state import Squad
from rules.rts.units.paths import Goal, beside

AT_POST = 6 * INCH
WATCHED = 12 * INCH
_ELBOW_ROOM = 3 * INCH
"""A guard that pressed any closer would stand in its friend's way."""


def post(field: Field, squad: Squad) -> list[Shape]:
    """Nothing unless it is on guard. A friend in a garrison is guarded by way of its building."""
    match squad.task:
        case GuardPlace(x, y):
            return [Shape(x, y)]
        case GuardFriend(unit) if friend := field.units.get(unit):
            shelter = field.building(friend.inside) if isinstance(friend, Squad) else None
            return list(bodies(shelter or friend))
    return []


def intruder(field: Field, squad: Squad) -> Squad | None:
    """The enemy squad nearest the post, of those close to it that the guard could harm."""
    shapes = post(field, squad)
    if not shapes:
        return None
    enemies = (enemy for enemy in field.enemies(squad.seat) if isinstance(enemy, Squad))
    distances = ((gap_between(shapes, enemy.models), enemy) for enemy in enemies)
    near = [(distance, enemy) for distance, enemy in distances if distance <= WATCHED]
    # What it has shot at comes first, as that is all that it may charge (C19).
    near.sort(key=lambda pair: (pair[1].id != squad.fired_at, pair[0]))
    return next((enemy for _, enemy in near if _can_harm(field, squad, enemy)), None)


def way_back(field: Field, squad: Squad) -> Goal | None:
    """None once half of its models are at the post."""
    shapes = post(field, squad)
    there = sum(gap_between([model], shapes) <= AT_POST for model in squad.models)
    return beside(shapes, _ELBOW_ROOM) if shapes and 2 * there < len(squad.models) else None


def _can_harm(field: Field, squad: Squad, enemy: Squad) -> bool:
    victim = field.kit(enemy)
    return any(
        estimates.of_shooting(kit, victim)
        or (not kit.is_vehicle and melee_profile.expected(kit, victim))
        for kit in field.kits(squad)
    )
