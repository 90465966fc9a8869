"""The campaign's data: units, weapons, buildings and prices."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import content, names
from rules.combat.checks import NEVER
from rules.combat.profile import Hull, Profile
from rules.combat.weapons import ArmourValue, Characteristic, Name, Points, Save, Source, Weapon
from rules.duel.recipes import Recipe
from rules.errors import Refusal

Role = Literal["HQ", "Troops", "Elites", "Fast Attack", "Heavy Support"]
BuildingKey = Literal[
    "troops-hq", "elites", "heavy-support", "fast-attack", "resource-dump", "upgrade-station"
]
UnitKind = Literal[
    "Infantry",
    "Jump Infantry",
    "Jet Pack Infantry",
    "Bike",
    "Beast",
    "Cavalry",
    "Monstrous Creature",
    "Flying Monstrous Creature",
    "Walker",
    "Tank",
    "Skimmer",
    "Fast",
    "Heavy",
    "Open-topped",
]
Age = Literal[2, 3, 4]
Price = Annotated[int, Meta(ge=1, le=2000)]
SquadSize = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=0, le=10)]
Weapons = Annotated[tuple[str, ...], Meta(max_length=6)]
Raises = dict[Literal["ws", "bs", "s", "t", "w", "i", "a", "ld"], Annotated[int, Meta(ge=-5, le=5)]]
Ages = tuple[Literal[2, 3, 4], ...]

SERGEANT = "Sergeant"
USUAL_PERCENT = 100


class _Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class SquadUpgrade(_Data, frozen=True):
    name: Name
    points: Points
    whole_squad: bool = False
    limit: Few = 0
    """How many a squad may have, or that many for every `per_models`. 0 is any number."""
    per_models: Annotated[int, Meta(ge=0, le=50)] = 0
    sergeant_only: bool = False
    replaces: str = ""
    weapons: Weapons = ()
    raises: Raises = {}
    armour: Save = NEVER
    invulnerable: Save = NEVER
    source: Source = "catalogue"


class UnitType(_Data, frozen=True):
    name: Name
    faction: Name
    role: Role
    types: Annotated[tuple[UnitKind, ...], Meta(min_length=1)]
    points: Price
    smallest: SquadSize
    largest: SquadSize
    profile: Profile
    armour: Save = NEVER
    invulnerable: Save = NEVER
    hull: Hull | None = None
    weapons: Weapons = ()
    keywords: tuple[str, ...] = ()
    upgrades: Annotated[tuple[SquadUpgrade, ...], Meta(max_length=12)] = ()
    source: Source = "catalogue"
    ages: Ages = ()
    """Any one of these opens it, given a building that makes its role."""

    @property
    def can_mine(self) -> bool:
        """Only Troops infantry can be trained as miners (R12)."""
        return self.role == "Troops" and self.types == ("Infantry",)


class BuildingType(_Data, frozen=True):
    key: BuildingKey
    name: Name
    points: Price
    bs: Characteristic
    armour: ArmourValue
    hull_points: Annotated[int, Meta(ge=1, le=10)]
    build_turns: Annotated[int, Meta(ge=1, le=10)]
    garrison: Few
    fire_points: Few
    makes: dict[Role, Few] = {}
    """It makes models of only one role in a turn."""
    upgrades: Few = 0
    size: Literal[4, 6] = 4
    ages: Ages = ()
    """Any one of these opens it."""
    home: bool = False
    dump: bool = False
    armed: bool = True
    ignores_stunned: bool = False


class Faction(_Data, frozen=True):
    """What a faction's buildings carry and cost (R6), and how fast it mines and trains."""

    name: Name
    wargear: Weapons = ()
    price: Annotated[int, Meta(ge=-200, le=500)] = 0
    capacity: Annotated[int, Meta(ge=0, le=5)] = 0
    mining: Annotated[int, Meta(ge=25, le=400)] = USUAL_PERCENT
    """What its miners earn, as a percentage of the usual (R13)."""
    training: dict[Role, Annotated[int, Meta(ge=1, le=5)]] = {}
    """How many more of a role its buildings make in a turn, on top of `capacity`."""
    skirmish_army: Annotated[int, Meta(ge=50, le=200)] = USUAL_PERCENT
    """What its starting army in a skirmish may cost, as a percentage of the usual (K2)."""

    def makes(self, kind: BuildingType, role: Role) -> int:
        """How many of the role one of its buildings of that kind can train in a turn (R16)."""
        usual = kind.makes.get(role, 0)
        return usual + self.capacity + self.training.get(role, 0) if usual else 0


