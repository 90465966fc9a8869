"""What a fighter looks like, from its body, weapons and faction. Any fighter has a look."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from rules.combat.weapons import Weapon
from rules.dice import pick, seeded
from rules.fighters.model import Fighter

T = TypeVar("T")

Frame = Literal["plated", "robed", "lean", "hovering", "monster", "bloated", "walker"]
Head = Literal[
    "helm",
    "horned",
    "tusked",
    "crested",
    "skull",
    "cap",
    "lens",
    "beast",
    "bearded",
    "bobbed",
    "hooded",
]
Arm = Literal["sword", "saw", "axe", "hammer", "mace", "fist", "claws", "spear", "whip", "bare"]
Gun = Literal["pistol", "rifle", "cannon"]


class Livery(NamedTuple):
    """Names of paints."""

    main: str
    trim: str
    glow: str


class Look(NamedTuple):
    frame: Frame
    head: Head
    livery: Livery
    arm: Arm
    gun: Gun | None
    powered: bool
    psyker: bool
    flies: bool
    rides: bool


# The first pattern that is found in a name decides.
_FACTIONS: dict[str, tuple[Head, Livery]] = {
    "daemon": ("horned", Livery("pink", "gold", "cyan")),
    "death guard|nurgle": ("horned", Livery("olive", "bone", "lime")),
    "thousand sons|tzeentch": ("crested", Livery("teal", "gold", "pink")),
    "chaos|world eaters|heretic": ("horned", Livery("red", "gold", "orange")),
    "wolves": ("bearded", Livery("ice", "gold", "cyan")),
    "sisters|sororitas": ("bobbed", Livery("slate", "red", "gold")),
    "blood angels|mechanicus": ("helm", Livery("red", "bone", "lime")),
    "dark angels|salamanders": ("helm", Livery("green", "bone", "orange")),
    "custodes|imperial fists": ("helm", Livery("gold", "red", "cyan")),
    "grey knights": ("helm", Livery("steel", "red", "cyan")),
    "marines|astartes": ("helm", Livery("blue", "gold", "cyan")),
    "necron": ("skull", Livery("steel", "teal", "lime")),
    "assassin": ("skull", Livery("slate", "red", "orange")),
    r"\borks?\b": ("tusked", Livery("green", "red", "gold")),
    "dark eldar|drukhari": ("crested", Livery("violet", "teal", "lime")),
    "eldar|craftworld": ("crested", Livery("teal", "bone", "pink")),
    r"\bt.?au\b": ("lens", Livery("orange", "bone", "cyan")),
    "tyranid|genestealer": ("beast", Livery("violet", "bone", "lime")),
    "guard|militarum": ("cap", Livery("olive", "red", "cyan")),
}
# Some bases do not look like the rest of their faction.
_HEADS: dict[str, Head] = {
    "chaplain|wolf priest": "skull",
    "avatar": "crested",
    "ethereal|haemonculus|ministorum|confessor|inquisitor": "hooded",
    "archite": "bobbed",
}
_FRAMES: dict[str, Frame] = {"destroyer lord": "hovering", "unclean one": "bloated"}
_LIVERIES = {
    "avatar": Livery("orange", "slate", "gold"),
    "wolf priest": Livery("slate", "ice", "cyan"),
    "pariah": Livery("bone", "gold", "lime"),
    "big mek": Livery("gold", "slate", "cyan"),
    "painboss": Livery("bone", "red", "lime"),
    "warlock": Livery("slate", "bone", "pink"),
    "dracon": Livery("teal", "violet", "lime"),
    "archite": Livery("red", "violet", "lime"),
    "haemonculus": Livery("slate", "violet", "lime"),
    "shas'el": Livery("gold", "bone", "cyan"),
    "ethereal": Livery("bone", "orange", "cyan"),
    "lictor": Livery("slate", "bone", "lime"),
    "ministorum": Livery("leather", "bone", "gold"),
    "confessor": Livery("red", "gold", "orange"),
    "palatine": Livery("bone", "red", "gold"),
    "unclean one": Livery("olive", "bone", "lime"),
    "keeper of secrets": Livery("violet", "pink", "cyan"),
    "grand master": Livery("steel", "gold", "cyan"),
    "justicar": Livery("steel", "blue", "cyan"),
    "inquisitor": Livery("red", "slate", "gold"),
}
_OTHER_HEADS: tuple[Head, ...] = ("helm", "horned", "crested", "lens", "bearded", "skull")
_OTHER_LIVERIES = (
    Livery("red", "bone", "gold"),
    Livery("blue", "bone", "cyan"),
    Livery("gold", "slate", "cyan"),
    Livery("green", "gold", "lime"),
    Livery("violet", "gold", "pink"),
    Livery("teal", "steel", "lime"),
)
_ALIKE = ({"blue", "ice"}, {"ice", "steel"}, {"green", "olive"}, {"gold", "orange"})
_ARMS: dict[str, Arm] = {
    "bare hands": "bare",
    "neuro|claw|klaw|talon|scissorhand|syringe": "claws",
    "fist|gauntlet|dreadnought": "fist",
    "chain|eviscerator": "saw",
    "hammer": "hammer",
    r"axe|choppa|cleaver": "axe",
    "crozius|mace|maul|club": "mace",
    "staff|stave|spear|lance|glaive|scythe|halberd|nemesis force weapon|honour blade": "spear",
    "whip|lash|agoniser|flail": "whip",
}
_GUNS: dict[str, Gun] = {"Pistol": "pistol", "Heavy": "cannon", "Ordnance": "cannon"}


def arm_of(weapon: Weapon) -> Arm:
    """The kind of thing that a melee weapon is, as far as its real name shows."""
    return _found(_ARMS, weapon.name) or "sword"


def gun_of(weapon: Weapon) -> Gun:
    return _GUNS.get(weapon.type, "rifle")


@lru_cache(maxsize=512)
def looks_of(fighters: tuple[Fighter, Fighter]) -> tuple[Look, Look]:
    """The second changes colours if they could be taken for the first's."""
    first, second = map(_look, fighters)
    if _are_alike(first.livery, second.livery):
        spare = next(each for each in _OTHER_LIVERIES if not _are_alike(first.livery, each))
        second = second._replace(livery=spare)
    return first, second


