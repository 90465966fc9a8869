"""Positions that offer the same choices and plans, so that those are worked out only once."""

from functools import lru_cache

from msgspec.structs import replace

from rules.duel.stance import traits_of
from rules.duel.state import Condition, Position, Side, Terms

REMEMBERED = 1024
_LIMIT_ONLY_CHOICES = frozenset(("stunned", "swooping", "has-charged", "final-spent"))
_CHANGE_ONLY_DICE: tuple[Condition, ...] = ("cowed", "roused", "winded", "burnt-out", "immobilised")


@lru_cache(maxsize=64)
def reduced_position(terms: Terms, position: Position) -> Position:
    """The position, less the wounds beyond two and the shots beyond one volley."""
    (first, second), volleys = position.sides, largest_volleys(terms)
    sides = (
        Side(min(first.wounds, 2), min(first.shots, volleys[0]), first.conditions, first.lost),
        Side(min(second.wounds, 2), min(second.shots, volleys[1]), second.conditions, second.lost),
    )
    turn, phase = position.turn, position.phase
    return Position(sides, turn, phase, position.acted, position.powers_used, position.fought)


@lru_cache(maxsize=64)
def largest_volleys(terms: Terms) -> tuple[int, ...]:
    return tuple(
        max((max(2, weapon.shots) for weapon in fighter.weapons if weapon.is_gun), default=0)
        for fighter in terms.fighters
    )


def reduced_for_choices(position: Position) -> Position:
    """The position, less the conditions that neither give nor take away a choice."""
    first, second = position.sides
    sides = first.losing(*_CHANGE_ONLY_DICE), second.losing(*_CHANGE_ONLY_DICE)
    return replace(position, sides=sides)


def reduced_for_round(terms: Terms, position: Position) -> Position:
    """An even barer position, in which any two choices still give the same blows and shots."""
    first, second = (
        Side(
            side.wounds if "last-stand" in traits_of(terms, seat) else 2,
            side.shots,
            side.conditions - _LIMIT_ONLY_CHOICES,
            side.lost,
        )
        for seat, side in enumerate(reduced_position(terms, position).sides)
    )
    turn = 0 if position.phase == "engaged" else position.turn
    return Position((first, second), turn, position.phase, fought=position.fought)
