"""Matching a character's wargear to our armoury: by name or a known alias, never by likeness."""

import re
from collections.abc import Iterable

from formats.rosters.selections import ProfileRow, Selection
from rules import names
from rules.combat.checks import NEVER
from rules.fighters.catalogue import Catalogue, Item

MOST_WEAPONS = 8

_OTHER_NAMES = {
    "Close combat weapon": (
        "Chainsword",
        "Chainaxe",
        "Combat blade",
        "Combat knife",
        "Chainsword/Combat Blade",
        "Chainswords/Combat Blades",
        "Chainsword or Combat Blade",
    ),
    "Power weapon": ("Power sword", "Power axe", "Power maul", "Power lance", "Power spear"),
    "Force weapon": ("Force sword", "Force axe", "Force stave", "Force staff"),
    "Power fist": ("Chainfist",),
    "Bolter": ("Boltgun",),
    "Combi-bolter": ("Twin-linked bolter", "Twin-linked boltgun"),
    "Terminator armour": tuple(
        f"{mark}{pattern} Terminator armour"
        for mark in ("Cataphractii", "Tartaros", "Indomitus")
        for pattern in ("", " pattern")
    ),
    "Bike": ("Space Marine bike", "Chaos bike", "Warbike"),
    "Jetbike": ("Eldar jetbike", "Scimitar jetbike"),
}
_ALIASES = {names.fold(other): ours for ours, others in _OTHER_NAMES.items() for other in others}
_PADDING = re.compile(r"\([^()]*\)|^(an?|single|pair of|two|legion) |, legion$", re.IGNORECASE)


class Armoury:
    def __init__(self, catalogue: Catalogue) -> None:
        own = {names.fold(item.name): item for item in catalogue.items}
        aliases = {other: own.get(names.fold(ours)) for other, ours in _ALIASES.items()}
        self._items = aliases | own

    def match(self, name: str) -> Item | None:
        bare = names.fold(_PADDING.sub("", name))
        keys = names.fold(name), bare, bare.removesuffix("s")
        return next(filter(None, map(self._items.get, keys)), None)


class MatchedWargear:
    """What one character carries."""

    def __init__(self, armoury: Armoury) -> None:
        self._armoury = armoury
        self.items: list[Item] = []
        self.matched: dict[str, str] = {}
        """The roster's name, to what it counts as."""
        self.left_out: list[str] = []
        self.invulnerable = NEVER
        """The best that the roster's own descriptions give."""

    def add(self, selection: Selection) -> None:
        if self.take(selection.name):
            self._read_saves(selection.name, selection.items)
        elif any(self._armoury.match(row.name) for row in selection.items):
            self.add_rows(selection.items)  # A bundle, such as a combi-weapon.
        elif not self._read_saves(selection.name, selection.items) and (
            selection.items or not selection.children  # Otherwise it is only a heading.
        ):
            self.left_out.append(selection.name)

    def add_rows(self, rows: Iterable[ProfileRow]) -> None:
        for row in rows:
            if not any([self.take(row.name), self._read_saves(row.name, [row])]):
                self.left_out.append(row.name)

    def take(self, name: str) -> bool:
        item = self._armoury.match(name)
        if item is None:
            return False
        if item not in self.items:
            if item.attacks and sum(each.attacks for each in self.items) >= MOST_WEAPONS:
                return False
            if item.kind == "mount" and self.mounted:  # F9.
                return False
            self.items.append(item)
        self.matched[name] = item.name
        return True

    @property
    def mounted(self) -> bool:
        return any(item.kind == "mount" for item in self.items)

    def _read_saves(self, name: str, rows: list[ProfileRow]) -> bool:
        save = min((row.invulnerable for row in rows), default=NEVER)
        if save < NEVER:
            self.invulnerable = min(self.invulnerable, save)
            parts = (
                self.matched.get(name, "").partition(" with ")[0],
                f"a {save}+ invulnerable save",
            )
            self.matched[name] = " with ".join(filter(None, parts))
        return save < NEVER
