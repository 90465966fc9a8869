"""Who can fire what at whom: range, sight, and what moving does to a gun (C14, C15, R11)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.rts.battle import estimates
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import Shape, bounds, crosses, gap
from rules.rts.kit import Arm, Kit
from rules.rts.state import Body, Building, Model, Squad, Unit
from rules.rts.units import garrisons


class AimedShot(NamedTuple):
    """One gun, with what it is pointed at."""

    firer: Body
    origin: Shape
    """The firer, or the building that it is in."""
    kit: Kit
    arm: Arm
    mark: Body
    seen: bool
    close: bool
    snap: bool
    worth: float


def can_be_shot(unit: Unit) -> bool:
    return isinstance(unit, Building) or not (unit.foes or unit.inside is not None)


def longest_range(field: Field, unit: Unit) -> int:
    kits = set(field.kits(unit)) if isinstance(unit, Squad) else {field.kit(unit)}
    return max((arm.range for kit in kits for arm in kit.arms), default=0)


def blockers_between(field: Field, a: Shape, b: Shape, *ignored: object) -> list[Shape]:
    """Whatever might block sight between two circles."""
    left, right = min(a.x - a.radius, b.x - b.radius), max(a.x + a.radius, b.x + b.radius)
    top, bottom = min(a.y - a.radius, b.y - b.radius), max(a.y + a.radius, b.y + b.radius)
    return [
        each
        for each in field.sight_blockers
        if left - (reach := each.radius + each.half) < each.x < right + reach
        and top - reach < each.y < bottom + reach
        and all(each is not other for other in ignored)
    ]


def allows_charge(kit: Kit, arm: Arm) -> bool:
    return arm.weapon.type in ("Pistol", "Assault") or "Relentless" in kit.keywords


def aim(
    field: Field, unit: Unit, target: Unit, before_charge: bool = False, overwatch: bool = False
) -> list[AimedShot]:
    """Each model's best guns against the target, leaving out any that could not harm it."""
    shelter = field.building(unit.inside) if isinstance(unit, Squad) else None
    marks = bodies(target)
    blockers = blockers_between(field, bounds(bodies(unit)), bounds(marks), unit, target, shelter)
    volleys = []
    for firer in bodies(unit):
        kit = field.kit(unit, firer)
        arms = [arm for arm in kit.guns(firer.lost) if not before_charge or allows_charge(kit, arm)]
        is_mining = isinstance(firer, Model) and firer.share and not overwatch  # R15
        if arms and kit.profile.bs and not is_mining:
            origin = shelter or firer
            nearest, visible = _marks_for(origin, marks, blockers)
            shots = [
                shot
                for arm in arms
                if (mark := visible or (None if arm.attack.needs_sight else nearest))
                and (
                    shot := _shot(
                        field, unit, firer, origin, arm, target, mark, bool(visible), overwatch
                    )
                )
            ]
            volleys.append(_allowed(kit, firer, shots))
    if shelter:
        earlier = (s for s in garrisons.occupants(field, shelter) if s.fired_at and s is not unit)
        room = garrisons.fire_points(field, shelter, middle(target)) - sum(
            len(s.models) for s in earlier
        )
        volleys.sort(key=lambda shots: -sum(shot.worth for shot in shots))
        volleys = volleys[: max(0, room)]
    return [shot for shots in volleys for shot in shots]


def _marks_for(
    origin: Shape, marks: Sequence[Body], blockers: list[Shape]
) -> tuple[Body, Body | None]:
    """The nearest of the target's models, and the nearest that can be seen."""
    x, y = origin.x, origin.y
    by_distance = sorted(marks, key=lambda mark: (mark.x - x) ** 2 + (mark.y - y) ** 2)
    seen = (m for m in by_distance if not any(crosses(origin, m, each) for each in blockers))
    return by_distance[0], next(seen, None)


def _shot(
    field: Field,
    unit: Unit,
    firer: Body,
    origin: Shape,
    arm: Arm,
    target: Unit,
    mark: Body,
    seen: bool,
    overwatch: bool,
) -> AimedShot | None:
    kit, attack, distance = field.kit(unit, firer), arm.attack, gap(origin, mark)
    snap = overwatch or _must_snap(unit, firer, kit, arm)
    wall_of_flame = overwatch and attack.hits_automatically  # C19
    if not wall_of_flame and (distance > arm.range or (snap and _cannot_snap(arm))):
        return None
    if arm.weapon.type == "Ordnance" and "moved" in firer.marks and not kit.hull:
        return None
    if attack.witchfire and overwatch:
        return None
    close, crowd = 2 * distance <= arm.range, min(5, len(bodies(target)))
    worth = estimates.of_gun(arm, kit, field.kit(target, mark), close, snap, crowd)
    return AimedShot(firer, origin, kit, arm, mark, seen, close, snap, worth) if worth else None


def _must_snap(unit: Unit, firer: Body, kit: Kit, arm: Arm) -> bool:
    if isinstance(unit, Building):
        return False
    if "shaken" in firer.marks or "pinned" in unit.marks or "regrouped" in unit.marks:
        return True
    steady = kit.hull is not None or "Relentless" in kit.keywords
    return arm.weapon.type == "Heavy" and "moved" in firer.marks and not steady


def _cannot_snap(arm: Arm) -> bool:
    return bool(arm.attack.blast) or arm.attack.hits_automatically


def _allowed(kit: Kit, firer: Body, shots: list[AimedShot]) -> list[AimedShot]:
    """The best guns that one model may fire, with a moving vehicle's lesser ones snapped."""
    shots = sorted(shots, key=lambda shot: -shot.worth)[: estimates.guns_a_turn(kit)]
    if not kit.is_vehicle or "moved" not in firer.marks or "Heavy" in kit.keywords:
        return shots
    if "Fast" in kit.keywords:
        steady = 2 if "dashed" in firer.marks else len(shots)
    else:
        steady = 0 if "dashed" in firer.marks else 1
    snapped = [shot._replace(snap=True) for shot in shots[steady:] if not _cannot_snap(shot.arm)]
    return shots[:steady] + snapped


def in_reach(field: Field, unit: Unit, circles: dict[int, Shape] | None = None) -> list[Unit]:
    """The enemies that may be in range, nearest first. `circles` caches their bounds."""
    circles = {} if circles is None else circles
    shelter = field.building(unit.inside) if isinstance(unit, Squad) else None
    reach, own = longest_range(field, unit), bounds(bodies(shelter or unit))
    found = []
    for enemy in field.enemies(unit.seat) if reach else ():
        if enemy.id not in circles:
            circles[enemy.id] = bounds(bodies(enemy))
        if can_be_shot(enemy) and (distance := gap(own, circles[enemy.id])) <= reach:
            found.append((distance, enemy))
    return [enemy for _, enemy in sorted(found, key=lambda pair: pair[0])]
