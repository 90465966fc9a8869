"""All the content that games are played with, under one pack or none."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from rules import content
from rules.combat.weapons import Weapon
from rules.duel.changes import NO_CHANGES, Changes
from rules.duel.recipes import Recipe
from rules.duel.state import Mode, Terms
from rules.fighters import assembly, catalogue
from rules.fighters.catalogue import Base, Catalogue, Item, UpgradePrice
from rules.fighters.model import Build, Fighter
from rules.rts import codex
from rules.rts.codex import BuildingType, Codex, Faction, UnitType

SECTIONS: dict[str, type[Struct]] = {
    "buildings": BuildingType,
    "factions": Faction,
    "units": UnitType,
    "weapons": Weapon,
    "bases": Base,
    "items": Item,
    "fighters": Build,
    "upgrades": UpgradePrice,
    "attacks": Recipe,
}


class Ruleset(NamedTuple):
    name: str
    """Empty for the standard rules."""
    codex: Codex
    catalogue: Catalogue
    ready_made: list[Fighter]
    text: str = ""
    """The pack as it was written, comments and all."""
    changes: Changes | UnsetType = UNSET
    """For a duel's terms, along with `attacks`."""

    @property
    def is_balanced(self) -> bool:
        """Whether these are the built-in Balanced rules, with nothing changed."""
        return self.text == balanced_text()

    @property
    def attacks(self) -> tuple[Recipe, ...]:
        return self.codex.attacks

    @property
    def changed(self) -> Changes:
        """`changes`, with none for unset."""
        return NO_CHANGES if self.changes is UNSET else self.changes

    def terms(self, fighters: tuple[Fighter, Fighter], mode: Mode = "epic") -> Terms:
        return Terms(fighters, mode, attacks=self.attacks, changes=self.changes)

    def entries(self, section: str) -> list[Any]:
        holder = self.catalogue if section in Catalogue.__struct_fields__ else self.codex
        return list(getattr(holder, section))


@cache
def balanced_text() -> str:
    return content.text("balanced.toml")


@cache
def standard() -> Ruleset:
    return Ruleset("", codex.standard(), catalogue.standard(), assembly.ready_made())
