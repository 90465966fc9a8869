"""Giving orders to a whole campaign, as the referee does."""

from rules.rts import game
from rules.rts.events import Dropped
from rules.rts.orders import EndTurn
from tests.dice import Script
from tests.rules.rts.invariants import check
from tests.rules.rts.table import Table


def together(**options):
    table = Table(together=True, **options)
    for player in table.world.players:
        player.turns = 1
    return table


class Play:
    def __init__(self, table):
        self.campaign, self.events = table.campaign, []

    def give(self, seat, *orders, dice=()):
        """The last order must roll just these dice."""
        script = Script(*dice)
        for order in orders:
            self.campaign, self.events = game.apply(self.campaign, seat, order, script)
            check(self.campaign)
        assert not script.left, f"{script.left} were never rolled"

    def end_round(self, *dice):
        *early, last = game.waiting(self.campaign)
        for seat in early:
            self.give(seat, EndTurn())
        self.give(last, EndTurn(), dice=dice)

    def view(self, seat):
        return game.view(self.campaign, seat)

    def newest_squad(self, seat):
        return self.view(seat).field().squads(seat)[-1]

    def now(self, unit):
        world = self.campaign.world
        return next((u for u in (*world.squads, *world.buildings) if u.id == unit.id), None)

    def of_kind(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def dropped(self):
        return [(each.seat, each.errand, each.impediment) for each in self.of_kind(Dropped)]

    @property
    def pools(self):
        return [player.pool for player in self.campaign.world.players]
