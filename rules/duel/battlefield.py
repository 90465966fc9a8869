"""Where a battlefield duel takes the map's rules in place of the arena's (H8)."""

from dataclasses import replace

from rules.combat.attack import Attack
from rules.combat.weapons import Weapon
from rules.duel.stance import Stance
from rules.rts.keywords import is_instant_death
from rules.rts.kit import arm


def attack_with(me: Stance, weapon: Weapon) -> Attack:
    """A copy, because special attacks change it and the map's is shared."""
    return replace(arm(weapon, me.traits).attack)


def pairs(first: Weapon, second: Weapon) -> bool:
    return arm(first, ()).attack.pairs_with(arm(second, ()).attack)


def damage(victim: Stance, strength: int) -> int:
    """C18."""
    profile = victim.fighter.profile
    can_die = victim.terms.on_map and not victim.fighter.hull
    return profile.w if can_die and is_instant_death(strength, profile.t) else 1
