"""Charges and overwatch (C19)."""

from functools import cache
from itertools import product

from rules.combat.chances import FACES
from rules.rts.battle import aiming, gun_rolls, morale
from rules.rts.events import Obstacle
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, gap_between
from rules.rts.state import Squad, Unit
from rules.rts.units.paths import Route, beside

LONGEST_CHARGE = 12
SUPPORT_RANGE = 6 * INCH


def charge(field: Field, squad: Squad, target: Unit) -> Obstacle | None:
    """What stopped it, if it did not connect."""
    if not _has_a_way(Route(field, squad, beside(bodies(target)))):
        return "blocked"
    if isinstance(target, Squad):
        _overwatch(field, target, squad)
    if not (field.alive(squad) and field.alive(target)):
        return "gone"
    if "pinned" in squad.marks:
        return "pinned"
    route = Route(field, squad, beside(bodies(target)))
    needed, rough, tries = _terms(field, squad, route)
    for _ in range(tries):
        dice = field.roll(2 + rough)
        inches = _inches(dice)
        field.tell_roll(squad, "charge", dice, inches, needed, inches >= needed)
        if inches >= needed:
            squad.charged_at = target.id
            route.advance(inches, "headlong", "charge")
            field.mark(squad, "charged")
            if rough:
                field.mark(squad, "stumbled")
            if isinstance(target, Squad) and not field.kit(target).is_vehicle:
                _lock(field, squad, target)
            return None
    return "short"


def chance(field: Field, squad: Squad, target: Unit) -> float:
    """That a charge from here would connect, if overwatch did not stop it."""
    route = Route(field, squad, beside(bodies(target)))
    if not _has_a_way(route):
        return 0
    needed, rough, tries = _terms(field, squad, route)
    return 1 - _chance_of_falling_short(needed, rough) ** tries


def _terms(field: Field, squad: Squad, route: Route) -> tuple[int, bool, int]:
    """The inches needed, whether they are through difficult terrain, and how many tries."""
    needed = (route.shortest() + 1) // 2
    return needed, route.crosses_rough(needed, tolerance=0), 1 + field.all_have(squad, "Fleet")


def _inches(dice: tuple[int, ...]) -> int:
    return sum(sorted(dice)[:2])


@cache
def _chance_of_falling_short(needed: int, rough: bool) -> float:
    throws = list(product(FACES, repeat=2 + rough))
    return sum(_inches(dice) < needed for dice in throws) / len(throws)


def _has_a_way(route: Route) -> bool:
    return route.is_open and route.shortest() <= 2 * LONGEST_CHARGE


def watchers(field: Field, target: Squad) -> list[Squad]:
    """The squads that may fire overwatch if this one is charged."""
    supporters = [
        other
        for other in field.friendly_squads(target.seat)
        if other is not target and field.any_has(other, "Supporting Fire")
        if other.inside is None and gap_between(other.models, target.models) <= SUPPORT_RANGE
    ]
    return [squad for squad in (target, *supporters) if _can_watch(field, squad)]


def _can_watch(field: Field, squad: Squad) -> bool:
    unable = field.kit(squad).is_vehicle or field.any_has(squad, "Slow and Purposeful")
    return not (unable or squad.foes or squad.fleeing or "overwatched" in squad.marks)


def _overwatch(field: Field, target: Squad, charger: Squad) -> None:
    for squad in watchers(field, target):
        if field.alive(squad) and field.alive(charger):
            if shots := aiming.aim(field, squad, charger, overwatch=True):
                field.mark(squad, "overwatched")
                gun_rolls.fire(field, squad, charger, shots, overwatch=True)


def _lock(field: Field, squad: Squad, target: Squad) -> None:
    if not target.foes and field.any_has(target, "Counter-attack"):
        if morale.test(field, target, "counter-attack", morale.leadership(field, target)):
            field.mark(target, "countered")
    squad.foes.append(target.id)
    target.foes.append(squad.id)
