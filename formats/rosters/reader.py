"""Finding the characters in a roster."""

import re
from collections.abc import Iterator
from itertools import islice

from formats.rosters import selections, unpack
from formats.rosters.characters import Candidate, convert
from formats.rosters.model import Character, Roster, Skipped
from formats.rosters.selections import ProfileRow, Selection
from formats.rosters.wargear import Armoury
from rules.combat.profile import LABELS
from rules.errors import BadInput
from rules.fighters.catalogue import Catalogue, standard

MOST_CHARACTERS = 250
MOST_IN_A_UNIT = 2000
"""Selections and profiles. Each of a unit's characters has to look through them all."""

_LATER = re.compile(r"\b([89]|1\d)th\b|\bHH V[2-9]|Heresy.*(202\d|2nd|3rd|[23]\.0)", re.IGNORECASE)
_EARLIER = re.compile(r"40(,?000|k).*\b[2-7](nd|rd|th)\b", re.IGNORECASE)
_CHARACTER = re.compile(r"\b(character|ch)\b", re.IGNORECASE)


def read(data: bytes, catalogue: Catalogue | None = None) -> Roster:
    """Raises BadInput if the file is unusable. An unusable character is only skipped."""
    root = unpack.tree(data)
    system = selections.label(root, "gameSystemName")
    army = [
        (selections.label(force, "catalogueName") or "Army list", selection)
        for force in root.iter("force")
        for selection in selections.under(force)
    ]
    for _, unit in army:
        _check_unit(unit)
    _check_edition(system, [row for _, top in army for each in top.walk() for row in each.models])
    found = ((faction, each) for faction, top in army for each in _candidates(top, None, None))
    candidates = list(islice(found, MOST_CHARACTERS + 1))
    if len(candidates) > MOST_CHARACTERS:
        raise BadInput(f"That roster has more than {MOST_CHARACTERS} characters. Split it up.")
    armoury = Armoury(catalogue or standard())
    characters: list[Character] = []
    skipped: list[Skipped] = []
    for faction, candidate in candidates:
        try:
            characters.append(convert(candidate, faction, armoury))
        except BadInput as error:
            skipped.append(Skipped(candidate.name, " ".join(error.problems)))
    return Roster(selections.label(root) or "Roster", system, tuple(characters), tuple(skipped))


def _check_unit(unit: Selection) -> None:
    if sum(1 + len(each.models) + len(each.items) for each in unit.walk()) > MOST_IN_A_UNIT:
        raise BadInput(f'"{unit.name}" has more than {MOST_IN_A_UNIT:,} selections and profiles.')


def _check_edition(system: str, models: list[ProfileRow]) -> None:
    # The second Horus Heresy has all eight characteristics too, but adds Movement.
    fits = any(row.values.keys() >= LABELS.keys() and "m" not in row.values for row in models)
    named = _EARLIER.search(system) or system.startswith("Warhammer 30,000")
    moves = any("m" in row.values for row in models)
    if _LATER.search(system) or not (fits or _EARLIER.search(system) or (named and not moves)):
        raise BadInput(
            f"That roster is for {system or 'a game that it does not name'}. Only lists with the "
            "WS/BS/S/T/W/I/A/Ld profile can be imported: Warhammer 40,000 up to 7th edition, "
            "and the first edition of the Horus Heresy."
        )


def _candidates(
    selection: Selection, parent: Selection | None, grandparent: Selection | None
) -> Iterator[Candidate]:
    holder, above = selection, parent
    # A promotion may carry the profile of the model that it was bought for.
    if parent and parent.kind == "model" and selection.kind == "upgrade" and not parent.models:
        holder, above = parent, grandparent
    previous = None
    for row in selection.models:
        if row != previous and _is_character(row, holder):
            yield Candidate(row.name or holder.name or "Nameless", row, holder, above)
        previous = row
    if not selection.has_model and _is_tagged(selection) and not (parent and _is_tagged(parent)):
        shares_profile = parent is not None and parent.models
        if not shares_profile and (parent is None or selection.kind == "model"):
            yield Candidate(selection.name or "Nameless", None, selection, parent)
    for child in selection.children:
        yield from _candidates(child, selection, parent)


def _is_character(row: ProfileRow, holder: Selection) -> bool:
    unit_type = row.values.get("unittype", "")
    if _CHARACTER.search(unit_type):
        return True
    is_alone = len(holder.models) <= 1 and holder.number == 1
    return is_alone and (_is_tagged(holder) or (not unit_type and "hq" in holder.categories))


def _is_tagged(selection: Selection) -> bool:
    return any(tag in selection.categories for tag in ("character", "independentcharacter"))
