"""Random duels between the ready-made fighters, in every mode, with and without the read."""

from functools import cache
from typing import NamedTuple

from rules.dice import pick, seeded
from rules.duel import game
from rules.duel.changes import Changes, Read
from rules.duel.state import MODES, Duel, Terms
from rules.fighters.assembly import ready_made

WITH_READ = Changes(Read(wounds=1))


class Fought(NamedTuple):
    terms: Terms
    orders: list[tuple[Duel, list]]
    """The duel after each order, and what that order made happen."""

    @property
    def events(self):
        return [event for _, events in self.orders for event in events]


def fight(terms, seed):
    dice = seeded(seed)
    orders = [game.start(terms, dice)]
    while not (duel := orders[-1][0]).result:
        seat = game.waiting(duel)[0]
        orders.append(game.apply(duel, seat, pick(dice, game.legal(duel, seat)), dice))
    return Fought(terms, orders)


@cache
def many():
    duels = []
    for seed in range(150):
        mode, dice = MODES[seed % 3], seeded(seed, "fighters")
        fighters = [each for each in ready_made() if mode == "honour" or not each.hull]
        first = pick(dice, fighters)
        second = pick(dice, [each for each in fighters if each is not first])
        changes = {"changes": WITH_READ} if seed % 4 == 0 else {}
        duels.append(fight(Terms((first, second), mode, **changes), seed))
    return duels
