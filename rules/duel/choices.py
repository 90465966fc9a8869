"""What a fighter may choose in a position. The first choice is always the plain one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from rules.combat.weapons import Weapon
from rules.duel.keywords import stances
from rules.duel.reduction import REMEMBERED, reduced_position
from rules.duel.repertoire import specials_of
from rules.duel.specials import is_timely
from rules.duel.stance import Stance
from rules.duel.state import (
    BARE,
    MELEE_PHASES,
    Cast,
    Choice,
    Move,
    Position,
    Shoot,
    Strike,
    Terms,
)

POWERS_A_TURN = 2


Choices = tuple[Choice, ...]


def choices(terms: Terms, position: Position) -> tuple[Choices, Choices]:
    """Each seat's."""
    return _choices(terms, reduced_position(terms, position))


@lru_cache(maxsize=REMEMBERED)
def _choices(terms: Terms, position: Position) -> tuple[Choices, Choices]:
    both = stances(terms, position)
    if position.phase in MELEE_PHASES:
        return strikes(both[0]), strikes(both[1])
    me = both[position.turn]
    plain = {"apart": Move("charge"), "charged": Move("receive"), "jumped": Move("hold")}
    own = (Move("hold"),) if "stunned" in me.conditions else (plain[position.phase], *shots(me))
    return ((), own) if position.turn else (own, ())


def shots(me: Stance) -> Iterator[Shoot | Cast]:
    """The guns that it can fire and the powers that it can cast (A4, A8)."""
    yield from (Shoot(index) for index, _ in _guns(me))
    used = me.position.powers_used
    powers = [i for i, weapon in me.carried() if weapon.type == "Psychic" and i not in used]
    for number in range(min(len(powers), POWERS_A_TURN - len(used)), 0, -1):
        yield from map(Cast, combinations(powers, number))


def strikes(me: Stance) -> tuple[Strike, ...]:
    weapons = _melee_weapons(me)
    if "exhausted" in me.conditions:
        return (Strike(weapon=weapons[0]),)
    fists = (True, False) if "fist" in me.traits else (False,)
    grips = [(weapon, fist) for weapon in weapons for fist in fists]
    options = [Strike(weapon=weapon, fist=fist) for weapon, fist in grips]
    if _may_jump(me):
        options += [Strike(weapon=weapon, fist=fist, jump=True) for weapon, fist in grips]
    if me.terms.has_specials:
        options += _special_strikes(me, grips)
    return tuple(options)


def _special_strikes(me: Stance, grips: list[tuple[int, bool]]) -> Iterator[Strike]:
    carried = _guns(me)
    for special in specials_of(me.terms).values():
        if special.kind == "plain" or not (is_timely(special, me) and special.allowed(me)):
            continue
        guns = [i for i, gun in carried if special.suits(me, gun)] if special.needs_gun else [BARE]
        held = grips
        if not special.uses_weapon:
            held = [(BARE, False)]
        elif special.kind == "final":
            held = [grip for grip in grips if not grip[1]]
        for weapon, fist in held:
            for gun in guns:
                yield Strike(special.key, weapon, gun, fist)


def _may_jump(me: Stance) -> bool:
    """Whether it may try to jump out of melee this round (A5, A10, A13)."""
    on_turn = me.position.turn == me.seat and me.position.phase == "engaged"
    return me.terms.in_arena and on_turn and "stunned" not in me.conditions


def _melee_weapons(me: Stance) -> list[int]:
    usable = [
        (index, weapon)
        for index, weapon in me.carried()
        if weapon.type == "Melee" and "Extra blow" not in weapon.keywords
    ]
    return [index for index, _ in _distinct(usable)] or [BARE]


def _guns(me: Stance) -> list[tuple[int, Weapon]]:
    if me.ballistic_skill == 0 or me.shots_left(1) == 0:
        return []
    barred = {"Template", "Blast"} if "shaken" in me.conditions else set()  # C15
    return _distinct(
        [(i, gun) for i, gun in me.carried() if gun.is_gun and barred.isdisjoint(gun.keywords)]
    )


def _distinct(weapons: list[tuple[int, Weapon]]) -> list[tuple[int, Weapon]]:
    """A weapon that is carried twice is still one choice."""
    first: dict[Weapon, int] = {}
    for index, weapon in weapons:
        first.setdefault(weapon, index)
    return [(index, weapon) for weapon, index in first.items()]
