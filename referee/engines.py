"""One face for every kind of game, so that the referee need not know which it is running."""

from rules.dice import Dice
from rules.duel import events as duel_events
from rules.duel import game as duel
from rules.duel import state as duel_state

Setup = duel_state.Terms
State = duel_state.Duel
Order = duel_state.Order
Event = duel_events.Event


def start(setup: Setup, dice: Dice) -> tuple[State, list[Event]]:
    return duel.start(setup, dice)


def apply(state: State, seat: int, order: Order, dice: Dice) -> tuple[State, list[Event]]:
    return duel.apply(state, seat, order, dice)


def waiting(state: State) -> tuple[int, ...]:
    return duel.waiting(state)
