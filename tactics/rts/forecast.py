"""What an attack order given now is likely to do this turn.

The engine itself makes the move, on a copy. Other squads are taken to stay where they are.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rules.combat import chances, checks
from rules.combat.checks import Check, is_instant_death
from rules.rts.battle import (
    aiming,
    charges,
    damage,
    estimates,
    melee_profile,
    melee_rolls,
    movement,
    shooting,
    wounding,
)
from rules.rts.battle.aiming import AimedShot
from rules.rts.battle.wounding import Hit
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, closest, gap, gap_between
from rules.rts.kit import Kit
from rules.rts.orders import AttackTarget
from rules.rts.state import Body, Building, Squad, Unit

_USUAL_FACE = 4
_LONGEST_APPROACH = 18 * INCH
"""A move and a run."""
_CHARGE_OVERSHOOT = 2 * INCH
_RISES = 1 / 3
"""Reanimation Protocols."""


class Forecast(NamedTuple):
    casualties: float
    """Models slain, or the hull points of a vehicle or building."""
    charge: float | None
    """The chance that a charge connects; None if the squad will not try one."""
    in_range: bool
    """Whether it may get to shoot at the target, or to strike it, this turn."""


class _Attempts(NamedTuple):
    """Like shots or blows."""

    number: int
    outcomes: dict[int, float]
    """The chance that one of them takes that many wounds."""

    @property
    def mean(self) -> float:
        return self.number * sum(wounds * chance for wounds, chance in self.outcomes.items())


class _FixedDice:
    """Stands in for the dice of a move, and notes how many were wanted."""

    def __init__(self, face: int) -> None:
        self.face, self.thrown = face, 0

    def roll(self, sides: int = 6) -> int:
        self.thrown += 1
        return self.face


_NOTHING = Forecast(0, None, False)


def forecast(field: Field, squad: Squad, target: Unit, charge: bool | None = None) -> Forecast:
    """`charge` is as in `AttackTarget`."""
    if is_ruled_out(field, squad, target):
        return _NOTHING
    if squad.foes:
        return Forecast(_casualties(field, target, _melee(field, squad, target, False)), None, True)
    order = AttackTarget(target.id, charge)
    usual, dice = _after_move(field, squad, order, _USUAL_FACE)
    if not dice:
        return usual
    # Difficult terrain: the move is the highest die.
    outcomes = [
        (
            (face**dice - (face - 1) ** dice) / 6**dice,
            usual if face == _USUAL_FACE else _after_move(field, squad, order, face)[0],
        )
        for face in chances.FACES
    ]
    charging = [share * each.charge for share, each in outcomes if each.charge is not None]
    return Forecast(
        sum(share * each.casualties for share, each in outcomes),
        min(1, sum(charging)) if charging else None,
        any(each.in_range for _, each in outcomes),
    )


def is_ruled_out(field: Field, squad: Squad, target: Unit) -> bool:
    """Quick, as it tries no move. A target that it lets through may still prove out of reach."""
    if squad.foes:
        return target.id not in squad.foes
    if squad.fleeing or "fresh" in squad.marks:
        return True
    reach = max(aiming.longest_range(field, squad), charges.LONGEST_CHARGE * INCH)
    return gap_between(squad.models, bodies(target)) > reach + _LONGEST_APPROACH


def _after_move(real: Field, mover: Squad, order: AttackTarget, face: int) -> tuple[Forecast, int]:
    """And how many dice the move took."""
    dice = _FixedDice(face)
    field = Field(real.setup, real.world.copy(), dice)
    squad = field.own_squad(mover.seat, mover.id)
    squad.task = order
    target = movement.ordered_target(field, squad)
    if target is None or target.id in field.world.duelling:
        return _NOTHING, 0
    if "pinned" not in squad.marks:
        movement.follow_task(field, squad)
    field.dice = _FixedDice(_USUAL_FACE)
    return _attack(field, squad, target), dice.thrown


def _attack(field: Field, squad: Squad, target: Unit) -> Forecast:
    charging = shooting.charge_target(field, squad) is not None
    shots = _shots(field, squad, target, charging)
    fire = [_of_shot(field, squad, target, shot) for shot in shots]
    by_fire = _casualties(field, target, fire)
    if not charging:
        return Forecast(by_fire, None, bool(shots))
    chance = charges.chance(field, squad, target)
    fight = _melee(field, squad, target, True, sum(each.mean for each in fire))
    by_both = _casualties(field, target, fire + fight)
    return Forecast(by_fire + chance * (by_both - by_fire), chance, bool(shots or chance))


def _shots(field: Field, squad: Squad, target: Unit, charging: bool) -> list[AimedShot]:
    if not aiming.can_be_shot(target):
        return []
    shots = aiming.aim(field, squad, target, before_charge=charging)
    if shots or charging or not field.all_have(squad, "Battle Focus"):
        return shots
    return shooting.aimed(field, squad, target) if shooting.run(field, squad) else []


def _of_shot(field: Field, squad: Squad, target: Unit, shot: AimedShot) -> _Attempts:
    """Unlike the shot's own `worth`, this allows for cover and for the armour that faces it."""
    arm, victim = shot.arm, field.kit(target, shot.mark)
    strength, ordnance = estimates.strength_of(arm, shot.kit), arm.weapon.type == "Ordnance"
    hit = Hit("", arm.attack, strength, shot.origin, shot.close, ordnance)
    skill = 1 if shot.snap else shot.kit.profile.bs
    landed = estimates.hits_per_shot(arm, skill, victim, len(bodies(target)))
    cover = wounding.cover_for(field, hit, squad, target, shot.mark)
    count = estimates.shots_of(arm, shot.close)
    return _attempts(count, landed, hit, victim, shot.mark, cover)


