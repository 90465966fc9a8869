"""The numbers that every game shares: what a die needs, and how modifiers combine (C1-C11)."""

from typing import Literal

from msgspec import Struct

AUTOMATIC = 1
"""A roll that needs this succeeds without a die."""
NEVER = 7
"""A roll that needs this cannot succeed. It also stands for "no save" and "no AP"."""

ONES = 1
FAILURES = 6
"""Values of `Check.reroll`."""

VehicleDamage = Literal["shaken", "stunned", "weapon", "immobilised", "explodes"]


class Check(Struct, frozen=True, omit_defaults=True):
    """What one D6 must show, and which first results are rolled again (C6)."""

    needed: int
    reroll: int = 0
    """Failures up to this face are re-rolled."""
    reroll_successes: bool = False
    second_needed: int = 0
    """What a re-rolled die needs, where that differs (C1)."""

    def rerolls(self, face: int) -> bool:
        return self.reroll_successes if face >= self.needed else face <= self.reroll


def shooting_check(ballistic_skill: int, reroll: int = 0) -> Check:
    """What a shot needs to hit (C1)."""
    if ballistic_skill == 0:
        return Check(NEVER)
    needed = max(2, 7 - ballistic_skill)
    if ballistic_skill >= 6 and not reroll:
        return Check(needed, FAILURES, second_needed=12 - ballistic_skill)
    return Check(needed, reroll)


def melee_needed(attacker_skill: int, defender_skill: int) -> int:
    """The roll that a blow needs to hit (C2)."""
    if defender_skill == 0:
        return AUTOMATIC
    if attacker_skill > defender_skill:
        return 3
    return 5 if defender_skill > 2 * attacker_skill else 4


def wound_needed(strength: int, toughness: int) -> int:
    """Strength 0 is a weapon that wounds only through a keyword (C3)."""
    if strength == 0 or toughness >= strength + 4:
        return NEVER
    return min(6, max(2, 4 + toughness - strength))


def is_instant_death(strength: int, toughness: int) -> bool:
    """Whether one unsaved wound takes all that the model has (C18)."""
    return strength >= 2 * toughness


def best_save(armour: int, ap: int, invulnerable: int = NEVER, cover: int = NEVER) -> int:
    """The one save that a model takes, or NEVER (C4)."""
    return max(2, min(armour if ap > armour else NEVER, invulnerable, cover))


def penalised(needed: int, penalty: int) -> int:
    """C5, for rolls."""
    return needed if needed in (AUTOMATIC, NEVER) else min(6, max(2, needed + penalty))


def halved(value: int) -> int:
    return (value + 1) // 2


class Stat(Struct):
    """A characteristic and its modifiers, which apply in a fixed order whoever adds them (C5)."""

    base: int
    times: int = 1
    plus: int = 0
    halve: bool = False
    fixed: int | None = None

    @property
    def value(self) -> int:
        if self.fixed is not None:
            return self.fixed
        if self.base == 0:
            return 0
        value = self.base * self.times + self.plus
        return min(10, max(1, halved(value) if self.halve else value))

    def copy(self) -> "Stat":
        return Stat(self.base, self.times, self.plus, self.halve, self.fixed)


def leadership_passes(first: int, second: int, leadership: int) -> bool:
    """Whether two dice pass a Leadership test (C9)."""
    return first + second <= max(2, leadership)


def is_perils(first: int, second: int) -> bool:
    """Whether a psychic test's dice bring Perils of the Warp (C10)."""
    return first == second and first in (1, 6)


def damage_bonus(ap: int, open_topped: bool = False) -> int:
    """What a penetrating hit adds on the damage table (C11)."""
    return {1: 2, 2: 1}.get(ap, 0) + open_topped


def vehicle_damage(total: int) -> VehicleDamage:
    """The damage table (C11)."""
    table: tuple[VehicleDamage, ...] = ("shaken", "shaken", "stunned", "weapon", "immobilised")
    return table[total - 1] if total < 6 else "explodes"
