"""Charges and overwatch (C19)."""

from rules.rts import aiming, gunfire, morale
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, gap_between
from rules.rts.paths import Route, beside
from rules.rts.state import Squad, Unit

LONGEST_CHARGE = 12
SUPPORT_RANGE = 6 * INCH


def charge(field: Field, squad: Squad, target: Unit) -> bool:
    """Whether it connected."""
    if not _has_a_way(Route(field, squad, beside(bodies(target)))):
        return False
    if isinstance(target, Squad):
        _overwatch(field, target, squad)
    if not (field.alive(squad) and field.alive(target)) or "pinned" in squad.marks:
        return False
    route = Route(field, squad, beside(bodies(target)))
    needed = (route.shortest() + 1) // 2
    rough = route.crosses_rough(needed, tolerance=0)
    tries = 2 if field.all_have(squad, "Fleet") else 1
    for _ in range(tries):
        dice = field.roll(3 if rough else 2)
        inches = sum(sorted(dice)[:2])
        field.tell_roll(squad, "charge", dice, inches, needed, inches >= needed)
        if inches >= needed:
            squad.charged_at = target.id
            route.advance(inches, "headlong", "charge")
            field.mark(squad, "charged")
            if rough:
                field.mark(squad, "stumbled")
            if isinstance(target, Squad) and not field.kit(target).is_vehicle:
                _lock(field, squad, target)
            return True
    return False


def _has_a_way(route: Route) -> bool:
    return route.is_open and route.shortest() <= 2 * LONGEST_CHARGE


def _overwatch(field: Field, target: Squad, charger: Squad) -> None:
    supporters = [
        other
        for other in field.squads(target.seat)
        if other is not target and field.any_has(other, "Supporting Fire")
        if other.inside is None and gap_between(other.models, target.models) <= SUPPORT_RANGE
    ]
    for squad in (target, *supporters):
        if not (field.alive(squad) and field.alive(charger)):
            continue
        unable = field.kit(squad).is_vehicle or field.any_has(squad, "Slow and Purposeful")
        if not (unable or squad.foes or squad.fleeing or "overwatched" in squad.marks):
            if shots := aiming.aim(field, squad, charger, overwatch=True):
                field.mark(squad, "overwatched")
                gunfire.fire(field, squad, charger, shots, overwatch=True)


def _lock(field: Field, squad: Squad, target: Squad) -> None:
    if not target.foes and field.any_has(target, "Counter-attack"):
        if morale.test(field, target, "counter-attack", morale.leadership(field, target)):
            field.mark(target, "countered")
    squad.foes.append(target.id)
    target.foes.append(squad.id)
