"""Average results, from the same numbers that the dice are rolled against."""

from functools import lru_cache

from rules.combat import chances, checks
from rules.combat.checks import NEVER, Check, Stat
from rules.rts.battle import wounding
from rules.rts.battle.wounding import Hit
from rules.rts.geometry import Shape
from rules.rts.kit import Arm, Kit

_NOWHERE = Shape(0, 0)


def strength_of(arm: Arm, kit: Kit, times: int = 1, plus: int = 0) -> int:
    return arm.weapon.strength_for(Stat(kit.profile.s, times, plus)).value


def shots_of(arm: Arm, close: bool) -> int:
    return 2 if arm.weapon.type == "Rapid Fire" and close else arm.weapon.shots


def harm_per_hit(hit: Hit, victim: Kit, cover: int = NEVER, armour: int | None = None) -> float:
    """Wounds, or hull points."""
    unsaved = 1 - chances.of_check(Check(wounding.save_needed(hit, victim, cover)))
    if victim.hull:
        facing = victim.hull.rear if hit.attack.melee and victim.is_vehicle else victim.hull.front
        glance, penetration = chances.of_piercing(wounding.piercing(hit, armour or facing))
        # A penetration that wrecks or explodes takes about two more hull points.
        severe = (2 + checks.damage_bonus(hit.attack.ap)) / 6
        return unsaved * (glance + penetration * (1 + 2 * severe))
    wound = wounding.wound_check(hit, victim)
    rent = chances.of_face(wound, 6) if hit.attack.rends_on_wound else 0
    through = (chances.of_check(wound) - rent) * unsaved
    through += rent * (
        1 - chances.of_check(Check(wounding.save_needed(hit, victim, cover, rent=True)))
    )
    outright = checks.is_instant_death(hit.strength, victim.profile.t)
    return through * (victim.profile.w if outright else 1)


def hits_per_shot(arm: Arm, skill: int, victim: Kit, crowd: int) -> float:
    """`crowd` is the number of models in the target."""
    attack = arm.attack
    if attack.hits_automatically:
        return min(crowd, 3)
    if attack.blast:
        caught = min(crowd, attack.blast if victim.size == 1 else 1)
        return caught * min(1, 0.3 + 0.05 * skill + 0.05 * victim.size)
    check = checks.shooting_check(skill, attack.reroll_hits)
    return chances.of_check(check) + 2 * attack.tesla * chances.of_face(check, 6)


@lru_cache(maxsize=8192)
def of_gun(
    arm: Arm, kit: Kit, victim: Kit, close: bool = False, snap: bool = False, crowd: int = 5
) -> float:
    if kit.profile.bs == 0:
        return 0
    hit = Hit("", arm.attack, strength_of(arm, kit), _NOWHERE, close, arm.weapon.type == "Ordnance")
    landed = shots_of(arm, close) * hits_per_shot(arm, 1 if snap else kit.profile.bs, victim, crowd)
    return landed * harm_per_hit(hit, victim)


@lru_cache(maxsize=8192)
def of_blow(arm: Arm, kit: Kit, victim: Kit, strength: int) -> float:
    """One attack."""
    needed = checks.melee_needed(kit.profile.ws, victim.profile.ws)
    landed = chances.of_check(Check(needed, arm.attack.reroll_hits))
    return landed * harm_per_hit(Hit("", arm.attack, strength, _NOWHERE), victim)


@lru_cache(maxsize=4096)
def of_shooting(kit: Kit, victim: Kit) -> float:
    """One model's turn of fire at close range."""
    guns = sorted((of_gun(arm, kit, victim, True) for arm in kit.guns([])), reverse=True)
    return sum(guns[: guns_a_turn(kit)])


def guns_a_turn(kit: Kit) -> int:
    if kit.hull:
        return len(kit.arms)
    return 1 if kit.keywords.isdisjoint(("Multi-tracker", "Monster")) else 2
