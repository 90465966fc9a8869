"""A player's own plan and their allies', as the panel lists them."""

from typing import NamedTuple

from cogs.games.words import name_of
from cogs.rts import words
from cogs.rts.panel.desk import Desk
from cogs.rts.rounds import outcomes
from cogs.ui.text import plain
from rules.names import count
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.orders import Planned

_MOST_OF_AN_ALLY = 3


class AlliedPlan(NamedTuple):
    name: str
    orders: list[str]
    is_ended: bool

    @property
    def is_long(self) -> bool:
        return len(self.orders) > _MOST_OF_AN_ALLY

    def in_brief(self) -> str:
        rest = len(self.orders) - _MOST_OF_AN_ALLY
        more = [f"and {count(rest, 'more order')}"] if self.is_long else []
        return f"{self._heading()} {'; '.join([*self.orders[:_MOST_OF_AN_ALLY], *more])}"

    def in_full(self) -> list[str]:
        return [self._heading(), *(f"- {order}" for order in self.orders)]

    def _heading(self) -> str:
        return f"🤝 **{self.name}** {'has ordered' if self.is_ended else 'is planning'}:"


def own(desk: Desk) -> list[str]:
    return [f"✓ {_told(desk, desk.field, order)}" for order in desk.view.planned]


def dropped(desk: Desk) -> list[str]:
    return [outcomes.own_dropped(order) for order in desk.view.dropped]


def of_allies(desk: Desk) -> list[AlliedPlan]:
    """Each is worded from that ally's own view, which alone has its new units."""
    found = []
    for ally, orders in desk.view.allied_plans.items():
        field = campaign.view(desk.game.campaign, ally).field()
        told = [_told(desk, field, order) for order in orders]
        found.append(AlliedPlan(name_of(desk.game, ally), told, field.world.players[ally].ready))
    return found


def _told(desk: Desk, field: Field, order: Planned) -> str:
    names = [player.name for player in desk.game.players]
    names[desk.seat] = "you"
    return plain(words.order(field, order, names))
