"""Rolling for guns that have been aimed (C1, C10, C16, C23)."""

from collections.abc import Callable
from functools import partial
from math import isqrt

from rules.combat import checks
from rules.combat.checks import FAILURES, NEVER
from rules.combat.map_keywords import MapAttack
from rules.combat.rolls import Roll, gather, roll_with_spare
from rules.rts import editions
from rules.rts.battle import estimates, morale
from rules.rts.battle.aiming import AimedShot
from rules.rts.battle.damage import Landing, lose_wounds
from rules.rts.battle.scattering import LONGEST_SCATTER, scatter
from rules.rts.battle.wounding import Hit
from rules.rts.events import Who
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, Shape, closest, gap
from rules.rts.state import Body, Building, Model, Squad, Trail, Unit

GETS_HOT = "Gets Hot"
_OVERHEATING = MapAttack(NEVER, melee=False, ignores_cover=True, wounds_automatically=True)
_TEMPLATE_LENGTH = 8 * INCH


def fire(
    field: Field, unit: Unit, target: Unit, shots: list[AimedShot], overwatch: bool = False
) -> None:
    start, end = middle(unit), middle(target)
    field.world.trails.append(Trail(unit.seat, "fire", (start.x, start.y), (end.x, end.y)))
    pooled: dict[tuple[object, ...], list[AimedShot]] = {}
    for shot in shots:
        pooled.setdefault((shot.arm, shot.kit.profile.bs, shot.snap, shot.close), []).append(shot)
        if isinstance(shot.firer, Model) and shot.kit.hull:
            shot.firer.facing = end.x - shot.firer.x, end.y - shot.firer.y
    salvo = _Salvo(field, unit, target)
    for alike in pooled.values():
        attack = alike[0].arm.attack
        one_by_one = attack.blast or attack.hits_automatically or attack.witchfire
        for group in [[shot] for shot in alike] if one_by_one else [alike]:
            if field.alive(target) and field.alive(unit):
                salvo.fire(group, overwatch)
    for squad in salvo.pinned.values():
        if field.alive(squad) and not squad.foes and not morale.holds(field, squad, "pinning"):
            field.mark(squad, "pinned", lasting=True)


def fires_with_care(field: Field, unit: Unit, target: Unit) -> bool:
    """Whether it is a building that has chosen this target by itself (R6)."""
    is_automatic = isinstance(unit, Building) and unit.target != target.id
    return is_automatic and editions.buildings_fire_with_care(field.setup)


def risks_own_side(field: Field, unit: Unit, shot: AimedShot) -> bool:
    """Whether the gun can overheat, or its blast stray onto a friend that it could harm."""
    attack = shot.arm.attack
    if attack.gets_hot or not attack.blast:
        return attack.gets_hot
    reach = (LONGEST_SCATTER - _scatter_skill(shot)) * INCH + _blast_radius(attack)
    return any(
        gap(Shape(shot.mark.x, shot.mark.y), body) <= reach
        and estimates.of_gun(shot.arm, shot.kit, field.kit(friend, body), shot.close)
        for friend in field.exposed()
        if not field.is_enemy(unit.seat, friend.seat)
        for body in bodies(friend)
    )


def _scatter_skill(shot: AimedShot) -> int:
    return shot.kit.profile.bs if shot.seen or not shot.arm.attack.barrage else 0


def _blast_radius(attack: MapAttack) -> int:
    return attack.blast * INCH // 2


def psychic_test(field: Field, unit: Unit, psyker: Body, careful: bool = False) -> bool:
    """Whether the psyker passes, and survives any Perils (C10). A careful one fails instead."""
    leadership = field.kit(unit, psyker).profile.ld
    dice = field.roll(2)
    perils = checks.is_perils(dice[0], dice[1])
    passed = checks.leadership_passes(dice[0], dice[1], leadership) and not (careful and perils)
    field.tell_roll(unit, "psychic", dice, sum(dice), leadership, passed)
    if isinstance(psyker, Model):
        psyker.charges_used += 1
    if perils and not careful:
        field.tell(unit, "perils")
        return not lose_wounds(field, unit, psyker, 1, "perils") and passed
    return passed


