"""The worst that one enemy can do to one unit in a turn, by the rules' movement, range and sight.

It stands and shoots, moves and shoots, or moves and charges, with the best dice for its move.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import NamedTuple

from rules.rts import lattice
from rules.rts.battle import aiming, charges, estimates, melee_profile, movement, wounding
from rules.rts.battle.aiming import AimedShot
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, Shape, bounds, closest, crosses, gap, gap_between
from rules.rts.lattice import Cells
from rules.rts.state import Building, Model, Squad, Unit
from rules.rts.units import garrisons
from rules.rts.units.paths import Route, beside

_LONGEST_RUN = 6


class Threat(NamedTuple):
    enemy: int
    """The id of a squad or building."""
    shoots: bool
    charge: float
    """The chance that its charge would connect; 0 if it cannot charge."""
    in_melee: bool
    """It is locked with the unit already."""
    wounds: float
    """Or hull points: the mean, if it makes its best attack and nothing strikes it first."""


def threat_from(field: Field, enemy: Unit, target: Unit) -> Threat | None:
    """Moves the enemy about and puts it back, so the field must be the caller's own."""
    if isinstance(enemy, Squad) and enemy.foes:
        if target.id not in enemy.foes:
            return None
        return _capped(Threat(enemy.id, False, 0, True, _blows(field, enemy, target)), target)
    shots = _shots(field, enemy, target)
    shoots, wounds, chance = bool(shots), _fire(field, enemy, target, shots), 0.0
    if isinstance(enemy, Squad) and not all(model.share for model in enemy.models):
        if _may_charge(field, enemy, target):
            chance, harm = _charge(field, enemy, target)
            wounds = max(wounds, harm)
        if _may_shoot_better(field, enemy, target, shots):
            moved = _fire_after_moving(field, enemy, target, shoots)
            shoots, wounds = shoots or moved is not None, max(wounds, moved or 0)
    if not (shoots or chance):
        return None
    return _capped(Threat(enemy.id, shoots, chance, False, wounds), target)


def reach_of(field: Field, enemy: Unit) -> int:
    """Nothing farther off than this can be attacked by it."""
    guns = aiming.longest_range(field, enemy)
    if isinstance(enemy, Building):
        return guns
    shelter = field.building(enemy.inside)
    door = 2 * shelter.half + garrisons.DOOR if shelter else 0
    attack = max(guns + _run(field, enemy) * INCH, charges.LONGEST_CHARGE * INCH)
    return door + _speed(field, enemy) * INCH + attack


def _speed(field: Field, squad: Squad) -> int:
    if "pinned" in squad.marks:
        return 0
    if "regrouped" in squad.marks:
        return movement.REGROUP_MOVE
    return min(kit.speed for kit in field.kits(squad))


def _run(field: Field, squad: Squad) -> int:
    """The inches that it can run and still shoot."""
    is_free = squad.marks.keys().isdisjoint(("pinned", "regrouped"))
    return _LONGEST_RUN if is_free and field.all_have(squad, "Battle Focus") else 0


def _capped(threat: Threat, target: Unit) -> Threat:
    return threat._replace(wounds=min(threat.wounds, sum(body.wounds for body in bodies(target))))


def _gap_after_moving(field: Field, squad: Squad, target: Unit) -> int:
    """The least that it could be."""
    shelter = field.building(squad.inside)
    door = garrisons.DOOR + INCH if shelter else 0
    return (
        gap_between(bodies(shelter or squad), bodies(target)) - door - _speed(field, squad) * INCH
    )


def _may_charge(field: Field, squad: Squad, target: Unit) -> bool:
    barred = not squad.marks.keys().isdisjoint(("pinned", "regrouped"))
    if barred or field.kit(squad).is_vehicle or any(model.share for model in squad.models):
        return False
    in_reach = _gap_after_moving(field, squad, target) <= charges.LONGEST_CHARGE * INCH
    return in_reach and not all(map(_is_stuck, squad.models))


def _is_stuck(model: Model) -> bool:
    return "immobilised" in model.marks or "stunned" in model.marks


def _charge(field: Field, squad: Squad, target: Unit) -> tuple[float, float]:
    """Its chance, and the mean wounds with the shots that may go before it."""
    with _put_back(field, squad):
        if not _leave_shelter(field, squad, target):
            return 0, 0
        Route(field, squad, beside(bodies(target))).advance(_speed(field, squad), "headlong")
        chance = charges.chance(field, squad, target)
        fire = _fire(field, squad, target, _shots(field, squad, target, charging=True))
        return chance, fire + chance * _blows(field, squad, target, charged=True)


def _may_shoot_better(field: Field, squad: Squad, target: Unit, shots: list[AimedShot]) -> bool:
    """Moving is the costly thing to try, so it is skipped where it could change nothing."""
    if not (aiming.can_be_shot(target) and _speed(field, squad)):
        return False
    nearest = _gap_after_moving(field, squad, target)
    firing = {(id(shot.firer), shot.arm): shot for shot in shots}
    for model in squad.models:
        for arm in field.kit(squad, model).guns(model.lost):
            shot = firing.get((id(model), arm))
            if shot is None and nearest <= arm.range + _run(field, squad) * INCH:
                return True
            if shot and not shot.close and 2 * nearest <= arm.range:
                if arm.weapon.type == "Rapid Fire" or arm.attack.melta:
                    return True
    return False


