"""Which keywords do something on a duellist, and where. `rules.duel.keywords` says what."""

from typing import Literal

from rules import names
from rules.combat.weapons import Weapon, split_keyword
from rules.errors import BadInput

Bearer = Literal["fighter", "melee weapon", "gun or power"]

NUMBERED = {
    **dict.fromkeys(("Poisoned", "Save cap"), range(2, 7)),
    **dict.fromkeys(("Extra attacks", "Fewer attacks", "Swift", "Slow"), range(1, 10)),
}
WOUND_WITHOUT_STRENGTH = ("Auto-kill", "Mind duel", "Poisoned")

_ANY_ATTACK = (
    *("Armourbane", "Auto-kill", "Gauss", "Mind duel", "No invulnerable", "Poisoned"),
    *("Rending", "Save cap", "Shred", "Twin-linked", "Wounds against Ld"),
)
_BLOWS = ("+1 A", "Enemy -1 A", "Master-crafted", "Rage", "Stun", "Unwieldy")
_SHOTS = ("Gets Hot", "Template")
_HANDLING = ("Extra attacks", "Extra blow", "Fewer attacks", "Slow", "Swift")

USEFUL: dict[Bearer, list[str]] = {
    "fighter": sorted((*_ANY_ATTACK, *_BLOWS, *_SHOTS, "Bike", "Burns out", "Fleet", "Flight")),
    "melee weapon": sorted((*_ANY_ATTACK, *_BLOWS, *_HANDLING)),
    "gun or power": sorted((*_ANY_ATTACK, *_SHOTS, "Blast")),
}
ALL = sorted({name for useful in USEFUL.values() for name in useful})


def bearer_of(weapon: Weapon) -> Bearer:
    return "melee weapon" if weapon.type == "Melee" else "gun or power"


def spelled(keyword: str, bearer: Bearer) -> str:
    """Its proper spelling. Raises BadInput if it is unknown, or would do nothing there."""
    text, number = split_keyword(names.shorten(names.tidy(keyword), 50).removesuffix("+"))
    name = names.find(text, ALL, str, "keyword")
    numbers = NUMBERED.get(name)
    if name not in USEFUL[bearer]:
        raise BadInput(f"{name} would have no effect on a {bearer}.")
    if numbers and number not in numbers:
        raise BadInput(f'{name} needs a number from {numbers[0]} to {numbers[-1]}: "{name} 3".')
    if number and not numbers:
        raise BadInput(f"{name} takes no number.")
    return f"{name} {number}" if number else name


def can_wound(weapon: Weapon) -> bool:
    keywords = (split_keyword(keyword)[0] for keyword in weapon.keywords)
    return weapon.strength != "X" or any(name in WOUND_WITHOUT_STRENGTH for name in keywords)
