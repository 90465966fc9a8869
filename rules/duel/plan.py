"""A round or a shot as plain data, which the roller rolls and `tactics` can sum exactly."""

from typing import Literal

from msgspec import Struct

from rules.combat.checks import AUTOMATIC, NEVER, Check, is_perils, leadership_passes
from rules.combat.rolls import Piercing
from rules.duel.state import Condition

CERTAIN = Check(AUTOMATIC)
IMPOSSIBLE = Check(NEVER)
Rends = Literal["never", "on-hit", "on-wound"]


class Verdict(Struct, frozen=True):
    """How a test or roll-off went for one fighter."""

    outcome: Literal["won", "lost", "tied"] = "won"
    perils: bool = False

    @property
    def won(self) -> bool:
        return self.outcome == "won"


class LeadershipTest(Struct, frozen=True):
    seat: int
    name: str
    leadership: int
    psychic: bool = False

    def verdict(self, first: int, second: int) -> Verdict:
        passed = leadership_passes(first, second, self.leadership)
        return Verdict("won" if passed else "lost", self.psychic and is_perils(first, second))


class RollOff(Struct, frozen=True):
    """D6 + a bonus each. Equal roll-offs are one and the same, whoever asked for them."""

    name: str
    bonuses: tuple[int, int]
    add_d3: tuple[bool, bool] = (False, False)

    @staticmethod
    def verdict(lead: int) -> Verdict:
        return Verdict("tied" if lead == 0 else "won" if lead > 0 else "lost")


Test = LeadershipTest | RollOff


class Saves(Struct, frozen=True):
    usual: int = NEVER
    ward: int = NEVER
    """Taken instead, if better, until it is first failed."""


class Volley(Struct, frozen=True, cache_hash=True):
    """Identical attacks, rolled together: hit, parry, wound, save, shrug."""

    seat: int
    target: int
    weapon: str
    count: int = 1
    melee: bool = False
    hit: Check = CERTAIN
    parry: Check = IMPOSSIBLE
    wound: Check | Piercing | RollOff = CERTAIN
    """A roll-off causes one wound for each point that the attacker wins by."""
    saves: Saves = Saves()
    shrug: Check = IMPOSSIBLE
    rends: Rends = "never"
    """A 6 on this roll wounds, and is saved against with `rent_saves`."""
    rent_saves: Saves = Saves()
    until_miss: bool = False
    """The dice are rolled one by one, and stop at the first miss (S5)."""
    reroll_one_miss: bool = False
    """Once a round, over all of this fighter's volleys."""
    leads: bool = False
    hit_if_lead_missed: Check | None = None
    """Replaces `hit` once the leading blow of a Lunge has missed (S6)."""
    winds: bool = False
    """An unsaved wound winds the target, and no wound is lost (S15)."""
    stun_needed: int = 0
    damage_bonus: int = 0
    damage: int = 1
    """The wounds lost for each one unsaved: all that there are, for instant death (C18)."""
    backfire: "Volley | None" = None
    """Suffered once for each hit roll of 1."""
    free: bool = False
    """The prize for winning the read."""

    @property
    def can_wound(self) -> bool:
        if self.winds or self.hit.needed >= NEVER:
            return False
        if isinstance(self.wound, RollOff):
            return self.wound.bonuses[self.seat] + 5 > self.wound.bonuses[self.target]
        if isinstance(self.wound, Piercing):
            return self.wound.possible
        return self.wound.needed < NEVER or self.rends != "never"


class Plan(Struct, frozen=True, cache_hash=True):
    steps: tuple[tuple[Volley, ...], ...]
    """Volleys in one step land together. Nothing follows a step in which someone dies."""
    shots_spent: tuple[int, int] = (0, 0)
    gains: tuple[frozenset[Condition], frozenset[Condition]] = (frozenset(), frozenset())
