"""One face for every kind of game, so that the referee need not know which it is running."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.duel import events as duel_events
from rules.duel import game as duel
from rules.duel import state as duel_state
from rules.errors import Refusal
from rules.rts import events as campaign_events
from rules.rts import game as campaign
from rules.rts import orders as campaign_orders
from rules.rts import state as campaign_state

Setup = duel_state.Terms | campaign_state.Setup
State = duel_state.Duel | campaign_state.Campaign
Order = duel_state.Order | campaign_orders.Order
Event = duel_events.Event | campaign_events.Event


def start(setup: Setup, dice: Dice) -> tuple[State, Sequence[Event]]:
    if isinstance(setup, duel_state.Terms):
        return duel.start(setup, dice)
    return campaign.start(setup, dice)


def apply(state: State, seat: int, order: Order, dice: Dice) -> tuple[State, Sequence[Event]]:
    if isinstance(state, duel_state.Duel) and isinstance(order, duel_state.Order):
        return duel.apply(state, seat, order, dice)
    if isinstance(state, campaign_state.Campaign) and isinstance(order, campaign_orders.Order):
        return campaign.apply(state, seat, order, dice)
    raise Refusal("That order belongs to another kind of game.")


def waiting(state: State) -> tuple[int, ...]:
    return duel.waiting(state) if isinstance(state, duel_state.Duel) else campaign.waiting(state)


def resignation(state: State) -> Order:
    return duel_state.Resign() if isinstance(state, duel_state.Duel) else campaign_orders.Concede()
