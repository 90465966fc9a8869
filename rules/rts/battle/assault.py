"""The assault phase: charges, then each melee and its result (C19-C21)."""

from collections import Counter

from rules.rts import teams
from rules.rts.battle import (
    charges,
    damage,
    melee_rolls,
    morale,
    movement,
    reanimation,
    setbacks,
    shooting,
)
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, closest, towards
from rules.rts.orders import Guard, KeepDistance, as_attack
from rules.rts.state import FOREVER, Squad
from rules.rts.units.paths import Route, beside


def make_charges(field: Field, seat: int) -> None:
    for squad in field.squads(seat):
        if not field.alive(squad):
            continue
        if target := shooting.charge_target(field, squad):
            obstacle = charges.charge(field, squad, target)
        elif target := movement.ordered_target(field, squad):
            obstacle = shooting.charge_obstacle(field, squad, target)
        else:
            continue
        if obstacle and field.alive(squad) and field.alive(target):
            setbacks.no_charge(field, squad, target, obstacle)


def fight_melees(field: Field, seat: int) -> None:
    """Every melee that the seat has a squad in."""
    fought: set[int] = set(field.world.duelling)
    for squad in field.squads(seat):
        if squad.id not in fought and field.alive(squad) and melee_rolls.targets_of(field, squad):
            fighters = melee_around(field, squad)
            fought.update(fighter.id for fighter in fighters)
            locked = [fighter for fighter in fighters if fighter.foes]
            _conclude(field, locked, melee_rolls.fight(field, fighters))
    reanimation.reanimate(field)
    for squad in field.world.squads:
        if not squad.foes:
            squad.marks.pop("veteran", None)
    movement.settle(field, seat)


def melee_around(field: Field, first: Squad) -> list[Squad]:
    fighters = [first]
    for squad in fighters:
        known = {fighter.id for fighter in fighters}
        fighters += [foe for foe in _foes(field, squad) if foe.id not in known]
    return fighters


def _foes(field: Field, squad: Squad) -> list[Squad]:
    return list(filter(None, map(field.squad, squad.foes)))


def _conclude(field: Field, fighters: list[Squad], caused: Counter[int]) -> None:
    def by_side(squad: Squad) -> int:
        return sum(caused[seat] for seat in teams.members(field.setup, squad.seat))

    for squad in fighters:
        squad.marks["veteran"] = FOREVER
        if field.alive(squad) and squad.foes:
            margin = max(map(by_side, _foes(field, squad))) - by_side(squad)
            if margin > 0:
                _lose(field, squad, margin)
    for squad in fighters:
        if not field.alive(squad) or squad.fleeing:
            continue
        if not squad.foes:
            _consolidate(field, squad)
        elif squad.seat == field.world.seat and field.all_have(squad, "Hit and Run"):
            _hit_and_run(field, squad)


def _lose(field: Field, squad: Squad, margin: int) -> None:
    if field.kit(squad).hull:
        return
    if field.any_has(squad, "Daemonic Instability"):
        dice, needed = field.roll(2), morale.leadership(field, squad) - margin
        wounds = max(0, sum(dice) - needed)
        field.tell_roll(squad, "instability", dice, wounds, needed, not wounds)
        enemy = middle(_foes(field, squad)[0])
        for _ in range(wounds):
            if field.alive(squad):
                damage.lose_wounds(field, squad, closest(squad.models, enemy), 1, "instability")
    elif not morale.holds(field, squad, "morale", margin):
        if not _is_caught(field, squad):
            morale.fall_back(field, squad)
        elif not field.any_has(squad, morale.NO_FEAR):
            field.tell(squad, "overrun")
            field.record_loss(squad, squad.models, "overrun", field.who(_foes(field, squad)[0]))
            field.world.players[squad.seat].losses += len(squad.models)
            field.remove(squad)


def _is_caught(field: Field, squad: Squad) -> bool:
    chasers = [foe for foe in _foes(field, squad) if not field.any_has(foe, "Slow and Purposeful")]
    if not chasers:
        return False
    totals = []
    for runner in (squad, max(chasers, key=lambda foe: _initiative(field, foe))):
        dice = field.roll(1)
        totals.append(field.tell_roll(runner, "sweep", dice, dice[0] + _initiative(field, runner)))
    return totals[1] >= totals[0]


def _initiative(field: Field, squad: Squad) -> int:
    return max(kit.profile.i for kit in field.kits(squad))


def _consolidate(field: Field, squad: Squad) -> None:
    """Towards whatever it was doing, or else it closes ranks."""
    inches = field.roll_total(squad, "consolidate", 1)
    if isinstance(squad.task, KeepDistance | Guard):  # Neither wants to end up beside its goal.
        goal = plan[0] if (plan := movement.onward(field, squad, inches)) else None
    else:
        goal = beside(shapes) if (shapes := movement.destination(field, squad)) else None
    Route(field, squad, goal or beside([closest(squad.models, middle(squad))])).advance(inches)


def _hit_and_run(field: Field, squad: Squad) -> None:
    """It breaks off unless it was told to charge, so as to shoot and charge again."""
    if (attack := as_attack(squad.task)) and attack.charge:
        return
    face, needed = field.dice.roll(), min(5, _initiative(field, squad))
    field.tell_roll(squad, "hit-and-run", (face,), face, needed, face <= needed)
    if face <= needed:
        away = towards(middle(squad), middle(_foes(field, squad)[0]), -12 * INCH)
        field.disengage(squad)
        Route(field, squad, beside([away])).advance(field.roll_total(squad, "withdraw", 3))
