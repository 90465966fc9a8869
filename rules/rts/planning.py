"""The orders that a seat has given but not yet ended its turn on: private, and free to undo."""

from msgspec.structs import replace

from rules.errors import Refusal
from rules.rts.economy import construction, queues, spending, training, upgrades
from rules.rts.field import Field
from rules.rts.orders import (
    Assign,
    Construct,
    Equip,
    Garrison,
    HoldFire,
    PassPoints,
    Planned,
    Rally,
    Repeat,
    Research,
    Split,
    Train,
)
from rules.rts.state import Campaign
from rules.rts.units import squads, tasks

MOST_PLANNED = 200


def is_planning(campaign: Campaign, seat: int | None) -> bool:
    """Whether the seat can have a plan. Only the one on turn can."""
    return seat == campaign.world.seat


def planned_by(campaign: Campaign, seat: int | None) -> tuple[Planned, ...]:
    return campaign.planned if is_planning(campaign, seat) else ()


def drafted(campaign: Campaign, seat: int | None) -> Field:
    """A copy of the world, with the seat's plan carried out."""
    field = Field(campaign.setup, campaign.world.copy())
    if seat is not None:
        for order in planned_by(campaign, seat):
            carry_out(field, seat, order)
    return field


def add(campaign: Campaign, seat: int, order: Planned) -> Campaign:
    """Raises Refusal if the order cannot follow those already planned."""
    planned = planned_by(campaign, seat)
    if len(planned) >= MOST_PLANNED:
        raise Refusal(f"{MOST_PLANNED} orders a turn is the limit. End the turn, or undo some.")
    carry_out(drafted(campaign, seat), seat, order)
    return _with_plan(campaign, (*planned, order))


def undo(campaign: Campaign, seat: int) -> Campaign:
    planned = planned_by(campaign, seat)
    if not planned:
        raise Refusal("There is nothing to undo: you have given no order this turn.")
    return _with_plan(campaign, planned[:-1])


def carry_out(field: Field, seat: int, order: Planned) -> None:
    """Raises Refusal if the order is illegal; the field must then be thrown away."""
    match order:
        case Assign():
            tasks.assign(field, seat, order)
        case HoldFire():
            tasks.hold_fire(field, seat, order)
        case Garrison():
            tasks.garrison(field, seat, order)
        case Split():
            squads.split(field, seat, order)
        case Construct():
            construction.construct(field, seat, order)
        case Train():
            training.train(field, seat, order)
        case Repeat():
            queues.set_repeat(field, seat, order)
        case Rally():
            queues.set_rally(field, seat, order)
        case Research():
            spending.research(field, seat, order)
        case Equip():
            upgrades.equip(field, seat, order)
        case PassPoints():
            spending.pass_points(field, seat, order)


def _with_plan(campaign: Campaign, planned: tuple[Planned, ...]) -> Campaign:
    return replace(campaign, planned=planned, step=campaign.step + 1)
