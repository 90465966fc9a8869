"""What a pack changes in how duels are fought. A duel's terms carry a copy."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rules import names
from rules.combat.weapons import Name
from rules.duel.recipes import Effects, Family

BEATS: dict[Family, Family] = {"might": "trick", "trick": "guard", "guard": "might"}
"""Each family, and the one that it beats."""


class Read(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What comes of choosing an attack whose family beats the other fighter's."""

    wounds: Annotated[int, Meta(ge=0, le=2)] = 0
    """The loser loses these at once, with no roll and no save."""
    winner: Effects = Effects()
    loser: Effects = Effects()

    @property
    def prize(self) -> str:
        """What the winner gets, such as "a free wound"."""
        wounds = ("", "a free wound", "two free wounds")[self.wounds]
        against = f"the loser has {self.loser.words}" if self.loser.words else ""
        return "; ".join(filter(None, (wounds, self.winner.words, against)))

    @property
    def summary(self) -> str:
        """The whole rule, in one line."""
        circle = ", ".join(f"{own.title()} beats {other.title()}" for own, other in BEATS.items())
        return f"{circle}. Winner: {self.prize}."


class AttackChange(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """To a standard attack."""

    name: Name
    family: Family | None = None
    own: Effects = field(default=Effects(), name="self")
    foe: Effects = Effects()
    replace: bool = False
    """The effects take the place of all that it did. Otherwise they come on top."""

    @property
    def key(self) -> str:
        return names.fold(self.name)


class Changes(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    read: Read | None = None
    attacks: tuple[AttackChange, ...] = ()
    removed: tuple[str, ...] = ()
    """The keys of standard attacks that cannot be chosen."""


NO_CHANGES = Changes()
