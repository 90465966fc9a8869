"""A newer edition's datasheet, typed as it is printed, and converted as an army list's is."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from formats.rosters import characters, values
from formats.rosters.armoury import Armoury
from formats.rosters.candidates import Candidate
from formats.rosters.editions import Edition
from formats.rosters.model import Roster
from formats.rosters.selections import ProfileRow, Selection
from rules import names
from rules.errors import BadInput
from rules.fighters.catalogue import Catalogue
from rules.fighters.custom import MOST_WEAPONS, NO_FACTION


class Columns(NamedTuple):
    """The columns of an edition's datasheets, with an example of each row."""

    edition: Edition
    title: str
    profile: str
    profile_example: str
    weapon: str
    weapon_examples: tuple[str, str]


LAYOUTS = {
    "10th": Columns(
        Edition.TENTH,
        "10th edition",
        "M T Sv W Ld OC",
        '6" 4 3+ 5 6+ 1',
        "Range A WS/BS S AP D",
        ("Ash sword [Lethal Hits] Melee 5 2+ 5 -2 2", 'Hand gun [Pistol] 12" 1 2+ 4 0 1'),
    ),
    "9th": Columns(
        Edition.EIGHTH,
        "8th or 9th edition",
        "M WS BS S T W A Ld Sv",
        '6" 2+ 2+ 4 4 5 4 9 3+',
        "Range Type S AP D",
        ("Ash sword Melee Melee +1 -3 1", 'Hand gun 12" Pistol 1 4 0 1'),
    ),
}

_KEYS = {"sv": "save"}
_LABEL = re.compile(r"\b(m|ws|bs|s|t|w|a|ld|sv|oc)\s*[:=]?\s*(?=[0-9d-])")
_KEYWORDS = re.compile(r"\[([^\[\]]*)\]")
_RANGE = r"(?P<name>.+?) (?P<range>melee|[0-9]{1,3})"
_HARM = r"(?P<s>\S+) (?P<ap>0|-[1-6]?) (?P<d>(?:[0-9]?d[36]|[0-9]{1,2})(?:\+[0-9])?)"
_TYPE = r"melee|(?:pistol|assault|heavy|rapid fire|grenade|dakka) ?\S+"
_WEAPON_ROWS = {
    Edition.TENTH: re.compile(rf"{_RANGE} (?P<a>\S+) (?P<skill>[2-6]\+?|n/a|-) {_HARM}", re.I),
    Edition.EIGHTH: re.compile(rf"{_RANGE}(?: (?P<type>{_TYPE}))? {_HARM}(?P<rules> .+)?", re.I),
}


def read(layout_key: str, boxes: Mapping[str, str], catalogue: Catalogue) -> Roster:
    """A list of one. The boxes are name, faction, profile, invulnerable and weapons.

    Raises BadInput with every row that cannot be read, or else with each unusable value.
    """
    layout, name = LAYOUTS[layout_key], names.tidy(boxes.get("name", ""))
    lines = [line for line in boxes.get("weapons", "").splitlines() if line.strip()]
    rows, problems = [], [] if name else ["It needs a name."]
    try:
        rows.append(_model(name, boxes, layout))
    except BadInput as error:
        problems += error.problems
    if len(lines) > MOST_WEAPONS:
        problems.append(f"It has {len(lines)} weapons; {MOST_WEAPONS} is the limit (F10).")
    for line in lines[:MOST_WEAPONS]:
        try:
            rows.append(_weapon(line, layout))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    model, *arms = rows
    sheet = Selection(name, "", "model", 1, "0", set(), [], [], [model], arms, [], has_model=True)
    faction = names.tidy(boxes.get("faction", "")) or NO_FACTION
    found = characters.convert(
        Candidate(name, model, sheet, None), faction, layout.edition, Armoury(catalogue)
    )
    notes = [note for note in found.notes if note != characters.PRICED_ELSEWHERE]
    notes.append("A monster, bike or jump pack is set under Rename or correct.")
    found = replace(found, fighter=replace(found.fighter, typed_in=True), notes=tuple(notes))
    return Roster("Your datasheet", layout.edition.value, (found,), (), typed_as=layout_key)


def _cells(text: str) -> list[str]:
    """Without inch marks, or what a phone's keyboard or a pasted table adds."""
    text = unicodedata.normalize("NFKC", names.tidy(text))
    return re.sub("[–—−‑]", "-", re.sub(r"""["“”′|,;]|(?<=[0-9])['’]+""", " ", text)).split()


def _model(name: str, boxes: Mapping[str, str], layout: Columns) -> ProfileRow:
    columns, text = layout.profile.lower().split(), " ".join(_cells(boxes.get("profile", "")))
    labels, cells = _LABEL.findall(text.lower()), _LABEL.sub(" ", text.lower()).split()
    problems = []
    if len(cells) != len(columns) or (labels and sorted(labels) != sorted(columns)):
        problems.append(
            f"In {layout.title} a profile is {layout.profile}, such as {layout.profile_example}."
        )
    save = values.compact(boxes.get("invulnerable", "")).lower()
    if save not in (*values.BLANKS, "none") and values.roll(save) not in range(2, 7):
        problems.append("The invulnerable save is a roll such as 4+. Leave it empty for none.")
    if problems:
        raise BadInput(*problems)
    keys = (_KEYS.get(column, column) for column in labels or columns)
    return ProfileRow(name, dict(zip(keys, cells, strict=True)) | {"inv": save})


def _weapon(line: str, layout: Columns) -> ProfileRow:
    text = " ".join(_cells(_KEYWORDS.sub(" ", line)))
    found = _WEAPON_ROWS[layout.edition].fullmatch(text)
    if found is None:
        raise BadInput(
            f'"{names.shorten(names.tidy(line), 40)}" is not a weapon\'s row: its name, any '
            f"[keywords], then {layout.weapon}. For example: {layout.weapon_examples[0]}"
        )
    cells = {key: value.strip() for key, value in found.groupdict().items() if value}
    if skill := cells.pop("skill", ""):
        cells["ws" if cells["range"].lower() == "melee" else "bs"] = skill
    if "a" in cells and not values.amount(cells["a"]):
        raise BadInput(f"{names.shorten(cells['name'], 40)}: A is a number, or dice such as D6.")
    between = ". " if layout.edition is Edition.EIGHTH else ", "
    rules = [word for each in _KEYWORDS.findall(line) for word in names.tidy(each).split(",")]
    cells["rules"] = between.join(filter(None, [*rules, cells.get("rules", "")]))
    return ProfileRow(cells.pop("name"), cells)
