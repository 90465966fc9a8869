"""The numbers in a roster, as catalogue authors type them."""

import re
from collections.abc import Iterable

from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS, Profile
from rules.errors import BadInput

MOST_POINTS = 2000

_DASHES = ("-", "–", "—")
_STAT = re.compile(r"([0-9]{1,2})\**(?:\([0-9+]{1,3}\**\))?\**")
_SAVE = re.compile(r"(?:[-–—]|([2-7])\+?)\**(?:/(?:[-–—]|([2-6])\+{0,2})|\(([2-6])\+\+\))?\**")
_STATED = re.compile(r"\b([2-6])\+{1,2} ?invul|invul\w{0,12} save of ([2-6])\+")
_GRANTS = re.compile(r"\b(confer|provide|grant|afford|give|gain|has\b|have\b)|^an? [2-6]|^[2-6]")
_CONDITIONS = re.compile(
    r"\b(against|if|when\w*|while|whilst|unless|until|within|only|once|not|no|may|can|cannot"
    r"|during|enemy|combat|melee|phase|turn|instead|increas\w*|improv\w*|re-?roll\w*)\b"
)


def profile(values: dict[str, str]) -> tuple[Profile, list[str]]:
    """With a note on each value that was more than a number."""
    numbers, notes, problems = {}, [], []
    for key, label in LABELS.items():
        text = values.get(key, "").replace(" ", "")
        # A dash is how a model that cannot shoot is printed.
        found = _STAT.fullmatch("0" if key == "bs" and text in _DASHES else text)
        least = int(key in ("s", "t", "w"))
        if not text:
            problems.append(f"{label} is missing.")
        elif not found or not least <= int(found[1]) <= 10:
            problems.append(f"{label} is {_quoted(text)}, not a number from {least} to 10.")
        else:
            numbers[key] = int(found[1])
            if text != found[1]:
                notes.append(f"{label} {_quoted(text)} is read as {numbers[key]}.")
    if problems:
        raise BadInput(*problems)
    return Profile(**numbers), notes


def saves(text: str) -> tuple[int, int]:
    """Armour, then invulnerable."""
    text = text.replace(" ", "")
    if alone := re.fullmatch(r"([2-6])\+\+\**", text):
        return NEVER, int(alone[1])
    if found := _SAVE.fullmatch(text):
        return int(found[1] or NEVER), int(found[2] or found[3] or NEVER)
    raise BadInput(
        f"Save is {_quoted(text)}, not one like 3+ or 3+/4++." if text else "Save is missing."
    )


def stated_invulnerable(description: str) -> int:
    """The save that an item's text gives outright. One with any condition does not count."""
    text = description.lower()
    for sentence in text.split(". ") if "invul" in text else ():
        found = _STATED.search(sentence) if "invul" in sentence else None
        if found and _GRANTS.search(sentence) and not _CONDITIONS.search(sentence):
            return int(found[1] or found[2])
    return NEVER


def points(costs: Iterable[str], models: int) -> int:
    total = 0.0
    for cost in costs:
        if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,20})?", cost):
            raise BadInput(f"A cost is {_quoted(cost)}, not a number of points.")
        total += float(cost)
    if not 0 <= (each := round(total / models)) <= MOST_POINTS:
        raise BadInput(f"It costs {each} points, not from 0 to {MOST_POINTS}.")
    return each


def _quoted(text: str) -> str:
    return f'"{names.shorten(names.tidy(text), 16)}"'