class _Salvo:
    def __init__(self, field: Field, unit: Unit, target: Unit) -> None:
        self.field, self.unit, self.target = field, unit, target
        self.who: Who = field.who(unit)
        self.pinned: dict[int, Squad] = {}

    def fire(self, shots: list[AimedShot], overwatch: bool) -> None:
        field, shot = self.field, shots[0]
        arm, attack = shot.arm, shot.arm.attack
        if shot.firer.wounds <= 0 or (attack.witchfire and not self._casts(shot)):
            return
        origin = closest([each.origin for each in shots], shot.mark)
        strength = estimates.strength_of(arm, shot.kit)
        hit = Hit(
            arm.weapon.name, attack, strength, origin, shot.close, arm.weapon.type == "Ordnance"
        )
        if attack.hits_automatically and overwatch:
            hits = field.dice.roll(3)
            field.tell_roll(self.unit, "wall-of-flame", (hits,), hits)
            self._land(self.target, hit, hits)
        elif attack.hits_automatically:
            self._land_on_all(hit, partial(_under_template, origin, shot.mark), spare_friends=True)
        elif attack.blast:
            for _ in range(arm.weapon.shots):
                if field.alive(self.unit) and shot.firer.wounds:
                    self._blast(shot, hit)
        else:
            self._roll_to_hit(shots, hit)

    def _casts(self, shot: AimedShot) -> bool:
        """Whether the power is cast, and the target fails to deny it (C23)."""
        field, target = self.field, self.target
        if not psychic_test(
            field, self.unit, shot.firer, fires_with_care(field, self.unit, target)
        ):
            return False
        level = max(field.kit(target, body).psyker for body in bodies(target))
        needed = 6 - (level > 0) - (level > shot.kit.psyker)
        face = field.dice.roll()
        field.tell_roll(target, "deny", (face,), face, needed, face >= needed)
        return face < needed

    def _roll_to_hit(self, shots: list[AimedShot], hit: Hit) -> None:
        dice, first = self.field.dice, shots[0]
        check = checks.shooting_check(
            1 if first.snap else first.kit.profile.bs, hit.attack.reroll_hits
        )
        thrown, scalded = [], []
        for shot in shots:
            count = estimates.shots_of(shot.arm, shot.close)
            rolled, _ = roll_with_spare(dice, check, count, hit.attack.reroll_one_miss)
            for die in rolled:
                thrown.append(die)
                if hit.attack.gets_hot and die.face == 1:
                    scalded.append(shot)
        roll = gather("hit", check.needed, thrown)
        extra = 2 * sum(die.face == 6 for die in thrown) if hit.attack.tesla else 0
        self._land(self.target, hit, roll.passed + extra, roll)
        for shot in scalded:
            self._overheat(shot)

    def _blast(self, shot: AimedShot, hit: Hit) -> None:
        field, attack = self.field, hit.attack
        if attack.gets_hot:
            face = field.dice.roll()
            field.tell_roll(self.unit, "overheat", (face,), face, 2, face > 1)
            if face == 1:
                self._overheat(shot)
                return
        skill, radius = _scatter_skill(shot), _blast_radius(attack)
        marker = scatter(field, self.unit, shot.mark, skill, attack.reroll_hits == FAILURES)
        self._land_on_all(hit, lambda body: gap(marker, body) <= radius, spare_friends=False)

    def _overheat(self, shot: AimedShot) -> None:
        field = self.field
        if not field.alive(self.unit) or shot.firer.wounds <= 0:
            return
        if shot.kit.hull:
            face = field.dice.roll()
            field.tell_roll(self.unit, "overheat", (face,), face, 4, face > 3)
            lose_wounds(field, self.unit, shot.firer, int(face <= 3), "overheat")
        else:
            hit = Hit(GETS_HOT, _OVERHEATING, 0, shot.firer)
            Landing(field, self.unit, self.who, self.unit, hit, "overheat").resolve(
                1, on=shot.firer
            )

    def _land_on_all(self, hit: Hit, covers: Callable[[Body], bool], spare_friends: bool) -> None:
        units = self.field.enemies(self.unit.seat) if spare_friends else self.field.exposed()
        for unit, hits in [(unit, sum(map(covers, bodies(unit)))) for unit in units]:
            if hits and self.field.alive(unit):
                self._land(unit, hit, hits)

    def _land(self, unit: Unit, hit: Hit, hits: int, *rolls: Roll) -> None:
        wounds = Landing(self.field, self.unit, self.who, unit, hit).resolve(hits, rolls)
        if wounds and hit.attack.pins and isinstance(unit, Squad):
            self.pinned[unit.id] = unit


def _under_template(firer: Shape, aim: Shape, body: Body) -> bool:
    """A cone from the firer's base, half an inch wide there and 2.5" at its end."""
    across, down = aim.x - firer.x, aim.y - firer.y
    length = isqrt(across * across + down * down) or 1
    x, y = body.x - firer.x, body.y - firer.y
    along, aside = (across * x + down * y) // length, abs(across * y - down * x) // length
    width = INCH // 4 + along // 8 + body.radius + body.half
    return along > 0 and aside <= width and gap(firer, body) <= _TEMPLATE_LENGTH
