"""Special attacks that are data: a group's own, made of effects that the rules already have."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import names
from rules.combat.weapons import Name

Change = Annotated[int, Meta(ge=-3, le=3)]
Penalty = Annotated[int, Meta(ge=0, le=2)]
Family = Literal["might", "trick", "guard"]


class Effects(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """On one fighter, for one round."""

    ws: Change = 0
    strength: Change = 0
    initiative: Change = 0
    attacks: Change = 0
    hit_penalty: Penalty = 0
    wound_penalty: Penalty = 0
    halve_attacks: bool = False
    halve_strength: bool = False
    reroll_misses: bool = False
    reroll_hits: bool = False
    strikes_last: bool = False
    blunted: bool = False
    winded: bool = False

    @property
    def words(self) -> str:
        numbers = {
            "WS": self.ws,
            "Strength": self.strength,
            "Initiative": self.initiative,
            "Attack" if abs(self.attacks) == 1 else "Attacks": self.attacks,
            "to hit": -self.hit_penalty,
            "to wound": -self.wound_penalty,
        }
        switches = {
            "half attacks": self.halve_attacks,
            "half Strength": self.halve_strength,
            "re-roll misses": self.reroll_misses,
            "must re-roll hits": self.reroll_hits,
            "strike last": self.strikes_last,
            "no AP": self.blunted,
            "−2 WS next round": self.winded,
        }
        signed = [f"{by:+} {what}".replace("-", "−") for what, by in numbers.items() if by]
        return ", ".join(signed + [what for what, on in switches.items() if on])


class Recipe(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    kind: Literal["charge", "defensive", "offensive", "final"]
    own: Effects = field(default=Effects(), name="self")
    foe: Effects = Effects()
    leadership_test: bool = False
    failed: Effects = Effects()
    """On its user, in place of the other two, if the test is failed."""
    family: Family | None = None

    @property
    def key(self) -> str:
        return names.fold(self.name)

    @property
    def summary(self) -> str:
        said = in_words({"You": self.own, "Foe": self.foe, "Fail": self.failed})
        return f"Take a Ld test. {said}" if self.leadership_test else said


def in_words(parts: dict[str, Effects]) -> str:
    return " ".join(f"{who}: {effects.words}." for who, effects in parts.items() if effects.words)
