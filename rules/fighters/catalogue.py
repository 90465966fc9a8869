"""Everything that a fighter can be built from."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules import content, names
from rules.combat.checks import NEVER
from rules.combat.profile import Hull, Profile
from rules.combat.weapons import Name, Points, Save, Source, Weapon
from rules.fighters.model import Body, Build


class Base(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    faction: Name
    points: Points
    body: Body
    profile: Profile
    armour: Save = NEVER
    invulnerable: Save = NEVER
    hull: Hull | None = None
    psyker: bool = False
    issued: Annotated[tuple[str, ...], Meta(max_length=6)] = ()
    keywords: tuple[str, ...] = ()
    source: Source = "catalogue"
    banned: tuple[str, ...] = ()
    """As in `Catalogue`, for this base alone."""
    since: str = ""
    """The release that brought it, unless that was the first."""


class Item(Weapon, frozen=True, kw_only=True):
    kind: Literal["melee", "gun", "power", "armour", "gear", "mount"]
    factions: tuple[str, ...]
    points: Points | None = None
    armour: Save = NEVER
    invulnerable: Save = NEVER
    since: str = ""
    """As in `Base`."""

    @property
    def attacks(self) -> bool:
        return self.kind in ("melee", "gun", "power")

    @property
    def psykers_only(self) -> bool:
        """Whether it takes a psyker to carry it (A8)."""
        return self.kind == "power" or "Auto-kill" in self.keywords

    def is_sold_to(self, base: Base) -> bool:
        """Bans aside (F2)."""
        return (
            self.points is not None
            and base.faction in self.factions
            and self.name not in base.issued
            and (base.psyker or not self.psykers_only)
            and not (base.hull and self.type == "Heavy")
        )


class FighterUpgrade(NamedTuple):
    """Special wargear (F3)."""

    key: str
    effect: str
    points: int
    limit: int = 1
    raises: str = ""


UPGRADES = {
    upgrade.key: upgrade
    for upgrade in (
        FighterUpgrade("strength", "+1 Strength", 20, limit=2, raises="s"),
        FighterUpgrade("toughness", "+1 Toughness", 20, raises="t"),
        FighterUpgrade("fist", "One attack as a power fist", 40),
        FighterUpgrade("initiative", "+1 Initiative", 20, raises="i"),
        FighterUpgrade("attack", "+1 Attack", 30, raises="a"),
        FighterUpgrade("weapon-skill", "+1 Weapon Skill", 45, raises="ws"),
        FighterUpgrade("ballistic-skill", "+1 Ballistic Skill", 45, raises="bs"),
        FighterUpgrade("invulnerable", "+1 invulnerable save", 30),
    )
}

EXTRA_RULES = {
    "furious": "+1 Strength in the round of its charge",
    "counter": "+1 Attack in a round that it received",
    "slippery": "Jumps out on 4+",
    "bandolier": "Three more shots",
    "thick-skull": "Cannot be stunned",
    "blademaster": "Re-rolls parry rolls of 1",
    "hatred": "Re-rolls misses in the first melee round",
    "last-stand": "+1 Attack in a round begun on its last wound",
    "fleet": "+1 in the Point Blank roll-off",
    "marksman": "Re-rolls 1s to hit with guns",
    "stunning": "Its melee blows can stun",
    "unfeeling": "Ignores an unsaved wound on a 6",
}
"""The free rules that a fighter may take, each with its effect (F4)."""


def label_of(key: str) -> str:
    """What players call an upgrade or an extra rule. An item's name is already that."""
    if key in UPGRADES:
        return UPGRADES[key].effect
    return names.spoken(key) if key in EXTRA_RULES else key


class UpgradePrice(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    """The upgrade's key."""
    points: Points


class Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    bases: tuple[Base, ...] = ()
    items: tuple[Item, ...] = ()
    fighters: tuple[Build, ...] = ()
    """The ready-made ones."""
    upgrades: tuple[UpgradePrice, ...] = tuple(
        UpgradePrice(key, upgrade.points) for key, upgrade in UPGRADES.items()
    )
    banned: tuple[str, ...] = ()
    """What nobody may take: items by name, and upgrades and extra rules by key."""

    @property
    def factions(self) -> list[str]:
        return list(dict.fromkeys(base.faction for base in self.bases))

    def base(self, name: str) -> Base:
        return names.find(name, self.bases, lambda base: base.name, "base")

    def item(self, name: str) -> Item:
        return names.find(name, self.items, lambda item: item.name, "item")

    def upgrade(self, key: str) -> FighterUpgrade:
        """At this catalogue's price."""
        points = next(price.points for price in self.upgrades if price.name == key)
        return UPGRADES[key]._replace(points=points)

    def ready_made(self, name: str) -> Build:
        return names.find(name, self.fighters, lambda build: build.name, "ready-made fighter")


@cache
def standard() -> Catalogue:
    return Catalogue(
        content.load("bases.toml", Catalogue).bases,
        content.load("armoury.toml", Catalogue).items,
        content.load("ready_made.toml", Catalogue).fighters,
    )


Upgrade = FighterUpgrade  # Its earlier name, which programs may still import.
