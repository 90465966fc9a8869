"""The campaign's computer players, and a loop that plays a game out between them."""

from collections.abc import Callable, Iterator, Sequence

from rules.dice import Dice
from rules.rts import game
from rules.rts.events import Event
from rules.rts.game import RtsView
from rules.rts.orders import Order
from rules.rts.state import Campaign, Setup
from tactics.rts.computers.easy import easy
from tactics.rts.computers.hard import hard
from tactics.rts.computers.mines import choose_mine
from tactics.rts.computers.random_player import at_random
from tactics.rts.computers.rush import rush
from tactics.rts.computers.turtle import turtle

__all__ = ["COMMANDERS", "Commander", "choose_mine", "play"]

Commander = Callable[[RtsView, Dice], Order]
"""Gives the viewer's whole turn, answer or duel choice as one order. The dice are its own."""

COMMANDERS: dict[str, Commander] = {
    "random": at_random,
    "easy": easy,
    "hard": hard,
    "rush": rush,
    "turtle": turtle,
}


def play(
    setup: Setup, commanders: Sequence[Commander], dice: Dice, own_dice: Dice
) -> Iterator[tuple[Campaign, int | None, Order | None, list[Event]]]:
    """The campaign as it starts, and after each seat's order."""
    campaign, events = game.start(setup, dice)
    yield campaign, None, None, events
    while not campaign.result:
        seat = game.waiting(campaign)[0]
        order = commanders[seat](game.view(campaign, seat), own_dice)
        campaign, events = game.apply(campaign, seat, order, dice)
        yield campaign, seat, order, events
