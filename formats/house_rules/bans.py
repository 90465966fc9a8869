"""Lists of things that fighters may not take."""

from collections.abc import Iterable

from formats.house_rules.fields import FilePosition
from rules import names
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, Base, Item

_KEYS = {names.spoken(key): key for key in (*UPGRADES, *EXTRA_RULES)}


def checked(
    place: FilePosition, banned: Iterable[str], items: Iterable[Item], base: Base | None = None
) -> tuple[str, ...]:
    """The items' names and the upgrades' and extra rules' keys, for one base or for all."""
    by_name = {item.name: item for item in items}
    found = place.find_all(banned, [*by_name, *_KEYS], "item, upgrade or extra rule")
    for item in (by_name[name] for name in found if name in by_name):
        if item.points is None or (base and not item.is_sold_to(base)):
            buyer = names.with_article(base.name) if base else "a fighter"
            place.note(f"{item.name} is not sold to {buyer}, so the ban would have no effect.")
    return tuple(dict.fromkeys(name if name in by_name else _KEYS[name] for name in found))
