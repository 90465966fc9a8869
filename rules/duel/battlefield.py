"""Where a battlefield duel takes the map's rules in place of the arena's (H8)."""

from dataclasses import replace

from rules.combat.attack import Attack
from rules.combat.checks import is_instant_death
from rules.combat.map_keywords import map_attack
from rules.combat.weapons import Weapon
from rules.duel.stance import Stance


def attack_with(me: Stance, weapon: Weapon) -> Attack:
    """A copy, because special attacks change it and the map's is shared."""
    return replace(map_attack(weapon, me.traits))


def pairs(first: Weapon, second: Weapon) -> bool:
    return map_attack(first, ()).pairs_with(map_attack(second, ()))


def damage(victim: Stance, strength: int) -> int:
    """The wounds that each unsaved one takes: all of them, for instant death (C18)."""
    profile = victim.fighter.profile
    can_die = victim.terms.on_map and not victim.fighter.hull
    return profile.w if can_die and is_instant_death(strength, profile.t) else 1
