"""A model's profile in any edition, as the duel's eight characteristics (F12)."""

import re
from collections.abc import Callable
from typing import NamedTuple

from formats.rosters import values, weapons
from formats.rosters.editions import Edition
from formats.rosters.model import Conversion
from formats.rosters.saves import Protection
from formats.rosters.selections import ProfileRow
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS, Profile
from rules.errors import BadInput
from rules.fighters.custom import HIGHEST, MOST_DATASHEET_WOUNDS, least

MOST_WOUNDS = MOST_ATTACKS = 6
USUAL_INITIATIVE = 4

_WEAPON_SKILL = {2: 6, 3: 4, 4: 3}
_INITIATIVE = {
    "genestealer cult": USUAL_INITIATIVE,
    "aeldari|drukhari|eldar|asuryani|craftworld|harlequin|ynnari": 6,
    "astartes|space marine|custodes|tyranid|grey knights|deathwatch|space wolves|blood angels"
    "|dark angels|black templars|death guard|thousand sons|world eaters|emperor.s children"
    "|ultramarine|imperial fists|salamanders|raven guard|iron hands|white scars": 5,
    r"\borks?\b|\bt.?au\b": 3,
    "necron": 2,
}
_COLUMNS = {"move": "m", "movement": "m", "attacks": "a", "strength": "s"}


class Reading(NamedTuple):
    profile: Profile
    conversions: tuple[Conversion, ...]
    notes: list[str]


def read(row: ProfileRow, items: list[ProfileRow], edition: Edition, faction: str) -> Reading:
    """`items` are its weapons and other profiles. Raises BadInput with each unusable value."""
    sheet = _Sheet(_undamaged(row, items))
    if edition is Edition.TENTH:
        _tenth(sheet, [item for item in items if item.is_weapon])
    elif edition is Edition.EIGHTH:
        _eighth(sheet)
    else:
        _as_printed(sheet, edition)
    if sheet.problems:
        raise BadInput(*sheet.problems)
    if edition.uses_rolls:
        found = (i for name, i in _INITIATIVE.items() if re.search(name, faction, re.IGNORECASE))
        sheet.texts["i"], sheet.numbers["i"] = "by faction", next(found, USUAL_INITIATIVE)
    conversions = (
        Conversion(label, sheet.texts[key], str(sheet.numbers[key]))
        for key, label in LABELS.items()
    )
    return Reading(Profile(**sheet.numbers), tuple(conversions), sheet.notes)


def datasheet_wounds(conversions: tuple[Conversion, ...], edition: Edition) -> int:
    """0 if they were not converted."""
    printed = next(values.amount(each.read) for each in conversions if each.name == LABELS["w"])
    return min(printed or 0, MOST_DATASHEET_WOUNDS) if edition.uses_rolls else 0


def saves(row: ProfileRow, edition: Edition) -> Protection:
    text = row.values.get("save", "")
    if edition is Edition.EIGHTH and (daemonic := values.daemonic_save(text)):
        return Protection(invulnerable=daemonic)
    invulnerable = values.roll(row.values.get("inv", "")) or NEVER
    return Protection(*values.saves(text)).best(Protection(invulnerable=invulnerable))


