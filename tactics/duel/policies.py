"""Ways to play a duel, and a loop that plays one out."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from msgspec.structs import replace

from rules import names
from rules.dice import Dice
from rules.duel import game, turns
from rules.duel.choices import choices
from rules.duel.recipes import Recipe
from rules.duel.reduction import reduced_position
from rules.duel.specials import SPECIALS
from rules.duel.state import Choice, Duel, Position, Strike, Terms
from tactics.duel.odds.hints import expected_wounds
from tactics.duel.odds.hints import transitions_for as transitions_for
from tactics.duel.odds.menus import Habit
from tactics.duel.odds.shortlist import shortlist
from tactics.duel.odds.solution import Solution, solve

Policy = Callable[[game.DuelView, int, Dice], Choice]
"""Chooses for a seat. The dice are its own, never the game's."""

LEVELS = ("random", "greedy", "best")
_FINENESS = 2**30
_MOST_TRIED = 36
"""With more choices than this, `greedy` tries each attack only with its best weapons."""


def evenly(terms: Terms, position: Position, seat: int) -> Sequence[float]:
    count = len(choices(terms, position)[seat])
    return [1 / count] * count


def favouring(attack: str) -> Habit:
    """Charges or receives, and uses `attack` whenever it can; otherwise a plain attack."""

    def habit(terms: Terms, position: Position, seat: int) -> Sequence[float]:
        options = choices(terms, position)[seat]
        favoured = next(
            (o for o in options if isinstance(o, Strike) and o.attack == attack), options[0]
        )
        return [float(option is favoured) for option in options]

    return habit


def greedily(terms: Terms, position: Position, seat: int) -> Sequence[float]:
    """The most wounds dealt, less those taken, straight away."""
    return _greedily(terms, reduced_position(terms, position), seat)


@lru_cache(maxsize=1024)
def _greedily(terms: Terms, position: Position, seat: int) -> Sequence[float]:
    first, second = (
        side if side.wounds == 1 else replace(side, wounds=turns.fresh_side(terms, each).wounds)
        for each, side in enumerate(position.sides)
    )
    position, transitions = replace(position, sides=(first, second)), transitions_for(terms)
    options = choices(terms, position)[seat]
    tried = shortlist(terms, seat, options, 1) if len(options) > _MOST_TRIED else options
    best = max(tried, key=lambda option: expected_wounds(transitions, position, seat, option).gain)
    return [float(option is best) for option in options]


def habit_named(name: str, attacks: Sequence[Recipe] = ()) -> Habit | None:
    """None for `best`, which needs a solved duel."""
    key = names.find(name, [*LEVELS, *SPECIALS, *(each.key for each in attacks)], str, "policy")
    return {"random": evenly, "greedy": greedily, "best": None}.get(key, favouring(key))


def by_habit(habit: Habit) -> Policy:
    return lambda view, seat, own_dice: _draw(
        view.choices[seat], habit(view.terms, view.position, seat), own_dice
    )


def at_best(solution: Solution) -> Policy:
    """The equilibrium: no way of playing gains by knowing that this is what it does."""
    game_at = lru_cache(maxsize=20_000)(solution.game_at)

    def policy(view: game.DuelView, seat: int, own_dice: Dice) -> Choice:
        here = game_at(view.position)
        return _draw(here.choices[seat], here.mixes[seat].tolist(), own_dice)

    return policy


def named(terms: Terms, first: str, second: str) -> tuple[Policy, Policy]:
    habits = habit_named(first, terms.attacks), habit_named(second, terms.attacks)
    best = cache(lambda: at_best(solve(terms)))
    policies = [by_habit(habit) if habit else best() for habit in habits]
    return policies[0], policies[1]


def greedy_scores(bouts: Sequence[Terms]) -> list[float]:
    return [solve(terms, (greedily, greedily)).opening().score for terms in bouts]


def _draw(options: Sequence[Choice], weights: Sequence[float], own_dice: Dice) -> Choice:
    if 1 in weights:
        return options[weights.index(1)]
    mark = own_dice.roll(_FINENESS) / _FINENESS * sum(weights) * (1 - 1e-12)
    return next(
        option for option, total in zip(options, accumulate(weights), strict=True) if total >= mark
    )


def play(
    terms: Terms, policies: tuple[Policy, Policy], dice: Dice, own_dice: Dice
) -> tuple[Duel, list[tuple[int, Choice]]]:
    """The finished duel, and each seat's orders in turn."""
    duel, orders = game.start(terms, dice)[0], []
    while not duel.result:
        seat = game.waiting(duel)[0]
        orders.append((seat, policies[seat](game.view(duel, seat), seat, own_dice)))
        duel, _ = game.apply(duel, *orders[-1], dice)
    return duel, orders
