"""A player's own plan and their allies', as the panel lists them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cogs.games.words import name_of
from cogs.rts import words
from cogs.rts.panel.desk import Desk
from cogs.rts.rounds import outcomes
from cogs.ui.text import plain
from rules.names import count
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Enter,
    FallBackWhenHurt,
    GoTo,
    HoldFire,
    Join,
    Planned,
    Rally,
    Repeat,
    Train,
)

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
    return [f"✓ {_told(desk, desk.field, order)}" for order in _in_force(desk.view.planned)]


def dropped(desk: Desk) -> list[str]:
    return [outcomes.own_dropped(order) for order in desk.view.dropped]


def of_allies(desk: Desk) -> list[AlliedPlan]:
    """Each is worded from that ally's own view, which alone has its new units."""
    found = []
    for ally in desk.field.standing_allies(desk.seat):
        field = campaign.view(desk.game.campaign, ally).field()
        orders = [*_marching(field, ally), *desk.view.allied_plans.get(ally, ())]
        if told := [_told(desk, field, order) for order in _digest(orders)]:
            is_ended = field.world.players[ally].ready
            found.append(AlliedPlan(name_of(desk.game, ally), told, is_ended))
    return found


def _in_force(orders: Sequence[Planned]) -> list[Planned]:
    """Without those that a later order has replaced."""
    latest = {_matter(order): place for place, order in enumerate(orders)}
    return [
        order
        for place, order in enumerate(orders)
        if _matter(order) is None or latest[_matter(order)] == place
    ]


def _matter(order: Planned) -> tuple[str, int] | None:
    """What a standing order settles, and for which unit."""
    match order:
        case Assign(_, Enter() | Join()):
            return None  # It may have split or merged squads at once.
        case Assign(unit) | HoldFire(unit):
            return "task", unit
        case FallBackWhenHurt(unit) | Repeat(unit) | Rally(unit):
            return type(order).__name__, unit
    return None


def _marching(field: Field, seat: int) -> list[Assign]:
    """Squads carry on with the moves and attacks of earlier turns, so those are part of a plan."""
    busy = (squad for squad in field.squads(seat) if isinstance(squad.task, GoTo | AttackTarget))
    return [Assign(squad.id, squad.task) for squad in busy if not squad.recruits]


def _digest(orders: Sequence[Planned]) -> list[Planned]:
    """For an ally, who needs the squads' tasks most, and the training only in sum."""
    trained = Counter[tuple[str, bool]]()
    others = []
    for order in _in_force(orders):
        if isinstance(order, Train):
            trained[order.unit, order.mining] += order.count
        else:
            others.append(order)
    others.sort(key=lambda order: not isinstance(order, Assign))
    return others + [Train(0, unit, number, mining) for (unit, mining), number in trained.items()]


def _told(desk: Desk, field: Field, order: Planned) -> str:
    names = [player.name for player in desk.game.players]
    names[desk.seat] = "you"
    return plain(words.order(field, order, names))
