"""Kinds of position, which share a table, and how much detail a solve tells them apart by."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.duel.state import SEATS, Condition, Position, Side, Terms
from rules.fighters.model import Fighter
from tactics.duel.odds.exchanges import Scars
from tactics.duel.odds.shortlist import ranking
from tactics.duel.odds.transitions import NO_SCARS, bare


class Detail(NamedTuple):
    """What a solve leaves out. By default, nothing."""

    weapons: int | None = None
    """Each attack is made only with this many of the best grips and guns."""
    ignored: tuple[Scars, Scars] = (NO_SCARS, NO_SCARS)
    """Each seat's conditions that are forgotten, and weapons that are never lost."""


EXACT = Detail()

_PASSING: frozenset[Condition] = frozenset(("cowed", "roused", "winded", "shaken"))
_DAZING: frozenset[Condition] = frozenset(("reeling", "stunned"))
_MOST: frozenset[Condition] = frozenset((*_PASSING, *_DAZING, "immobilised"))


def rougher_details(terms: Terms) -> list[Detail]:
    """Ways to approximate, each smaller than the last. The last is small for any fighters."""
    first, second = (_spare_weapons(terms, seat) for seat in SEATS)

    def without(conditions: frozenset[Condition]) -> tuple[Scars, Scars]:
        return (conditions, first), (conditions, second)

    every = [tuple(range(len(fighter.weapons))) for fighter in terms.fighters]
    return [
        Detail(2, without(frozenset())),
        Detail(1, without(frozenset())),
        Detail(1, without(_PASSING)),
        Detail(1, without(_PASSING | _DAZING)),
        Detail(1, ((_MOST, every[0]), (_MOST, every[1]))),
    ]


def _spare_weapons(terms: Terms, seat: int) -> tuple[int, ...]:
    """All but the best melee weapon and the best gun, and their twins."""
    weapons, (grips, guns) = terms.fighters[seat].weapons, ranking(terms, seat)
    best = [w for index, w in enumerate(weapons) if index in (grips[0][0], *guns[:1])]
    return tuple(index for index, weapon in enumerate(weapons) if weapon not in best)


def kind_of(terms: Terms, position: Position, detail: Detail = EXACT) -> Position:
    """The position without its wounds and shots, and whatever else cannot matter."""
    kind = bare(position)
    if kind.phase == "engaged" and not terms.in_arena:
        kind = replace(kind, turn=0)
    if kind.fought and not terms.in_arena:  # Nobody charges twice there.
        first, second = (side.gaining("has-charged") for side in kind.sides)
        kind = replace(kind, sides=(first, second))
    if detail != EXACT:
        first, second = map(_without, kind.sides, detail.ignored)
        kind = replace(kind, sides=(first, second))
    if any(fighter.hull for fighter in terms.fighters):
        first, second = map(_telling_damage, terms.fighters, kind.sides)
        kind = replace(kind, sides=(first, second))
    return kind


def difference(first: Position, second: Position) -> tuple[bool, bool, int]:
    """How unlike two kinds are, for sorting."""
    details = sum(
        len(own.conditions ^ other.conditions) + 2 * len({*own.lost} ^ {*other.lost})
        for own, other in zip(first.sides, second.sides, strict=True)
    )
    details += (first.acted, first.powers_used) != (second.acted, second.powers_used)
    details += first.fought != second.fought
    return first.phase != second.phase, first.turn != second.turn, details


def _without(side: Side, ignored: Scars) -> Side:
    conditions, weapons = ignored
    return Side(0, 0, side.conditions - conditions, tuple(i for i in side.lost if i not in weapons))


@lru_cache(maxsize=1024)
def _telling_damage(fighter: Fighter, side: Side) -> Side:
    """A walker with only the damage that makes a difference (C11, C12)."""
    weapons, lost = fighter.weapons, list[int]()
    for index in side.lost:
        while index and index - 1 not in lost and weapons[index - 1] == weapons[index]:
            index -= 1
        lost.append(index)
    if not any(weapon.is_gun for index, weapon in enumerate(weapons) if index not in lost):
        side = side.losing("shaken")
    if "immobilised" in side.conditions:
        side = side.losing("reeling")
    return replace(side, lost=tuple(lost))
