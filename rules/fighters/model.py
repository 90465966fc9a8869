"""A build is what a player chose; a fighter is what steps into the arena."""

from typing import Literal

from msgspec import Struct

from rules.combat.checks import NEVER
from rules.combat.profile import Hull, Profile
from rules.combat.weapons import Weapon

Body = Literal["infantry", "monster", "walker"]
Weight = Literal["skull", "plasteel", "ceramite", "titan"]


class Extra(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An extra special rule (F4): an effect that the bot enforces, in its owner's words."""

    key: str
    name: str = ""
    text: str = ""


class Build(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    base: str
    wargear: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    rules: tuple[Extra, ...] = ()
    rename: dict[str, str] = {}
    """Real name to the player's own (F5)."""
    story: str = ""


class Gear(Struct, frozen=True, omit_defaults=True):
    """Wargear or an upgrade, for showing. Its effect is already in the fighter."""

    name: str
    alias: str = ""


class Fighter(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Complete in itself, so that no later edit of a build or the armoury changes a duel."""

    name: str
    base: str
    faction: str
    body: Body
    points: int
    weight: Weight | None
    profile: Profile
    armour: int = NEVER
    invulnerable: int = NEVER
    ward: int = NEVER
    """An invulnerable save that is lost when first failed."""
    hull: Hull | None = None
    psyker: bool = False
    weapons: tuple[Weapon, ...] = ()
    traits: tuple[str, ...] = ()
    """Keywords that apply whatever weapon is in hand."""
    extras: tuple[Extra, ...] = ()
    gear: tuple[Gear, ...] = ()
    story: str = ""
    imported: bool = False
    """A custom fighter (F10), from an army list or typed in: its figures are not ours."""
    typed_in: bool = False
    """Custom, and not from an army list."""
    placed: bool = False
    """Its class goes by how it fares (F11), and is None until that has been worked out."""
    approved: bool = False
    """Custom, and the server has approved it (F10). It changes nothing in a duel."""
    corrected: bool = False
    """From an army list, and how it fights has been edited since."""
    datasheet_wounds: int = 0
    """Those of the model on a table, if they were converted (F12)."""

    def on_the_model(self, wounds: int) -> int:
        """The same share of its datasheet's Wounds, rounded down (H10)."""
        return wounds * max(self.datasheet_wounds, self.profile.w) // self.profile.w

    @property
    def needs_approval(self) -> bool:
        return self.imported and not self.approved
