"""What a model or an upgrade is good for, worked out from its numbers alone."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.combat.profile import Hull, Profile
from rules.rts.battle import estimates, melee_profile
from rules.rts.codex import Codex, Faction, SquadUpgrade, UnitType, standard
from rules.rts.kit import Kit, building_kit, model_kit

Prey = Literal["light infantry", "armoured infantry", "vehicles"]

_SOLDIER = UnitType("", "", "Troops", ("Infantry",), 1, 1, 1, Profile(3, 3, 3, 3, 1, 3, 1, 7))
_YARDSTICKS: dict[Prey, UnitType] = {
    "light infantry": replace(_SOLDIER, points=6, armour=5),
    "armoured infantry": replace(
        _SOLDIER, points=18, armour=3, profile=Profile(4, 4, 4, 4, 1, 4, 1, 8)
    ),
    "vehicles": replace(_SOLDIER, points=22, types=("Walker",), hull=Hull(12, 12, 10)),
}
"""Each has one wound or hull point, priced at what that usually costs."""
_RIFLEMAN = replace(_YARDSTICKS["armoured infantry"], weapons=("Boltgun",))
_NEARLY_BEST = 0.8
_CLEARLY_MORE = 1.2
_MELEE_IS_RARER = 2
"""A model shoots in more turns than it fights, so its blows must do this many times as much."""
_RIFLES_TO_FELL_THE_TOUGH = 9
_DENTS_A_BASE = 0.1


class Strengths(NamedTuple):
    best_against: tuple[Prey, ...]
    """Empty if it can hurt none of them."""
    prefers_melee: bool
    range: int
    """Of its longest gun, in inches."""
    is_fast: bool
    is_tough: bool
    base_damage: float
    """The hull points that it takes from a home base in a turn, at its best."""

    @property
    def cracks_bases(self) -> bool:
        return self.base_damage >= _DENTS_A_BASE


class Improvement(NamedTuple):
    better_against: tuple[Prey, ...]
    now_cracks_bases: bool


def of_unit(codex: Codex, unit: UnitType) -> Strengths:
    return _of_kit(model_kit(codex, unit, (), False), _home(codex))


def of_upgrade(codex: Codex, unit: UnitType, upgrade: SquadUpgrade) -> Improvement:
    before, after = (model_kit(codex, unit, each, False) for each in ((), (upgrade.name,)))
    better = tuple(
        prey
        for prey, victim in _victims().items()
        if any(
            harm(after, victim) > _CLEARLY_MORE * harm(before, victim)
            for harm in (estimates.of_shooting, melee_profile.expected)
        )
    )
    home = _home(codex)
    return Improvement(
        better, _of_kit(after, home).cracks_bases and not _of_kit(before, home).cracks_bases
    )


@lru_cache(maxsize=1024)
def _of_kit(kit: Kit, home: Kit) -> Strengths:
    shot = {prey: estimates.of_shooting(kit, v) * v.points for prey, v in _victims().items()}
    struck = {prey: melee_profile.expected(kit, v) * v.points for prey, v in _victims().items()}
    prefers_melee = max(struck.values()) > _MELEE_IS_RARER * max(shot.values())
    prizes = struck if prefers_melee else shot
    best = max(prizes.values())
    rifle_fire = estimates.of_shooting(_rifleman(), kit)
    return Strengths(
        tuple(prey for prey, prize in prizes.items() if best and prize >= _NEARLY_BEST * best),
        prefers_melee,
        max((arm.weapon.range for arm in kit.guns([])), default=0),
        is_fast=kit.speed > 6,
        is_tough=kit.profile.w >= _RIFLES_TO_FELL_THE_TOUGH * rifle_fire,
        base_damage=max(estimates.of_shooting(kit, home), melee_profile.expected(kit, home)),
    )


def _home(codex: Codex) -> Kit:
    kind = next(kind for kind in codex.buildings if kind.home)
    return building_kit(codex, Faction("unarmed"), kind, finished=True)


@lru_cache(maxsize=1)
def _victims() -> dict[Prey, Kit]:
    return {prey: model_kit(standard(), unit, (), False) for prey, unit in _YARDSTICKS.items()}


@lru_cache(maxsize=1)
def _rifleman() -> Kit:
    return model_kit(standard(), _RIFLEMAN, (), False)
