"""The pop-up forms in which a custom fighter is typed. Each opens with what it now holds."""

from discord import ui

from cogs.ui.forms import Box, form
from cogs.ui.routes import control
from formats import datasheet
from referee.guild import custom_drafts
from referee.guild.fighter_drafts import Draft
from rules.fighters.assembly import TEXT_LIMIT
from rules.fighters.custom import ITEM_NAME_LIMIT, MOST_GEAR
from rules.fighters.model import Fighter
from rules.names import NAME_LIMIT

NAME, PROFILE, DETAILS, NEW_WEAPON = "name", "profile", "details", "weapon"
"""Any other form is that of one weapon, and is known by its key."""

_PROFILE = {
    "name": Box("Name", NAME_LIMIT, "Marshal Oriel", required=True),
    "profile": Box(
        datasheet.ORDER,
        80,
        "5 5 4 4 3 5 3 10",
        "Eight numbers from 0 to 10, as the Heresy and 40,000 up to 7th print them.",
        required=True,
    ),
    "armour": Box("Armour save", 8, "3+, or empty for none"),
    "invulnerable": Box("Invulnerable save", 8, "4+, or empty for none"),
    "base": Box("What it is", NAME_LIMIT, "Marshal", "Only shown on its card."),
}
_DETAILS = {
    "faction": Box("Faction", NAME_LIMIT, "Black Templars"),
    "story": Box("A line about them", TEXT_LIMIT),
    "gear": Box(
        "Other gear, one to a line",
        MOST_GEAR * (ITEM_NAME_LIMIT + 2),
        about="Only shown: saves and abilities are set by themselves.",
        is_tall=True,
    ),
    "ward": Box(
        "Field save", 8, "2+, or empty for none", "An invulnerable save, lost when first failed."
    ),
}
_WEAPON = {
    "name": Box("Name", ITEM_NAME_LIMIT, "Cinder glaive", required=True),
    "type": Box(
        "Type and shots",
        80,
        "Melee",
        "Melee, Pistol, Rapid Fire, Assault 2, Heavy 3, Psychic…",
    ),
    "strength": Box(
        "Strength", 8, "+2, or empty for its own", "User, +2, x2, or a number such as 6."
    ),
    "ap": Box(
        "AP",
        8,
        "3, or empty for none",
        "AP 3 ignores armour of 3+ or worse. A newer AP such as -2 is converted.",
    ),
    "keywords": Box(
        "Special rules",
        200,
        "Two-handed, Rending, Poisoned 4",
        "With commas between, from any edition. I list any that a duel leaves out.",
    ),
}
_FROM_THE_ARMOURY = "A name alone, such as Power fist or Iron halo, takes it from the armoury."


def custom_form(draft: Draft, name: str) -> ui.Modal:
    title, boxes, values = _contents(custom_drafts.fighter_of(draft), name)
    if draft.refused and draft.refused.form == name:
        values = draft.refused.answers
    fields = (box.filled(key, values.get(key, "")) for key, box in boxes.items())
    return form(control("custom-typed", draft.id, name), title, *fields)


def _contents(fighter: Fighter, name: str) -> tuple[str, dict[str, Box], dict[str, str]]:
    if name == NAME:
        return "Rename it", {"name": _PROFILE["name"]}, {"name": fighter.name}
    if name == PROFILE:
        return "A profile in the older style", _PROFILE, _profile(fighter)
    if name == DETAILS:
        return "More about it", _DETAILS, _details(fighter)
    if name == NEW_WEAPON:
        boxes = _WEAPON | {"name": _WEAPON["name"]._replace(about=_FROM_THE_ARMOURY)}
        return "A weapon in the older style", boxes, {}
    weapon = custom_drafts.weapon_of(fighter, name)
    return "Change the weapon", _WEAPON, datasheet.write_weapon(weapon)._asdict()


def _profile(fighter: Fighter) -> dict[str, str]:
    if fighter == custom_drafts.BLANK:
        return {}
    return {
        "name": fighter.name,
        "profile": datasheet.write_profile(fighter.profile),
        "armour": datasheet.write_save(fighter.armour),
        "invulnerable": datasheet.write_save(fighter.invulnerable),
        "base": "" if fighter.base == fighter.name else fighter.base,
    }


def _details(fighter: Fighter) -> dict[str, str]:
    return {
        "faction": fighter.faction,
        "story": fighter.story,
        "gear": "\n".join(gear.name for gear in fighter.gear),
        "ward": datasheet.write_save(fighter.ward),
    }
