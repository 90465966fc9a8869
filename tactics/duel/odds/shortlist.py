"""Cutting a heavily armed fighter's choices down to those with its most telling weapons."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from rules.duel import turns
from rules.duel.choices import Choices, choices
from rules.duel.state import BARE, SEATS, Choice, Position, Side, Strike, Terms
from tactics.duel.odds.hints import expected_wounds, transitions_for

Grip = tuple[int, bool]
"""A melee weapon, and whether a fist is used with it."""


@lru_cache(maxsize=64)
def ranking(terms: Terms, seat: int) -> tuple[list[Grip], list[int]]:
    """The seat's grips and its guns, best first, by what they gain in a round against this foe."""
    fresh = (turns.fresh_side(terms, each) for each in SEATS)
    first, second = (Side(side.wounds, side.shots) for side in fresh)
    position, transitions = Position((first, second), 1 - seat, "engaged"), transitions_for(terms)
    strikes = [each for each in choices(terms, position)[seat] if isinstance(each, Strike)]

    def best_first(rivals: list[Strike]) -> list[Strike]:
        return sorted(rivals, key=lambda s: -expected_wounds(transitions, position, seat, s).gain)

    grips = [_grip(s) for s in best_first([s for s in strikes if s.attack == "plain"])]
    shots: dict[int, Strike] = {}
    for strike in strikes:
        if strike.gun != BARE and _grip(strike) == grips[0]:
            shots.setdefault(strike.gun, strike)
    return grips, [strike.gun for strike in best_first([*shots.values()])]


def shortlist(terms: Terms, seat: int, options: Choices, most: int) -> Choices:
    """Every attack stays, but only with the `most` best grips and guns that it can use."""
    by_attack: dict[tuple[str, bool], list[Strike]] = defaultdict(list)
    for option in options:
        if isinstance(option, Strike):
            by_attack[option.attack, option.jump].append(option)
    dropped: set[Choice] = set()
    for rivals in by_attack.values():
        if len(rivals) > most:
            grips, guns = ranking(terms, seat)
            held = _best([_grip(strike) for strike in rivals], grips, most)
            fired = _best([strike.gun for strike in rivals], guns, most)
            dropped.update(s for s in rivals if _grip(s) not in held or s.gun not in fired)
    return tuple(option for option in options if option not in dropped)


def closest(choice: Choice | None, options: Choices) -> Choice:
    """The choice itself, or else the same attack made another way, or else the first option."""
    if choice in options:
        return choice
    if not isinstance(choice, Strike):
        return options[0]
    return max(
        options,
        key=lambda option: _likeness(choice, option) if isinstance(option, Strike) else (),
    )


def _likeness(first: Strike, second: Strike) -> tuple[bool, ...]:
    return (
        first.attack == second.attack,
        first.jump == second.jump,
        _grip(first) == _grip(second),
        first.gun == second.gun,
    )


def _grip(strike: Strike) -> Grip:
    return strike.weapon, strike.fist


def _best(offered: Sequence[object], ranked: Sequence[object], most: int) -> list[object]:
    return [each for each in dict.fromkeys([*ranked, *offered]) if each in offered][:most]
