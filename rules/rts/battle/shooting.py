"""The shooting phase: choosing targets, and running instead (C13, C14, R6)."""

from rules.rts.battle import aiming, gun_rolls, morale, movement, reanimation, setbacks
from rules.rts.battle.aiming import AimedShot
from rules.rts.events import Obstacle
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, Shape, gap_between
from rules.rts.orders import FallBack, GuardFriend, as_attack
from rules.rts.state import Building, Squad, Unit
from rules.rts.units.paths import Route

WORTH_CHARGING = 9 * INCH
"""A squad tries a charge by itself from this far; beyond, it would fail five times in six."""
_TARGETS_WEIGHED = 4


def shooting_phase(field: Field, seat: int) -> None:
    sizes = {squad.id: len(squad.models) for squad in field.world.squads}
    circles: dict[int, Shape] = {}
    for building in field.buildings(seat, finished=True):
        _fire_building(field, building, circles)
    # Escorts go last, so as to run after a friend who has.
    for squad in sorted(field.squads(seat), key=lambda squad: isinstance(squad.task, GuardFriend)):
        if field.alive(squad) and not (squad.foes or squad.fleeing or "fresh" in squad.marks):
            _shoot_or_run(field, squad, circles)
    morale.test_after_shooting(field, sizes)
    reanimation.reanimate(field)
    movement.settle(field, seat)


def charge_target(field: Field, squad: Squad) -> Unit | None:
    """What the squad means to charge this turn."""
    target = movement.ordered_target(field, squad)
    if target is None or charge_obstacle(field, squad, target):
        return None
    return target if movement.wants_melee(field, squad, target) else None


def charge_obstacle(field: Field, squad: Squad, target: Unit) -> Obstacle | None:
    """The first thing that keeps the squad from trying to charge the target."""
    marks, models = squad.marks, squad.models
    insists = (attack := as_attack(squad.task)) and attack.charge
    reach = 12 * INCH if insists else WORTH_CHARGING
    obstacles: dict[Obstacle, object] = {
        "engaged": squad.foes,
        "fleeing": squad.fleeing,
        "far": gap_between(models, bodies(target)) > reach,
        "duel": target.id in field.world.duelling,
        "fresh": "fresh" in marks,
        "pinned": "pinned" in marks,
        "regrouped": "regrouped" in marks,
        "inside": squad.inside is not None,
        "mined": any(model.share for model in models),
        "immobile": all("immobilised" in m.marks or "stunned" in m.marks for m in models),
        "ran": "ran" in marks,
        "fired": "no-charge" in marks or squad.fired_at not in (None, target.id),
    }
    return next((obstacle for obstacle, applies in obstacles.items() if applies), None)


def _fire_building(field: Field, building: Building, circles: dict[int, Shape]) -> None:
    """Each weapon takes the nearest enemy that it can harm, unless the building has a target."""
    if building.target not in field.units:
        building.target = None
    if building.holds_fire:
        return
    for arm in field.kit(building).guns(building.lost):
        enemies = aiming.in_reach(field, building, circles) if field.alive(building) else []
        enemies.sort(key=lambda e: (e.id != building.target, gap_between([building], bodies(e))))
        for enemy in enemies:
            shot = next((s for s in aiming.aim(field, building, enemy) if s.arm is arm), None)
            careful = gun_rolls.fires_with_care(field, building, enemy)
            if shot and not (careful and gun_rolls.risks_own_side(field, building, shot)):
                gun_rolls.fire(field, building, enemy, [shot])
                break


def _shoot_or_run(field: Field, squad: Squad, circles: dict[int, Shape]) -> None:
    if target := charge_target(field, squad):
        if aiming.can_be_shot(target):
            _shoot(field, squad, target, aiming.aim(field, squad, target, before_charge=True))
        return
    is_hurrying = "rejoining" in squad.marks or isinstance(squad.task, FallBack)  # H9, O4
    if is_hurrying and run(field, squad):
        return
    focused = field.all_have(squad, "Battle Focus")
    fired = _shoot_best(field, squad, circles)
    if (
        field.alive(squad)
        and (focused or not fired)
        and run(field, squad)
        and focused
        and not fired
    ):
        _shoot_best(field, squad, circles)
    if field.alive(squad) and field.all_have(squad, "Jet Pack Infantry") and _may_move(squad):
        if plan := movement.onward(field, squad, 12):
            inches = min(plan[1], field.roll_total(squad, "thrust", 2))
            movement.go(field, squad, Route(field, squad, plan[0]), inches)


def aimed(field: Field, squad: Squad, target: Unit) -> list[AimedShot]:
    shots = aiming.aim(field, squad, target)
    if "ran" in squad.marks and not field.kit(squad).hull:  # Battle Focus
        return [shot for shot in shots if shot.arm.weapon.type != "Heavy"]
    return shots


def _shoot_best(field: Field, squad: Squad, circles: dict[int, Shape]) -> bool:
    ordered = movement.ordered_target(field, squad)
    if ordered and aiming.can_be_shot(ordered) and (shots := aimed(field, squad, ordered)):
        return _shoot(field, squad, ordered, shots)
    if ordered:
        setbacks.no_shot(field, squad, ordered)
    options: list[tuple[float, Unit, list[AimedShot]]] = []
    for enemy in aiming.in_reach(field, squad, circles):
        if len(options) < _TARGETS_WEIGHED and (shots := aimed(field, squad, enemy)):
            victim = field.kit(enemy)
            wounds = min(sum(shot.worth for shot in shots), sum(b.wounds for b in bodies(enemy)))
            options.append((round(wounds * victim.points / victim.profile.w, 6), enemy, shots))
    return bool(options) and _shoot(field, squad, *max(options, key=lambda option: option[0])[1:])


def _shoot(field: Field, squad: Squad, target: Unit, shots: list[AimedShot]) -> bool:
    if shots:
        squad.fired_at = target.id
        if not all(aiming.allows_charge(shot.kit, shot.arm) for shot in shots):
            field.mark(squad, "no-charge")
        if any(shot.arm.weapon.type == "Heavy" and not shot.kit.hull for shot in shots):
            field.mark(squad, "braced")
        gun_rolls.fire(field, squad, target, shots)
    return bool(shots)


def _may_move(squad: Squad) -> bool:
    return squad.marks.keys().isdisjoint(("pinned", "regrouped"))


def run(field: Field, squad: Squad) -> bool:
    too_slow = field.kit(squad).is_vehicle or field.any_has(squad, "Slow and Purposeful")
    has_mined = any(model.share for model in squad.models)  # R15
    if too_slow or has_mined or "braced" in squad.marks or not _may_move(squad):
        return False
    plan = movement.onward(field, squad, 6)
    if plan is None:
        return False
    dice = field.roll(1)
    if dice[0] <= 3 and field.all_have(squad, "Fleet"):
        dice += field.roll(1)
    inches = field.tell_roll(squad, "run", dice, dice[-1])
    field.mark(squad, "ran")
    movement.go(field, squad, Route(field, squad, plan[0]), min(inches, plan[1]))
    return True
