"""What `easy` and `hard` do alike outside their own turns."""

from rules.dice import Dice
from rules.rts.game import View
from rules.rts.orders import Order
from tactics.campaign import duelling
from tactics.campaign.mines import choose_mine


def between_turns(view: View, whim: Dice) -> Order | None:
    if view.world.stage == "mines":
        return choose_mine(view, whim)
    if view.world.stage == "answer":
        return duelling.answer(view)
    return duelling.fight(view) if view.world.stage == "duel" else None
