"""Format 2 of the fighter file, which holds a profile and weapons in place of a build (F10)."""

from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from formats.fighter_fields import FieldReader
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS, Profile
from rules.combat.weapons import Weapon, WeaponType
from rules.errors import BadInput
from rules.fighters import custom
from rules.fighters.assembly import Appraisal
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Body, Fighter, Gear
from rules.fighters.weights import CLASSES

FORMAT = 2

_TYPED, _ARMY_LIST, _CORRECTED = _ORIGINS = "typed in", "army list", "army list, edited"
_FIELDS = (
    *("name", "base", "faction", "story", "origin", "points", "class", "body", "psyker"),
    *("armour", "invulnerable", "field", "keywords", "gear", "wargear", "rules"),
    *("datasheet_wounds", "profile", "weapons"),
)
_WEAPON_FIELDS = "name", "type", "strength", "ap", "shots", "hands", "keywords"


def to_table(fighter: Fighter) -> dict[str, Any]:
    """A class that was found by trial is left out, since reading the file finds it again."""
    table = {
        "format": FORMAT,
        "name": fighter.name,
        "base": fighter.base,
        "faction": fighter.faction,
        "story": fighter.story,
        "origin": _TYPED if fighter.typed_in else _CORRECTED if fighter.corrected else _ARMY_LIST,
        "points": fighter.points,
        "class": None if fighter.placed else fighter.weight,
        "body": fighter.body,
        "psyker": fighter.psyker,
        "armour": _unless_none(fighter.armour),
        "invulnerable": _unless_none(fighter.invulnerable),
        "field": _unless_none(fighter.ward),
        "keywords": fighter.traits,
        "gear": [gear.name for gear in fighter.gear],
        "datasheet_wounds": fighter.datasheet_wounds,
        "profile": msgspec.to_builtins(fighter.profile),
        "weapons": [_weapon_table(weapon) for weapon in fighter.weapons],
        "rules": msgspec.to_builtins(fighter.extras),
    }
    return {key: value for key, value in table.items() if value}


def from_table(table: dict[str, Any], reader: FieldReader, catalogue: Catalogue) -> Appraisal:
    fields = reader.fields(table, _FIELDS)
    weapons = reader.entries(fields.get("weapons", []), "weapons")
    origin = reader.word(fields.get("origin", ""), "origin", _ORIGINS)
    fighter = Fighter(
        name=reader.text(fields.get("name", ""), "name"),
        base=reader.text(fields.get("base", ""), "base"),
        faction=reader.text(fields.get("faction", ""), "faction"),
        body=reader.word(fields.get("body", ""), "body", get_args(Body)),
        points=reader.number(fields.get("points", 0), "points", 0),
        weight=reader.word(fields["class"], "class", (*CLASSES,)) if fields.get("class") else None,
        profile=_profile(reader, fields.get("profile", {})),
        armour=reader.roll(fields.get("armour", NEVER), "armour"),
        invulnerable=reader.roll(fields.get("invulnerable", NEVER), "invulnerable"),
        ward=reader.roll(fields.get("field", NEVER), "field"),
        psyker=reader.flag(fields.get("psyker", False), "psyker"),
        weapons=tuple(filter(None, (_weapon(reader, entry) for entry in weapons))),
        traits=reader.texts(fields.get("keywords", []), "keywords"),
        extras=reader.extras(fields.get("rules", [])),
        gear=tuple(map(Gear, reader.texts(fields.get("gear", []), "gear"))),
        story=reader.text(fields.get("story", ""), "story"),
        typed_in=origin == _TYPED,
        corrected=origin == _CORRECTED,
        datasheet_wounds=reader.number(fields.get("datasheet_wounds", 0), "datasheet_wounds", 0),
    )
    for name in reader.texts(fields.get("wargear", []), "wargear"):
        try:
            fighter = custom.carrying(fighter, [catalogue.item(name)])
        except BadInput as error:
            reader.problems += error.problems
    return custom.appraise_custom(fighter)


def _unless_none(roll: int) -> int | None:
    return roll if roll < NEVER else None


def _weapon_table(weapon: Weapon) -> dict[str, Any]:
    table = {
        "name": weapon.name,
        "type": weapon.type,
        "strength": weapon.strength,
        "ap": _unless_none(weapon.ap),
        "shots": None if weapon.type == "Melee" else weapon.shots,
        "hands": weapon.hands,
        "keywords": weapon.keywords or None,
    }
    return {key: value for key, value in table.items() if value is not None}


def _profile(reader: FieldReader, table: object) -> Profile:
    values = reader.fields(table, LABELS, "profile")
    if missing := [label for key, label in LABELS.items() if key not in values]:
        reader.problems.append(f"The profile has no {', '.join(missing)}.")
    return Profile(*(reader.number(values.get(key, 1), label, 1) for key, label in LABELS.items()))


def _weapon(reader: FieldReader, table: object) -> Weapon | None:
    if not isinstance(table, dict):
        reader.problems.append(
            "Each weapon is a [[weapons]] table. List those from the armoury under wargear."
        )
        return None
    own = FieldReader()
    fields = own.fields(table, _WEAPON_FIELDS, "A weapon")
    kind = own.word(fields.get("type", ""), "type", get_args(WeaponType))
    weapon = Weapon(
        own.text(fields.get("name", ""), "name"),
        kind,
        ap=own.roll(fields.get("ap", NEVER), "ap"),
        shots=own.number(fields.get("shots", 1), "shots", 1),
        hands=own.number(fields.get("hands", custom.usual_hands(kind)), "hands", 1),
        keywords=own.texts(fields.get("keywords", []), "keywords"),
    )
    strength = fields.get("strength", "User")
    if type(strength) is not int:
        weapon = replace(weapon, strength=own.text(strength, "strength"))
    elif kind != "Melee" and 1 <= strength <= custom.HIGHEST:
        weapon = replace(weapon, strength=str(strength))
    else:  # TOML reads +2 as 2, which would be another weapon.
        own.problems.append(
            'Put its strength in quotes: "+2" adds to the fighter\'s, and "6" is 6.'
        )
    name = names.shorten(names.tidy(weapon.name), custom.ITEM_NAME_LIMIT) or "A weapon"
    reader.problems += (f"{name}: {problem}" for problem in own.problems)
    return weapon
