"""The numbers in a roster, as catalogue authors type them."""

import re
from collections.abc import Iterable

from rules import names
from rules.combat.checks import NEVER
from rules.errors import BadInput
from rules.fighters.custom import MOST_POINTS

BLANKS = ("", "-", "N/A", "n/a")

_DASHES = str.maketrans("–—−‑×", "----x")
_NUMBER = re.compile(r"([0-9]{1,2})\**(?:\([0-9+]{1,3}\**\))?\**")
_DICE = re.compile(r"([0-9]?)[Dd]([36])(?:\+([0-9]{1,2}))?\**")
_ROLL = re.compile(r"([2-9]|1[0-2])\+{0,2}\**")
_SAVE = re.compile(r"(?:-|([2-7])\+?)\**(?:/(?:-|([2-6])\+{0,2})|\(([2-6])\+\+\))?\**")
_DAEMONIC_SAVE = re.compile(r"([2-6])\+/[2-6]\+")


def compact(text: str) -> str:
    """With no spaces, and one kind of dash."""
    return text.replace(" ", "").translate(_DASHES)


def number(text: str) -> int | None:
    """4, 4* and 4(5) are all 4."""
    found = _NUMBER.fullmatch(compact(text))
    return int(found[1]) if found else None


def amount(text: str) -> int | None:
    """A number, or the mean of dice such as D6+1, rounded down."""
    if dice := _DICE.fullmatch(compact(text)):
        return int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)
    return number(text)


def roll(text: str) -> int | None:
    found = _ROLL.fullmatch(compact(text))
    return int(found[1]) if found else None


def saves(text: str) -> tuple[int, int]:
    """Armour, then invulnerable."""
    text = compact(text)
    if alone := re.fullmatch(r"([2-6])\+\+\**", text):
        return NEVER, int(alone[1])
    if found := _SAVE.fullmatch(text):
        return int(found[1] or NEVER), int(found[2] or found[3] or NEVER)
    raise BadInput(
        f"Save is {quoted(text)}, not one like 3+ or 3+/4++." if text else "Save is missing."
    )


def daemonic_save(text: str) -> int | None:
    """The first of 9th edition's pair, which is for melee and which no AP changes."""
    found = _DAEMONIC_SAVE.fullmatch(compact(text))
    return int(found[1]) if found else None


def points(costs: Iterable[str], models: int) -> int:
    total = 0.0
    for cost in costs:
        if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,20})?", cost):
            raise BadInput(f"A cost is {quoted(cost)}, not a number of points.")
        total += float(cost)
    if not 0 <= (each := round(total / models)) <= MOST_POINTS:
        raise BadInput(f"It costs {each} points, not from 0 to {MOST_POINTS}.")
    return each


def quoted(text: str) -> str:
    return f'"{names.shorten(names.tidy(text), 16)}"'
