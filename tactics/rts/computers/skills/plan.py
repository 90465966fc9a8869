"""A turn's orders, each tried out before it is kept, so that the whole turn is legal."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.errors import Refusal
from rules.rts import game
from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.geometry import Shape
from rules.rts.map.layout import home
from rules.rts.orders import Assign, EndTurn, GoTo, Planned, Rally, Repeat, Task, Train, Work
from rules.rts.state import Building, Squad


class TurnPlan:
    def __init__(self, view: RtsView) -> None:
        options = game.legal(replace(view, world=view.world.copy())).turn
        if options is None:
            raise ValueError("a commander needs the view of the seat whose turn it is")
        self.options, self.seat = options, options.seat
        self.field = options.field
        """As it will be once the orders so far are carried out."""
        self.player = self.field.world.players[self.seat]
        self.orders: list[Planned] = []

    def attempt(self, order: Planned) -> bool:
        """Keeps the order if it is legal."""
        if isinstance(order, Train) and order.count > 1:
            # A batch can run out of room half way, and would then leave the field half changed.
            single = Train(order.building, order.unit, 1, order.mining)
            return sum(self.attempt(single) for _ in range(order.count)) > 0
        try:
            game.carry_out(self.field, self.seat, order)
        except Refusal:
            return False
        self.orders.append(order)
        return True

    def assign(self, squad: Squad, task: Task) -> None:
        """Repeating a task is not harmless: it would stop recruits from merging."""
        if squad.task != task:
            self.attempt(Assign(squad.id, task))

    def train(self, building: Building, unit: str, task: GoTo | Work) -> bool:
        """One model: a miner if its task is to work."""
        if building.rally != task:
            self.attempt(Rally(building.id, task))
        return self.attempt(Train(building.id, unit, 1, isinstance(task, Work)))

    @contextmanager
    def saving(self, points: int) -> Iterator[None]:
        """Meanwhile, it cannot spend that many of its points."""
        self.player.pool -= points
        yield
        self.player.pool += points

    def cancel_queues(self) -> None:
        """A queue left by the person who had this seat would eat its savings."""
        for building in self.field.buildings(self.seat):
            if building.repeat:
                self.attempt(Repeat(building.id))

    def end(self) -> EndTurn:
        return EndTurn(tuple(self.orders))

    @property
    def base(self) -> Shape:
        """Its oldest Home base."""
        return next(iter(homes(self.field, self.seat)), home(self.field.setup, self.seat))


def homes(field: Field, seat: int) -> list[Building]:
    return [b for b in field.buildings(seat) if field.building_type(b).home]


def miners(field: Field, seat: int) -> list[Squad]:
    return [squad for squad in field.squads(seat) if squad.models[0].mining]


def allied_fighters(field: Field, seat: int) -> list[Squad]:
    return [squad for ally in field.standing_allies(seat) for squad in fighters(field, ally)]


def fighters(field: Field, seat: int) -> list[Squad]:
    return [squad for squad in field.squads(seat) if not squad.models[0].mining]
