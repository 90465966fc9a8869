"""Finding the characters in a roster."""

from itertools import islice
from xml.etree.ElementTree import Element

from formats.rosters import candidates, editions, selections, unpack
from formats.rosters.armoury import Armoury
from formats.rosters.characters import convert
from formats.rosters.model import Character, Roster, Skipped
from rules.errors import BadInput
from rules.fighters.catalogue import Catalogue, standard

MOST_CHARACTERS = 250
MOST_IN_A_UNIT = 2000
"""Selections and profiles. Each of a unit's characters has to look through them all."""


def read(data: bytes, catalogue: Catalogue | None = None) -> Roster:
    """Raises BadInput if the file is unusable. An unusable character is only skipped."""
    root = unpack.tree(data)
    system = selections.label(root, "gameSystemName")
    for force in root.iter("force"):
        for element, _ in selections.filed(force):
            _check_unit(element)
    army = [
        (selections.label(force, "catalogueName") or "Army list", selection)
        for force in root.iter("force")
        for selection in selections.under(force)
    ]
    models = [row for _, unit in army for each in unit.walk() for row in each.models]
    edition = editions.of_roster(system, models)
    found = ((faction, c) for faction, unit in army for c in candidates.in_unit(unit, edition))
    listed = list(islice(found, MOST_CHARACTERS + 1))
    if len(listed) > MOST_CHARACTERS:
        raise BadInput(f"That roster has more than {MOST_CHARACTERS} characters. Split it up.")
    armoury = Armoury(catalogue or standard())
    characters: list[Character] = []
    skipped: list[Skipped] = []
    for faction, candidate in listed:
        try:
            characters.append(convert(candidate, faction, edition, armoury))
        except BadInput as error:
            name = candidate.custom_name or candidate.name
            skipped.append(Skipped(name, " ".join(error.problems)))
    read_as = "" if editions.named(system) is edition else edition.value
    name = selections.label(root) or "Roster"
    return Roster(name, system, tuple(characters), tuple(skipped), read_as)


def _check_unit(unit: Element) -> None:
    if sum(each.tag in ("selection", "profile") for each in unit.iter()) > MOST_IN_A_UNIT:
        name = selections.label(unit)
        raise BadInput(f'"{name}" has more than {MOST_IN_A_UNIT:,} selections and profiles.')