@contextmanager
def _put_back(field: Field, squad: Squad) -> Iterator[None]:
    """Undoes a trial move, which is much cheaper than copying the world for each."""
    models = [(model, model.x, model.y, model.facing, dict(model.marks)) for model in squad.models]
    crowd, inside = field.crowd, squad.inside
    yield
    field.crowd, squad.inside = crowd, inside
    for model, x, y, facing, marks in models:
        model.x, model.y, model.facing, model.marks = x, y, facing, marks


def _leave_shelter(field: Field, squad: Squad, target: Unit) -> bool:
    shelter = field.building(squad.inside)
    return shelter is None or garrisons.leave(field, squad, shelter, middle(target))


def _fire_after_moving(field: Field, squad: Squad, target: Unit, has_shot: bool) -> float | None:
    """None if no move gives it a shot."""
    speed, run = _speed(field, squad), _run(field, squad)
    is_vehicle, moves = field.kit(squad).is_vehicle, [speed]
    if is_vehicle and speed > movement.COMBAT_SPEED:
        moves.insert(0, movement.COMBAT_SPEED)  # Any faster spoils its aim.
    if run:
        moves.append(speed + run)
    for inches in moves[:1] if has_shot else moves:
        with _put_back(field, squad):
            if not _leave_shelter(field, squad, target):
                return None
            _take_firing_places(field, squad, target, inches)
            for model in squad.models if is_vehicle and inches > movement.COMBAT_SPEED else ():
                field.mark(squad, "dashed", model)
            shots = _shots(field, squad, target)
            if shots := [s for s in shots if inches <= speed or s.arm.weapon.type != "Heavy"]:
                return _fire(field, squad, target, shots)
    return None


def _take_firing_places(field: Field, squad: Squad, target: Unit, inches: int) -> None:
    """Each model goes as near as it can with a clear view. Its own side makes way for it."""
    marks, guns = bodies(target), aiming.longest_range(field, squad)
    ground = lattice.BOARD & ~field.solid
    passable = lattice.BOARD if field.all_have(squad, "Flies") else ground
    around = bounds(squad.models)
    around.radius += inches * INCH
    blockers = aiming.blockers_between(field, around, bounds(marks), target)
    for model in squad.models:
        mark = closest(marks, model)
        if _is_stuck(model) or gap(model, mark) > guns + inches * INCH:
            continue
        spots = _places(lattice.anchor(model), lattice.size_of(model), inches, passable, ground)
        spots = sorted(spots, key=partial(gap, mark))
        clear = (at for at in spots if gap(at, mark) <= guns and _sees(at, marks, blockers))
        if spot := next(clear, spots[0] if spots else None):
            model.x, model.y = spot.x, spot.y
            field.mark(squad, "moved", model)


def _sees(spot: Shape, marks: Sequence[Shape], blockers: Sequence[Shape]) -> bool:
    return any(not any(crosses(spot, mark, blocker) for blocker in blockers) for mark in marks)


@lru_cache(maxsize=256)
def _places(start: Cells, size: int, inches: int, passable: Cells, ground: Cells) -> list[Shape]:
    """The rim of a model's move. Whatever can be seen from within is nearly always seen from it."""
    layers = lattice.flood(start, lattice.fitting(passable, size), 2 * inches)
    rim = layers[-1] & ~layers[max(0, len(layers) - 3)] & lattice.fitting(ground, size)
    return [Shape(x, y, size * INCH // 2) for x, y in lattice.centres(rim, size)]


def _shots(field: Field, enemy: Unit, target: Unit, charging: bool = False) -> list[AimedShot]:
    return aiming.aim(field, enemy, target, charging) if aiming.can_be_shot(target) else []


def _fire(field: Field, enemy: Unit, target: Unit, shots: list[AimedShot]) -> float:
    """Unlike a shot's own `worth`, this allows for cover and for the armour that faces it."""
    total, each = 0.0, {}
    for shot in shots:
        alike = shot.arm, shot.kit, shot.close, shot.snap, id(shot.mark)
        if alike not in each:
            each[alike] = _of_shot(field, enemy, target, shot)
        total += each[alike]
    return total


def _of_shot(field: Field, enemy: Unit, target: Unit, shot: AimedShot) -> float:
    arm, victim = shot.arm, field.kit(target, shot.mark)
    strength, ordnance = estimates.strength_of(arm, shot.kit), arm.weapon.type == "Ordnance"
    hit = wounding.Hit("", arm.attack, strength, shot.origin, shot.close, ordnance)
    skill = 1 if shot.snap else shot.kit.profile.bs
    hits = estimates.hits_per_shot(arm, skill, victim, len(bodies(target)))
    cover = wounding.cover_for(field, hit, enemy, target, shot.mark)
    armour = wounding.armour_facing(hit, victim, shot.mark) if victim.hull else None
    harm = estimates.harm_per_hit(hit, victim, cover, armour)
    return estimates.shots_of(arm, shot.close) * hits * harm


def _blows(field: Field, squad: Squad, target: Unit, charged: bool = False) -> float:
    victim, footing, total = field.kit(target), melee_profile.Footing(charged, True), 0.0
    for kit, count in Counter(field.kits(squad)).items():
        blows = melee_profile.best(kit, victim, footing)
        total += count * blows.attacks * estimates.of_blow(blows.arm, kit, victim, blows.strength)
    return total
