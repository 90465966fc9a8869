"""What models are worth in a fight, from the rules' own averages."""

from collections.abc import Iterable
from functools import lru_cache

from rules.rts.battle import estimates, melee_profile
from rules.rts.field import Field
from rules.rts.kit import Kit, building_kit
from rules.rts.state import Squad

_BLOWS_DISCOUNT = 0.5
"""Blows land only after a walk through the enemy's fire."""
_CHASE_DISCOUNT = 0.5
"""A tank that is faster need not wait for them."""


@lru_cache(maxsize=4096)
def harm(kit: Kit, victim: Kit) -> float:
    """Wounds or hull points a turn. Rounded, so that ties fall the same way on every machine."""
    melee = _BLOWS_DISCOUNT * melee_profile.expected(kit, victim)
    if victim.is_vehicle and victim.speed > kit.speed:
        melee *= _CHASE_DISCOUNT
    return round(max(estimates.of_shooting(kit, victim), melee), 6)


def squad_harm(field: Field, squad: Squad, victim: Kit) -> float:
    return round(sum(harm(kit, victim) for kit in field.kits(squad)), 6)


def points(field: Field, squads: Iterable[Squad]) -> int:
    return sum(kit.points for squad in squads for kit in field.kits(squad))


def home_base_kit(field: Field, seat: int) -> Kit:
    """A finished Home base: what an army has to be able to crack."""
    kind = next(kind for kind in field.codex.buildings if kind.home)
    return building_kit(field.codex, field.faction(seat), kind, finished=True)
