"""Playing the turns that have already been ended, and bringing the other plans up to date."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.rts import editions, planning, turns, victory
from rules.rts.events import RoundOrdered, TurnTaken
from rules.rts.field import Field
from rules.rts.orders import Planned
from rules.rts.rounds.replanning import replan
from rules.rts.state import Campaign, Setup, World

Onlooker = Callable[[World], object]
"""Shown the world as each such turn starts. The world goes on changing afterwards."""


def is_due(setup: Setup, world: World) -> bool:
    """Whether a turn can be played without waiting for anyone."""
    if world.outcome or world.stage != "orders":
        return False
    seats = victory.survivors(world) if setup.together else [world.seat]
    return bool(world.to_play) or all(world.players[seat].ready for seat in seats)


def play_on(before: Campaign, field: Field, onlooker: Onlooker) -> Campaign:
    """The campaign as it next waits for someone. `field` is `before`, after one public order."""
    setup, world, plans = field.setup, field.world, _WaitingPlans(before, field)
    # A concession does not start the clock of a round afresh, or call its players again.
    is_same_round = setup.together and before.world.stage == "orders" and not is_due(setup, world)
    while is_due(setup, world):
        if setup.together and not world.to_play:
            _spend_together(field, plans)
        onlooker(world)
        if setup.together:
            field.events.append(TurnTaken(world.seat))
            turns.battle(field)
        else:
            plans.carry_out(world.seat)
            turns.resolve(field)
    decision = before.decision if is_same_round and not world.outcome else before.decision + 1
    return plans.kept_in(replace(before, world=world, decision=decision, step=before.step + 1))


class _WaitingPlans:
    """The plans that were made on `before`, each fitted to the field only when it is needed."""

    def __init__(self, before: Campaign, field: Field) -> None:
        self._before, self._field = before, field
        self._orders, self._dropped = planning.plans(before), list(before.dropped)

    def carry_out(self, seat: int) -> None:
        field = self._field
        orders = self._fitted(seat, field)
        field.events += [each for each in self._dropped if each.seat == seat]
        self._dropped = [each for each in self._dropped if each.seat != seat]
        field.world.players[seat].ready = False
        for order in orders:
            planning.carry_out(field, seat, order)

    def kept_in(self, after: Campaign) -> Campaign:
        playing = [] if after.result else victory.survivors(after.world)
        seats = [seat for seat in self._orders if seat in playing]
        plans = {seat: self._fitted(seat, planning.foreseen(after, seat)) for seat in seats}
        dropped = tuple(each for each in self._dropped if each.seat in playing)
        return replace(planning.with_plans(after, plans), dropped=dropped)

    def _fitted(self, seat: int, now: Field) -> tuple[Planned, ...]:
        if seat not in self._orders:
            return ()
        then = planning.foreseen(self._before, seat)
        kept, dropped = replan(seat, self._orders.pop(seat), then, now, self._field.mergers)
        if editions.plans_ahead(now.setup):
            self._dropped += dropped
        return kept


def _spend_together(field: Field, plans: _WaitingPlans) -> None:
    """Everyone spends before anyone moves (W3)."""
    world = field.world
    rolls = turns.roll_off(field.setup, sorted(victory.survivors(world)), field.dice)
    order = list(rolls)
    field.events.append(RoundOrdered(world.turn, tuple(order), tuple(rolls.values())))
    for seat in order:
        plans.carry_out(seat)
    # Only now, so that a queue's models cannot take the ground that somebody meant to build on.
    for seat in order:
        turns.close_spending(field, seat)
    for squad in world.squads:
        if "fresh" in squad.marks:  # It must outlast the turns that come before its owner's.
            squad.marks["fresh"] = world.players[squad.seat].turns
    world.seat, world.to_play = order[0], order