def _melee(
    field: Field, squad: Squad, target: Unit, charged: bool, softened: float = 0
) -> list[_Attempts]:
    """`softened` is the wounds that the target has just lost to the squad's guns."""
    marks = bodies(target)
    mark = closest(marks, squad.models[0])
    victim, defence = field.kit(target, mark), melee_rolls.defence(field, target)
    reach = melee_rolls.REACH + melee_rolls.PILE_IN * INCH
    if charged:
        reach += gap_between(squad.models, marks) + _CHARGE_OVERSHOOT
    watch = _overwatch(field, squad, target) if charged else 0
    wounds = sum(model.wounds for model in squad.models)
    found = []
    struck_first: dict[int, float] = {}
    for model in squad.models:
        if gap(model, closest(marks, model)) > reach:
            continue
        kit = field.kit(squad, model)
        chosen = melee_profile.best(
            kit, victim, melee_profile.Footing(charged, True, 0, tuple(model.lost))
        )
        if (step := chosen.initiative) not in struck_first:
            struck_first[step] = _quicker_blows(field, squad, target, step, softened)
        standing = max(0, 1 - (watch + struck_first[step]) / wounds)
        check = Check(checks.melee_needed(kit.profile.ws, defence), chosen.arm.attack.reroll_hits)
        hit = Hit("", chosen.arm.attack, chosen.strength, model)
        landed = standing * chances.of_check(check)
        found.append(_attempts(chosen.attacks, landed, hit, victim, mark))
        if charged and "Hammer of Wrath" in kit.keywords:
            impact = Hit("", kit.bare_hands.attack, kit.profile.s, model)
            found.append(_attempts(1, standing, impact, victim, mark))
    return found


def _overwatch(field: Field, squad: Squad, target: Unit) -> float:
    watchers = charges.watchers(field, target) if isinstance(target, Squad) else []
    return sum(s.worth for each in watchers for s in aiming.aim(field, each, squad, overwatch=True))


def _quicker_blows(field: Field, squad: Squad, target: Unit, step: int, softened: float) -> float:
    """The wounds that the squad loses before that step of Initiative."""
    if not isinstance(target, Squad) or field.kit(target).is_vehicle:
        return 0
    victim, total = field.kit(squad), 0.0
    for kit in field.kits(target):
        arm, attacks, strength, initiative = melee_profile.best(
            kit, victim, melee_profile.Footing()
        )
        if initiative > step:
            total += attacks * estimates.of_blow(arm, kit, victim, strength)
    return total * max(0, 1 - softened / sum(model.wounds for model in target.models))


def _attempts(
    count: int, landed: float, hit: Hit, victim: Kit, mark: Body, cover: int = checks.NEVER
) -> _Attempts:
    if victim.hull:
        outcomes = _hull_damage(hit, victim, mark, cover)
    else:
        wounds = victim.profile.w if is_instant_death(hit.strength, victim.profile.t) else 1
        outcomes = {wounds: estimates.harm_per_hit(hit, victim, cover) / wounds}
    # A blast can land more than one hit, and so counts as several attempts.
    parts = max(1, ceil(landed))
    return _Attempts(count * parts, {n: chance * landed / parts for n, chance in outcomes.items()})


def _hull_damage(hit: Hit, victim: Kit, mark: Body, cover: int) -> dict[int, float]:
    unsaved = 1 - chances.of_check(Check(wounding.save_needed(hit, victim, cover)))
    armour = wounding.armour_facing(hit, victim, mark)
    glance, penetration = chances.of_piercing(wounding.piercing(hit, armour))
    costs = damage.BUILDING_DAMAGE if isinstance(mark, Building) else {"explodes": mark.wounds}
    bonus = checks.damage_bonus(hit.attack.ap, "Open-topped" in victim.keywords)
    outcomes = {1: unsaved * glance}
    for face in chances.FACES:
        lost = costs.get(checks.vehicle_damage(face + bonus), 1)
        outcomes[lost] = outcomes.get(lost, 0) + unsaved * penetration / 6
    return outcomes


def _casualties(field: Field, target: Unit, attempts: list[_Attempts]) -> float:
    """Worked from the spread of wounds: overkill is wasted, and a wounded model is not slain."""
    marks, kit = bodies(target), field.kit(target)
    total = sum(mark.wounds for mark in marks)
    at_least = [1.0] + [0.0] * total
    for count, outcomes in attempts:
        for _ in range(count):
            for n in range(total, 0, -1):
                before = at_least[n]
                for wounds, chance in outcomes.items():
                    at_least[n] += chance * (at_least[max(0, n - wounds)] - before)
    if kit.hull:
        return sum(at_least[1:])
    slain = sum(at_least[n] for n in _deaths(target))
    if "Reanimation Protocols" in kit.keywords:
        slain -= _RISES * (slain - len(marks) * at_least[total])  # Nobody rises alone.
    return slain


def _deaths(target: Unit) -> Iterator[int]:
    """The numbers of wounds at which one more model falls."""
    wounds = 0
    for each in sorted(mark.wounds for mark in bodies(target)):
        wounds += each
        yield wounds
