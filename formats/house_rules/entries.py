"""Checking each entry that a pack touches, and giving the names in it their proper spelling."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from formats.house_rules import keywords
from formats.house_rules.fields import FilePosition, check_name
from rules import names
from rules.combat.checks import NEVER
from rules.combat.weapons import Weapon, split_keyword
from rules.duel.recipes import Recipe
from rules.fighters.catalogue import Base, Item
from rules.rts.codex import SERGEANT, BuildingType, Faction, SquadUpgrade, UnitType

Known = Mapping[str, list[str]]
"""The names in each section, and under "armouries" the factions that duellists come from."""

_VEHICLES = {"Walker", "Tank", "Skimmer", "Fast", "Heavy", "Open-topped"}
_WOUND_WITHOUT_STRENGTH = {"Auto-kill", "Fleshbane", "Mind duel", "Poisoned", "Sniper"}
_RESERVED = ("jump", "jump out")
_POLICIES = ("random", "greedy", "best")


def _building(place: FilePosition, kind: BuildingType, known: Known) -> BuildingType:
    if 0 in kind.makes.values():
        place.at("makes").note("Leave out a role that it does not make.")
    if kind.key != "troops-hq":
        if kind.home:
            place.on("home").note("Only troops-hq can be a home.")
    elif not (kind.home and kind.dump and "Troops" in kind.makes) or kind.ages:
        place.note("Players start with it: it must be a home and a dump, make Troops, need no age.")
    return kind


def _faction(place: FilePosition, faction: Faction, known: Known) -> Faction:
    if "," in faction.name:
        place.on("name").note('A faction\'s name cannot contain ",".')
    wargear = place.at("wargear").find_all(faction.wargear, known["weapons"], "weapon")
    return replace(faction, wargear=wargear)


def _unit(place: FilePosition, unit: UnitType, known: Known) -> UnitType:
    if unit.smallest > unit.largest:
        place.on("smallest").note("smallest is more than largest.")
    _check_body(place, unit, is_vehicle=not _VEHICLES.isdisjoint(unit.types))
    if unit.hull and not _VEHICLES.issuperset(unit.types):
        place.at("types").note("A vehicle cannot also be of a type that is not a vehicle.")
    weapons = place.at("weapons").find_all(unit.weapons, known["weapons"], "weapon")
    places = [
        place.on("upgrades").on(n).called(f'upgrade "{each.name}"')
        for n, each in enumerate(unit.upgrades)
    ]
    upgrades = tuple(
        _upgrade(at, each, known) for at, each in zip(places, unit.upgrades, strict=True)
    )
    if len({names.fold(each.name) for each in upgrades}) < len(upgrades):
        place.on("upgrades").note("Two upgrades have the same name.")
    for at, each in zip(places, upgrades, strict=True):
        gained = [name for other in upgrades if other is not each for name in other.weapons]
        if each.replaces and each.replaces not in (*weapons, *gained):
            at.on("replaces").note(f"It replaces {each.replaces}, which the unit does not have.")
        if each.sergeant_only and all(o.name != SERGEANT or o is each for o in upgrades):
            at.on("sergeant_only").note(
                f"It is for a sergeant, and the unit has no {SERGEANT} upgrade."
            )
    return replace(
        unit,
        faction=place.at("faction").find(unit.faction, known["factions"], "faction") or "",
        weapons=weapons,
        keywords=keywords.checked(place, unit.keywords, "unit"),
        upgrades=upgrades,
    )


def _upgrade(place: FilePosition, upgrade: SquadUpgrade, known: Known) -> SquadUpgrade:
    check_name(place.on("name"), upgrade.name)
    replaces = upgrade.replaces and place.on("replaces").find(
        upgrade.replaces, known["weapons"], "weapon"
    )
    weapons = place.on("weapons").find_all(upgrade.weapons, known["weapons"], "weapon")
    return replace(upgrade, replaces=replaces or "", weapons=weapons)


def _check_body(place: FilePosition, model: UnitType | Base, is_vehicle: bool) -> None:
    if is_vehicle and not model.hull:
        place.note("A walker or other vehicle needs a hull: { front = 12, side = 12, rear = 10 }.")
    if model.hull and not is_vehicle:
        place.on("hull").note("Only a walker or other vehicle has a hull.")
    if not model.profile.w:
        place.at("profile").on("w").note("w must be at least 1.")
    if not (is_vehicle or model.profile.t):
        place.at("profile").on("t").note("t must be at least 1.")


def _weapon(place: FilePosition, weapon: Weapon, known: Known) -> Weapon:
    melee = weapon.type == "Melee"
    if weapon.type == "Psychic":
        place.on("type").note(
            "In a campaign, a psychic attack is a gun with the Witchfire keyword."
        )
    elif not (melee or weapon.range):
        place.on("range").note("A gun needs a range.")
    return _armed(place, weapon, "campaign melee weapon" if melee else "campaign gun")


def _armed(place: FilePosition, weapon: Weapon, bearer: str) -> Weapon:
    if weapon.type == "Melee" and (weapon.range or weapon.shots > 1):
        place.on("range" if weapon.range else "shots").note(
            "A melee weapon has no range or shots. If it is a gun, give its type."
        )
    good = keywords.checked(place, weapon.keywords, bearer)
    wounds = any(split_keyword(each)[0] in _WOUND_WITHOUT_STRENGTH for each in good)
    if weapon.strength == "X" and not wounds:
        place.on("strength").note("Strength X wounds only through a keyword, such as Poisoned 4.")
    return replace(weapon, keywords=good)


def _base(place: FilePosition, base: Base, known: Known) -> Base:
    _check_body(place, base, is_vehicle=base.body == "walker")
    check_name(place.at("faction"), base.faction)
    return replace(
        base,
        faction=place.on("faction").find(base.faction, known["armouries"], "faction")
        or base.faction,
        issued=place.at("issued").find_all(base.issued, known["items"], "item"),
        keywords=keywords.checked(place, base.keywords, "base"),
    )


def _item(place: FilePosition, item: Item, known: Known) -> Weapon:
    fitting = {"gun": item.is_gun, "power": item.type == "Psychic"}
    if not fitting.get(item.kind, item.type == "Melee"):
        place.on("type").note(f"An item of kind {item.kind} cannot be of type {item.type}.")
    factions = place.at("factions").find_all(item.factions, known["armouries"], "faction")
    item = replace(item, factions=factions)
    if not item.attacks:
        if item.strength != "User" or item.ap < NEVER:
            place.on("ap" if item.ap < NEVER else "strength").note(
                f"strength and ap would have no effect on an item of kind {item.kind}."
            )
        return replace(item, keywords=keywords.checked(place, item.keywords, "worn item"))
    if min(item.armour, item.invulnerable) < NEVER:
        place.on("armour" if item.armour < NEVER else "invulnerable").note(
            "A save would have no effect on a weapon."
        )
    return _armed(place, item, "duel melee weapon" if item.kind == "melee" else "duel gun or power")


def _attack(place: FilePosition, recipe: Recipe, known: Known) -> Recipe:
    if recipe.key in map(names.fold, (*_RESERVED, *_POLICIES)):
        place.on("name").note("That name is taken by the standard rules. Choose another.")
    if not (recipe.own.words or recipe.foe.words):
        place.note("It has no effect. Give it one, such as self = { strength = 1 }.")
    if recipe.failed.words and not recipe.leadership_test:
        place.on("failed").note("failed would have no effect without leadership_test = true.")
    return recipe


CHECKS: dict[str, Callable[[FilePosition, Any, Known], Any]] = {
    "buildings": _building,
    "factions": _faction,
    "units": _unit,
    "weapons": _weapon,
    "bases": _base,
    "items": _item,
    "attacks": _attack,
}
"""Fighters are appraised later, against the finished armoury."""
