"""What one model or building can do, with its type, upgrades and weapons all worked in."""

from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from rules.combat.checks import NEVER, Stat
from rules.combat.map_keywords import MapAttack, map_attack, with_implied
from rules.combat.profile import Hull, Profile
from rules.combat.weapons import BARE_HANDS, Weapon, split_keyword
from rules.rts.codex import BuildingType, Codex, Faction, UnitType
from rules.rts.geometry import INCH

MINER_PENALTY = 2
HALF_BUILT_ARMOUR = 10

_TWO_INCH_BASES = {"Bike", "Cavalry", "Monster", "Walker"}
_TWELVE_INCH_MOVERS = {"Flies", "Bike", "Beast", "Cavalry"}


@dataclass(slots=True, frozen=True, eq=False)
class Arm:
    """A weapon in its bearer's hands. Equal ones are one object, so that dice can be pooled."""

    weapon: Weapon
    attack: MapAttack
    range: int


@dataclass(slots=True, frozen=True, eq=False)
class Kit:
    name: str
    points: int
    profile: Profile
    armour: int
    invulnerable: int
    hull: Hull | None
    keywords: frozenset[str]
    """With its unit types, and all that they imply."""
    arms: tuple[Arm, ...]
    bare_hands: Arm
    psyker: int = 0
    size: int = 1
    speed: int = 0

    @property
    def is_vehicle(self) -> bool:
        """One that neither fights nor is locked in melee."""
        return self.hull is not None and "Walker" not in self.keywords

    def guns(self, lost: list[int]) -> list[Arm]:
        return [a for i, a in enumerate(self.arms) if not a.attack.melee and i not in lost]

    def blades(self, lost: list[int]) -> list[Arm]:
        return [a for i, a in enumerate(self.arms) if a.attack.melee and i not in lost]


def model_kit(codex: Codex, unit: UnitType, upgrades: tuple[str, ...], mining: bool) -> Kit:
    profile, armour, invulnerable, points = (
        unit.profile,
        unit.armour,
        unit.invulnerable,
        unit.points,
    )
    weapons = list(unit.weapons)
    for name in upgrades:
        upgrade = next(each for each in unit.upgrades if each.name == name)
        if upgrade.replaces:
            weapons.remove(upgrade.replaces)
        weapons += upgrade.weapons
        profile = _raised(profile, {str(key): plus for key, plus in upgrade.raises.items()})
        armour, invulnerable = min(armour, upgrade.armour), min(invulnerable, upgrade.invulnerable)
        points += upgrade.points // unit.smallest if upgrade.whole_squad else upgrade.points
    if mining:
        profile = _raised(profile, {"ws": -MINER_PENALTY, "bs": -MINER_PENALTY})
    carried = tuple(_weapon(codex, name) for name in weapons)
    keywords = with_implied((*unit.keywords, *unit.types))
    return _model_kit(
        unit.name, points, profile, armour, invulnerable, unit.hull, keywords, carried
    )


@lru_cache(maxsize=1024)
def _model_kit(
    name: str,
    points: int,
    profile: Profile,
    armour: int,
    invulnerable: int,
    hull: Hull | None,
    keywords: tuple[str, ...],
    weapons: tuple[Weapon, ...],
) -> Kit:
    numbers = dict(map(split_keyword, keywords))
    drives = hull is not None and "Walker" not in numbers
    fast = (drives and "Heavy" not in numbers) or not _TWELVE_INCH_MOVERS.isdisjoint(numbers)
    return Kit(
        *(name, points, profile, armour, invulnerable, hull, frozenset(numbers)),
        arms=tuple(arm(weapon, keywords) for weapon in weapons),
        bare_hands=arm(BARE_HANDS, keywords),
        psyker=numbers.get("Psyker", 0),
        size=3 if drives else 1 if _TWO_INCH_BASES.isdisjoint(numbers) else 2,
        speed=12 if fast else 6,
    )


def building_kit(codex: Codex, faction: Faction, kind: BuildingType, finished: bool) -> Kit:
    """With its faction's weapons, and weaker armour until it is finished (R6, R8)."""
    armour = kind.armour if finished else HALF_BUILT_ARMOUR
    weapons = tuple(_weapon(codex, name) for name in faction.wargear if kind.armed)
    profile = Profile(0, kind.bs, 0, 0, kind.hull_points, 0, 0, 10)
    price, reach = building_price(faction, kind), codex.economy.building_range
    return _building_kit(kind.name, price, profile, armour, weapons, reach, kind.size)


@lru_cache(maxsize=256)
def _building_kit(
    name: str,
    points: int,
    profile: Profile,
    armour: int,
    weapons: tuple[Weapon, ...],
    reach: int,
    size: int,
) -> Kit:
    arms = tuple(arm(replace(weapon, range=min(reach, weapon.range)), ()) for weapon in weapons)
    hull, keywords = Hull(armour, armour, armour), frozenset(["Building"])
    psyker = int(any(each.attack.witchfire for each in arms))
    return Kit(
        name, points, profile, NEVER, NEVER, hull, keywords, arms, arm(BARE_HANDS, ()), psyker, size
    )


def building_price(faction: Faction, kind: BuildingType) -> int:
    return max(1, kind.points + faction.price * kind.armed)


@lru_cache(maxsize=1024)
def arm(weapon: Weapon, bearer: tuple[str, ...]) -> Arm:
    return Arm(weapon, map_attack(weapon, bearer), weapon.range * INCH)


def _weapon(codex: Codex, name: str) -> Weapon:
    return next(weapon for weapon in codex.weapons if weapon.name == name)


def _raised(profile: Profile, changes: dict[str, int]) -> Profile:
    values = {key: Stat(getattr(profile, key), plus=plus).value for key, plus in changes.items()}
    return replace(profile, **values)
