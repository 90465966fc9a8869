"""What a fighter's profile does not show. Attacks are counted in the plan of a real round."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat.weapons import BARE_HANDS, Weapon
from rules.duel import melee, turns
from rules.duel.choices import choices
from rules.duel.state import BARE, Position, Strike, Terms
from rules.fighters.catalogue import standard
from rules.fighters.model import Fighter

_TRAITS = {
    "Master-crafted": "re-rolls one miss in each round of melee",
    "Fleet": "+1 in the Point Blank roll-off",
    "Flight": "+D3 in the Point Blank roll-off",
    "Dodge": "its invulnerable save works only in melee",
    "Rage": "+1 more Attack when it charges",
}
_SHOWN_ELSEWHERE = "+1 A", "Bike", "fist"
"""In the count of attacks, or among the upgrades."""


class Armament(NamedTuple):
    """A melee weapon, in a plain round with no charge."""

    weapon: Weapon
    attacks: int
    bonuses: tuple[tuple[str, int], ...]
    """Each source of attacks beyond the profile's, and how many it gives."""


@lru_cache(maxsize=256)
def armaments(fighter: Fighter, in_arena: bool) -> tuple[Armament, ...]:
    terms, position = _sparring(fighter, in_arena)
    strikes = (each for each in choices(terms, position)[0] if isinstance(each, Strike))
    held = dict.fromkeys(each.weapon for each in strikes if each.attack == "plain")
    return tuple(_armament(fighter, index, in_arena) for index in held)


def abilities(fighter: Fighter, in_arena: bool) -> list[str]:
    """Its other lasting advantages. A keyword that also appears on weapons is only named."""
    lines = ["Monster: its blows are AP2 or better"] if fighter.body == "monster" else []
    for trait in dict.fromkeys(fighter.traits):
        if trait not in _SHOWN_ELSEWHERE:
            lines.append(f"{trait}: {_TRAITS[trait]}" if trait in _TRAITS else trait)
    return lines + _pace(fighter) if in_arena else lines


def _pace(fighter: Fighter) -> list[str]:
    terms, _ = _sparring(fighter, True)
    first_turn = turns.opening(terms, 0)
    later = replace(first_turn, sides=(first_turn.sides[0].losing("swooping"), first_turn.sides[1]))
    at_once = turns.charges_at_once(terms, later)
    applies = {
        "Two actions a turn": turns.after_shooting(terms, later).turn == 0,
        "Re-rolls the die for first turn": turns.opening_rerolls(terms)[0],
        "Can charge and fight in one turn": at_once,
        "Can charge and fight in its first turn": not at_once
        and turns.charges_at_once(terms, first_turn),
    }
    return [line for line, is_true in applies.items() if is_true]


def _armament(fighter: Fighter, index: int, in_arena: bool) -> Armament:
    """Each thing is taken away in turn, and is credited with the attacks that go with it."""
    weapon = BARE_HANDS if index == BARE else fighter.weapons[index]
    attacks = left = _attacks(fighter, index, in_arena)
    bonuses = []

    def without(source: str, lesser: Fighter) -> Fighter:
        nonlocal left
        fewer = _attacks(lesser, index, in_arena)
        if fewer != left:
            bonuses.append((source, left - fewer))
        left = fewer
        return lesser

    def swapped(bare: Fighter, at: int, other: Weapon) -> Fighter:
        return replace(bare, weapons=(*bare.weapons[:at], other, *bare.weapons[at + 1 :]))

    bare = fighter
    for trait in dict.fromkeys(fighter.traits):
        others = tuple(each for each in bare.traits if each != trait)
        bare = without(_source(fighter, trait), replace(bare, traits=others))
    for at, each in enumerate(fighter.weapons):
        bare = without(each.label, swapped(bare, at, replace(each, keywords=())))
    without("two weapons", replace(bare, weapons=tuple(replace(w, hands=2) for w in bare.weapons)))
    return Armament(weapon, attacks, tuple(bonuses))


def _attacks(fighter: Fighter, weapon: int, in_arena: bool) -> int:
    terms, position = _sparring(fighter, in_arena)
    plan = melee.plan_round(terms, position, (Strike(weapon=weapon), Strike()))
    return sum(volley.count for step in plan.steps for volley in step if volley.seat == 0)


def _sparring(fighter: Fighter, in_arena: bool) -> tuple[Terms, Position]:
    """In the thick of a melee, against a foe with nothing that could take an attack away."""
    foe = replace(fighter, weapons=(), traits=(), extras=())
    terms = Terms((replace(fighter, extras=()), foe), "arena" if in_arena else "honour")
    return terms, Position(turns.opening(terms, 0).sides, 0, "engaged", fought=True)


def _source(fighter: Fighter, trait: str) -> str:
    worn = {gear.name for gear in fighter.gear}
    items = [item.name for item in standard().items if item.name in worn and trait in item.keywords]
    return " and ".join(items) or ("wargear" if trait == "+1 A" else trait)
