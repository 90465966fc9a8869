"""Simple ways to play a duel, and a loop that plays one out."""

from collections.abc import Callable, Iterator

from rules import names
from rules.dice import Dice, pick
from rules.duel import game
from rules.duel.events import Event
from rules.duel.specials import SPECIALS
from rules.duel.state import Choice, Duel, Strike, Terms

Policy = Callable[[game.View, int, Dice], Choice]
"""Chooses for a seat. The dice are its own, never the game's."""


def at_random(view: game.View, seat: int, whim: Dice) -> Choice:
    return pick(whim, view.choices[seat])


def favouring(attack: str) -> Policy:
    """Charges or receives, and uses `attack` whenever it can; otherwise a plain attack."""

    def choose(view: game.View, seat: int, whim: Dice) -> Choice:
        options = view.choices[seat]
        favoured = (o for o in options if isinstance(o, Strike) and o.attack == attack)
        return next(favoured, options[0])

    return choose


def named(name: str) -> Policy:
    key = names.find(name, ["random", *SPECIALS], str, "policy")
    return at_random if key == "random" else favouring(key)


def play(
    terms: Terms, policies: tuple[Policy, Policy], dice: Dice, whim: Dice
) -> Iterator[tuple[Duel, list[Event]]]:
    """The duel as it starts, and after each order."""
    duel, events = game.start(terms, dice)
    yield duel, events
    while not duel.result:
        seat = game.waiting(duel)[0]
        order = policies[seat](game.view(duel, seat), seat, whim)
        duel, events = game.apply(duel, seat, order, dice)
        yield duel, events