class Economy(_Data, frozen=True):
    starting_points: Annotated[int, Meta(ge=20, le=200)]
    quick_start_bonus: Points
    age_2: Points
    age_3: Points
    age_4: Points
    building_range: Annotated[int, Meta(ge=6, le=72)]

    def age_price(self, age: int) -> int:
        return {2: self.age_2, 3: self.age_3, 4: self.age_4}[age]


class SkirmishRules(_Data, frozen=True):
    """The numbers of K1 to K4. `campaign.toml` explains them."""

    army_points: Annotated[int, Meta(ge=50, le=1000)]
    miner_points: Annotated[int, Meta(ge=0, le=170)]
    purse: Points
    ages: Annotated[tuple[Age, ...], Meta(min_length=1, max_length=3)]
    age_percent: Annotated[int, Meta(ge=1, le=100)]
    age_income: Annotated[int, Meta(ge=0, le=200)]
    head_start: Annotated[int, Meta(ge=6, le=20)]
    hold_range: Annotated[int, Meta(ge=1, le=6)]
    target_base: Annotated[int, Meta(ge=0, le=100)]
    target_per_mine: Annotated[int, Meta(ge=1, le=50)]
    last_round: Annotated[int, Meta(ge=1, le=500)]
    role_percent: Annotated[int, Meta(ge=40, le=100)] = USUAL_PERCENT

    def target(self, contested_mines: int) -> int:
        return self.target_base + self.target_per_mine * contested_mines


class Codex(_Data, frozen=True):
    economy: Economy
    buildings: tuple[BuildingType, ...]
    factions: tuple[Faction, ...]
    units: tuple[UnitType, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    attacks: tuple[Recipe, ...] = ()
    """Special attacks from house rules, for duels on the battlefield."""
    skirmish: SkirmishRules | None = None
    """Stored games from before there were skirmishes have none."""

    @property
    def skirmish_rules(self) -> SkirmishRules:
        if self.skirmish is None:
            raise Refusal("These rules have no skirmish.")
        return self.skirmish

    def army_points(self, faction: str) -> int:
        """What the faction's starting army may cost in a skirmish (K2)."""
        return (
            self.skirmish_rules.army_points * self.faction(faction).skirmish_army // USUAL_PERCENT
        )

    def in_a_skirmish(self) -> "Codex":
        """With the prices that ages have there (K1)."""
        percent, usual = self.skirmish_rules.age_percent, self.economy
        prices = {f"age_{age}": usual.age_price(age) * percent // 100 for age in (2, 3, 4)}
        return replace(self, economy=replace(usual, **prices))

    def faction(self, name: str) -> Faction:
        return names.find(name, self.factions, lambda faction: faction.name, "faction")

    def building(self, key: str) -> BuildingType:
        return names.find(key, self.buildings, lambda building: building.key, "building")

    def units_of(self, faction: str) -> list[UnitType]:
        return [unit for unit in self.units if unit.faction == faction]

    def unit(self, faction: str, name: str) -> UnitType:
        return names.find(name, self.units_of(faction), lambda unit: unit.name, f"{faction} unit")

    def only(self, faction_names: Collection[str]) -> "Codex":
        """What one game needs, which is what it keeps a copy of."""
        factions = tuple(faction for faction in self.factions if faction.name in faction_names)
        units = tuple(unit for unit in self.units if unit.faction in faction_names)
        used = {name for faction in factions for name in faction.wargear}
        used.update(name for unit in units for name in unit.weapons)
        used.update(name for unit in units for up in unit.upgrades for name in up.weapons)
        weapons = tuple(weapon for weapon in self.weapons if weapon.name in used)
        return replace(self, factions=factions, units=units, weapons=weapons)


@cache
def standard() -> Codex:
    core = content.load("campaign.toml", Codex)
    units = content.load("units.toml", dict[str, tuple[UnitType, ...]])["units"]
    weapons = content.load("weapons.toml", dict[str, tuple[Weapon, ...]])["weapons"]
    return replace(core, units=units, weapons=weapons)


Upgrade = SquadUpgrade  # Its earlier name, which programs may still import.