class _Sheet:
    """Takes each value that it can, and notes each that it cannot."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts
        self.numbers: dict[str, int] = {}
        self.notes: list[str] = []
        self.problems: list[str] = []

    def amount(self, key: str, convert: Callable[[int], int] = int) -> None:
        found = values.amount(self.texts.get(key, ""))
        usable = found is not None and found >= least(key)
        self.take(key, found if usable else None, convert, f"a number of at least {least(key)}")

    def roll(self, key: str, convert: Callable[[int], int]) -> None:
        self.take(key, values.roll(self.texts.get(key, "")), convert, "a roll such as 3+")

    def take(self, key: str, found: int | None, convert: Callable[[int], int], wanted: str) -> None:
        text = self.texts.get(key, "")
        # A dash is how a model that cannot shoot is printed.
        if key == "bs" and text and values.compact(text) in values.BLANKS:
            self.numbers[key] = 0
        elif found is not None:
            self.numbers[key] = max(0, min(HIGHEST, convert(found)))
        elif text:
            self.problems.append(f"{LABELS[key]} is {values.quoted(text)}, not {wanted}.")
        else:
            self.problems.append(f"{LABELS[key]} is missing.")


def _as_printed(sheet: _Sheet, edition: Edition) -> None:
    for key, label in LABELS.items():
        text = values.compact(sheet.texts.get(key, ""))
        if edition is Edition.CLASSIC:
            found = values.number(text)
            usable = found is not None and least(key) <= found <= HIGHEST
            sheet.take(key, found if usable else None, int, f"a number from {least(key)} to 10")
        else:
            sheet.amount(key)
        if key in sheet.numbers and text not in (str(sheet.numbers[key]), *values.BLANKS):
            sheet.notes.append(f"{label} {values.quoted(text)} is read as {sheet.numbers[key]}.")


def _eighth(sheet: _Sheet) -> None:
    _skills(sheet)
    for key in ("s", "t", "ld"):
        sheet.amount(key)
    sheet.amount("w", _wounds)
    sheet.amount("a", lambda attacks: max(1, min(MOST_ATTACKS, attacks - 1)))


def _tenth(sheet: _Sheet, arms: list[ProfileRow]) -> None:
    melee = [row.values for row in arms if weapons.is_melee(row)]
    if not melee:
        raise BadInput("It has no melee weapon, which is where its WS, S and A would come from.")
    # A pet or a steed, which only adds attacks, says nothing of its owner.
    first = min(melee, key=lambda each: "extra attacks" in each.get("rules", "").lower())
    guns = [row.values.get("bs", "") for row in arms if not weapons.is_melee(row)]
    sheet.texts |= {
        "ws": first.get("ws", ""),
        "a": first.get("a", ""),
        "s": min((each["s"] for each in melee), key=lambda text: values.amount(text) or 99),
        "bs": min(guns, key=lambda text: values.roll(text) or 99, default="-"),
    }
    if guns and not values.roll(sheet.texts["bs"]):  # With a BS of 0 it could not fire them.
        sheet.texts["bs"] = sheet.texts["ws"]
        sheet.notes.append("Its guns need no roll to hit, so its BS goes by its WS.")
    _skills(sheet)
    sheet.amount("t", lambda toughness: min(toughness, 5) + max(0, toughness - 5) // 2)
    sheet.amount("s", lambda strength: min(strength, sheet.numbers.get("t", HIGHEST)))
    sheet.amount("w", _wounds)
    sheet.amount("a", lambda attacks: max(2, min(MOST_ATTACKS, (attacks + 1) // 2)))
    sheet.roll("ld", lambda roll: 15 - roll)


def _skills(sheet: _Sheet) -> None:
    sheet.roll("ws", lambda roll: _WEAPON_SKILL.get(roll, 2))
    sheet.roll("bs", lambda roll: 7 - roll)


def _wounds(wounds: int) -> int:
    return min(MOST_WOUNDS, (wounds + 1) // 2)


def _undamaged(row: ProfileRow, items: list[ProfileRow]) -> dict[str, str]:
    """Its values, with each * filled in from the top of its damage table."""
    table = [item.values for item in items if item.is_damage_table]
    steps = [step for step in table if _remaining(step)]
    starred = [key for key, text in row.values.items() if text == "*"]
    if not (starred and steps):
        return dict(row.values)
    top = max(steps, key=_remaining)
    columns = [key for key in top if key != "remaining"]
    # The columns are named in a heading row, or for themselves, or follow the order of the stars.
    if heading := next((step for step in table if not _remaining(step)), None):
        titles = [names.fold(heading.get(column, "")) for column in columns]
    else:
        titles = starred if set(starred).isdisjoint(columns) else columns
    filled = {_COLUMNS.get(t, t): top[column] for t, column in zip(titles, columns, strict=False)}
    return row.values | {key: filled[key] for key in starred if key in filled}


def _remaining(step: dict[str, str]) -> int:
    found = re.match(r"[0-9]{1,3}", step["remaining"])
    return int(found[0]) if found else 0