def holding(look: Look, weapon: Weapon) -> Look:
    if weapon.is_gun:
        return look._replace(gun=gun_of(weapon))
    if weapon.type == "Melee":
        return look._replace(arm=arm_of(weapon), powered=weapon.ap <= 3)
    return look


def _look(fighter: Fighter) -> Look:
    dice = seeded(fighter.faction, "look")
    invented = pick(dice, _OTHER_HEADS), pick(dice, _OTHER_LIVERIES)
    head, livery = _found(_FACTIONS, fighter.faction) or invented
    own_head = _found(_HEADS, fighter.base) or head
    look = Look(
        _found(_FRAMES, fighter.base) or _frame(fighter, head, own_head),
        own_head,
        _found(_LIVERIES, fighter.base) or livery,
        arm="bare",
        gun=None,
        powered=False,
        psyker=fighter.psyker,
        flies="Flight" in fighter.traits,
        rides="Bike" in fighter.traits and fighter.body == "infantry",
    )
    for weapon in reversed(fighter.weapons):
        look = holding(look, weapon)
    return look


def _frame(fighter: Fighter, head: Head, own_head: Head) -> Frame:
    """`head` is its faction's."""
    if fighter.body != "infantry":
        return fighter.body
    if own_head in ("cap", "hooded") or (fighter.psyker and fighter.armour > 3):
        return "robed"
    is_bulky = head == "tusked" or (fighter.armour <= 3 and head != "crested")
    return "plated" if is_bulky and own_head != "bobbed" else "lean"


def _are_alike(first: Livery, second: Livery) -> bool:
    return first.main == second.main or {first.main, second.main} in _ALIKE


def _found(table: Mapping[str, T], name: str) -> T | None:
    return next((value for key, value in table.items() if re.search(key, name, re.I)), None)
