"""What `easy` and `hard` do alike outside their own turns."""

from rules.dice import Dice
from rules.rts.game import RtsView
from rules.rts.orders import Order
from tactics.rts.computers import duelling
from tactics.rts.computers.mines import choose_mine


def between_turns(view: RtsView, own_dice: Dice) -> Order | None:
    if view.world.stage == "mines":
        return choose_mine(view, own_dice)
    if view.world.stage == "answer":
        return duelling.answer(view)
    return duelling.fight(view) if view.world.stage == "duel" else None
