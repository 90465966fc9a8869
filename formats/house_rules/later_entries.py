"""Keeping a pack's meaning when a later release brings bases and items of its own.

The pack may have invented one of the same name, or filled a menu to its limit.
"""

from collections import Counter
from typing import Any

from msgspec import structs

from rules import names
from rules.fighters.catalogue import Base, Catalogue, Item, standard


def gives_way(old: object, table: dict[str, Any]) -> bool:
    """Whether the table is a whole entry, which must inherit nothing from a later namesake."""
    if not (isinstance(old, Base | Item) and old.since):
        return False
    given = set(map(names.fold, table))
    return all(names.fold(field.name) in given for field in structs.fields(old) if field.required)


def earlier_bases(catalogue: Catalogue) -> list[Base]:
    """Those that count towards a pack's limits. The menus of bases can hold the rest as well."""
    later = {base.name for base in standard().bases if base.since}
    return [base for base in catalogue.bases if not (base.since and base.name in later)]


def with_room(catalogue: Catalogue, most: int) -> Catalogue:
    """Without the later items that would put more than `most` on a faction's shelf."""
    sold = [item for item in catalogue.items if item.points is not None]
    shelves = Counter((faction, item.kind) for item in sold for faction in item.factions)

    def fitted(item: Item) -> Item:
        if not (item.since and item.points is not None and item in standard().items):
            return item
        roomy = tuple(each for each in item.factions if shelves[each, item.kind] <= most)
        return structs.replace(item, factions=roomy)

    return structs.replace(catalogue, items=tuple(map(fitted, catalogue.items)))
