"""Finding an item in our armoury: by name or a known alias, never by likeness."""

import re

from rules import names
from rules.fighters.catalogue import Catalogue, Item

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
    "Bike": ("Space Marine bike", "Chaos bike", "Warbike", "Spatha combat bike"),
    "Jump pack": ("Warhawk jump pack",),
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
