"""Weapon profiles, and the bounded values that all content is made of."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.combat.checks import NEVER, Stat
from rules.names import NAME_LIMIT

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT + 8)]
Characteristic = Annotated[int, Meta(ge=0, le=10)]
Save = Annotated[int, Meta(ge=2, le=NEVER)]
Points = Annotated[int, Meta(ge=0, le=2000)]
ArmourValue = Annotated[int, Meta(ge=0, le=15)]
Source = Literal["catalogue", "unverified", "project"]
WeaponType = Literal["Melee", "Pistol", "Rapid Fire", "Assault", "Heavy", "Ordnance", "Psychic"]


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name
    type: WeaponType = "Melee"
    strength: Annotated[str, Meta(pattern=r"^(User|X|x2|\+[1-9]|[1-9]|10)$")] = "User"
    ap: Annotated[int, Meta(ge=1, le=NEVER)] = NEVER
    shots: Annotated[int, Meta(ge=1, le=12)] = 1
    hands: Annotated[int, Meta(ge=0, le=2)] = 1
    range: Annotated[int, Meta(ge=0, le=120)] = 0
    keywords: tuple[str, ...] = ()
    alias: str = ""
    """What its owner calls it (F5)."""
    source: Source = "catalogue"

    @property
    def label(self) -> str:
        return f"{self.alias} ({self.name})" if self.alias else self.name

    @property
    def is_gun(self) -> bool:
        return self.type not in ("Melee", "Psychic")

    def strength_for(self, wielder: Stat) -> Stat:
        strength = wielder.copy()
        if self.strength == "x2":
            strength.times *= 2
        elif self.strength.startswith("+"):
            strength.plus += int(self.strength)
        elif self.strength != "User":
            strength.fixed = 0 if self.strength == "X" else int(self.strength)
        return strength


BARE_HANDS = Weapon("Bare hands", hands=0)


@lru_cache(maxsize=512)
def split_keyword(keyword: str) -> tuple[str, int]:
    """ "Poisoned 4" is ("Poisoned", 4); a keyword with no number has 0."""
    name, _, number = keyword.rpartition(" ")
    return (name, int(number)) if name and number.isdecimal() else (keyword, 0)
