"""A fighter during one round or shot, while keywords and special attacks modify it."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from rules.combat.attack import Attack
from rules.combat.checks import Stat, halved
from rules.combat.weapons import BARE_HANDS, Weapon
from rules.duel.state import BARE, Condition, Position, Terms
from rules.fighters.model import Fighter


@lru_cache(maxsize=256)
def traits_of(terms: Terms, seat: int) -> tuple[str, ...]:
    """The keywords and extra rules in force. Extra rules belong to the arena (F9)."""
    fighter = terms.fighters[seat]
    return fighter.traits + tuple(extra.key for extra in fighter.extras if terms.in_arena)


@lru_cache(maxsize=256)
def weapons_left(terms: Terms, seat: int, lost: tuple[int, ...]) -> tuple[tuple[int, Weapon], ...]:
    weapons = terms.fighters[seat].weapons
    return tuple((index, weapon) for index, weapon in enumerate(weapons) if index not in lost)


class Attacks(Struct):
    """The round's total of attacks (S4), which is at least 1 unless a rule says otherwise."""

    base: int
    plus: int = 0
    halve: bool = False
    forfeit: int = 0
    """Taken off last, and may leave none."""
    halve_down: bool = False
    barred: bool = False

    @property
    def value(self) -> int:
        if self.barred or self.base == 0:
            return 0
        total = max(1, self.base + self.plus) - self.forfeit
        return total // 2 if self.halve_down else halved(total) if self.halve else total


class Blow(Struct):
    """Some of a fighter's attacks, all alike."""

    weapon: Weapon
    count: int
    ws: Stat
    strength: Stat
    initiative: Stat
    attack: Attack
    until_miss: bool = False
    leads: bool = False
    ws_if_lead_misses: int = 0
    winds: bool = False
    fixed_wound: int = 0
    """A roll to wound that nothing modifies (S19)."""

    def split_one(self) -> "Blow":
        """Takes one attack out of this blow, to be modified by itself."""
        self.count -= 1
        stats = self.ws.copy(), self.strength.copy(), self.initiative.copy()
        return Blow(self.weapon, 1, *stats, replace(self.attack))


class Shot(Struct, frozen=True):
    """Gunfire in the middle of a round (S8, S16)."""

    count: int
    reroll_hits: int = 0
    reroll_wounds: int = 0


@dataclass(slots=True, init=False)
class Stance:
    terms: Terms
    position: Position
    seat: int
    fighter: Fighter
    traits: tuple[str, ...]
    conditions: frozenset[Condition]
    lost: tuple[int, ...]
    ws: Stat
    strength: Stat
    initiative: Stat
    leadership: Stat
    attacks: Attacks
    armour: int
    foe: "Stance" = field(repr=False, compare=False)
    gains: set[Condition]
    """Conditions that it carries out of the round."""
    hit_penalty: int
    wound_penalty: int
    taunted: bool
    reroll_misses: int
    reroll_own_hits: bool
    blunted: bool
    thawed: bool
    shot: Shot | None

    def __init__(self, terms: Terms, position: Position, seat: int) -> None:
        self.terms, self.position, self.seat = terms, position, seat
        self.fighter = terms.fighters[seat]
        self.traits = traits_of(terms, seat)
        side = position.sides[seat]
        self.conditions, self.lost = side.conditions, side.lost
        profile = self.fighter.profile
        self.ws, self.strength = Stat(profile.ws), Stat(profile.s)
        self.initiative, self.leadership = Stat(profile.i), Stat(profile.ld)
        self.attacks = Attacks(profile.a)
        self.armour = self.fighter.armour
        self.gains = set()
        self.hit_penalty = self.wound_penalty = self.reroll_misses = 0
        self.taunted = self.reroll_own_hits = self.blunted = self.thawed = False
        self.shot = None

    def offence(self) -> tuple[object, ...]:
        """All of it that its own volleys and gains depend on, as a key to remember them by."""
        return (
            self.terms,
            self.seat,
            self.position.phase == "received",
            self.lost,
            *astuple(self.ws),
            *astuple(self.strength),
            *astuple(self.initiative),
            self.leadership.value,
            self.attacks.value,
            self.armour,
            self.ballistic_skill,
            frozenset(self.gains),
            self.hit_penalty + self.taunted,
            self.wound_penalty,
            self.reroll_misses,
            self.reroll_own_hits,
            self.blunted,
            self.thawed,
            self.shot,
        )

    def defence(self) -> tuple[object, ...]:
        """All of it that the foe's volleys depend on, besides the terms."""
        return self.ws.value, self.leadership.value, self.armour, "immobilised" in self.conditions

    @property
    def charging(self) -> bool:
        return self.position.turn == self.seat and self.position.phase in ("charge", "received")

    @property
    def receiving(self) -> bool:
        return self.position.turn != self.seat and self.position.phase == "received"

    @property
    def on_last_wound(self) -> bool:
        return self.position.sides[self.seat].wounds == 1

    @property
    def ballistic_skill(self) -> int:
        skill = self.fighter.profile.bs
        return min(skill, 1) if "shaken" in self.conditions else skill

    def weapon(self, index: int) -> Weapon:
        return BARE_HANDS if index == BARE else self.fighter.weapons[index]

    def carried(self) -> tuple[tuple[int, Weapon], ...]:
        return weapons_left(self.terms, self.seat, self.lost)

    def shots_left(self, wanted: int) -> int:
        """Outside the arena nobody counts ammunition (A7)."""
        return min(wanted, self.position.sides[self.seat].shots) if self.terms.in_arena else wanted
