"""The orders that a seat has given for a turn that is yet to be played: private, and undoable."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.errors import Refusal
from rules.rts import editions, turns
from rules.rts.economy import construction, queues, spending, training, upgrades
from rules.rts.field import Field
from rules.rts.orders import (
    Assign,
    Construct,
    Equip,
    FallBackWhenHurt,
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
from rules.rts.units import caution, squads, tasks

MOST_PLANNED = 200


def has_turn_to_plan(campaign: Campaign, seat: int) -> bool:
    """Whether the seat is on turn, or can already plan its next (W1, W7)."""
    setup, world, player = campaign.setup, campaign.world, campaign.world.players[seat]
    if world.outcome or player.out or world.stage != "orders":
        return False
    if seat == world.seat or setup.together:
        return True
    return editions.plans_ahead(setup) and player.turns < setup.turn_limit


def is_ahead(campaign: Campaign, seat: int) -> bool:
    """Whether whatever the seat plans is for a turn that has not begun."""
    return seat != campaign.world.seat and not campaign.setup.together


def planned_by(campaign: Campaign, seat: int | None) -> tuple[Planned, ...]:
    return () if seat is None else plans(campaign).get(seat, ())


def plans(campaign: Campaign) -> dict[int, tuple[Planned, ...]]:
    """By seat, of those that have one."""
    on_turn = {campaign.world.seat: campaign.planned} if campaign.planned else {}
    return on_turn | campaign.others_planned


def with_plans(campaign: Campaign, by_seat: Mapping[int, tuple[Planned, ...]]) -> Campaign:
    on_turn = campaign.world.seat
    others = {seat: plan for seat, plan in sorted(by_seat.items()) if plan and seat != on_turn}
    return replace(campaign, planned=by_seat.get(on_turn, ()), others_planned=others)


def step_of(campaign: Campaign, seat: int) -> int:
    """It rises when anything public happens or the seat changes its plan, and at no other time."""
    if editions.plans_ahead(campaign.setup):
        return campaign.step + campaign.edits.get(seat, 0)
    return campaign.step if seat == campaign.world.seat else 0


def foreseen(campaign: Campaign, seat: int) -> Field:
    """A copy of the world as the seat's turn would find it, if nothing else happened first."""
    field = Field(campaign.setup, campaign.world.copy())
    if is_ahead(campaign, seat):
        turns.open_spending(field, seat)
    field.world.seat = seat
    return field


def drafted(campaign: Campaign, seat: int) -> Field:
    """The same, with the seat's plan carried out."""
    field = foreseen(campaign, seat)
    for order in planned_by(campaign, seat):
        carry_out(field, seat, order)
    return field


def add(campaign: Campaign, seat: int, order: Planned) -> Campaign:
    """Raises Refusal if the order cannot follow those already planned."""
    planned = planned_by(campaign, seat)
    if len(planned) >= MOST_PLANNED:
        raise Refusal(f"{MOST_PLANNED} orders a turn is the limit. End the turn, or undo some.")
    carry_out(drafted(campaign, seat), seat, order)
    return _edited(campaign, seat, (*planned, order))


def undo(campaign: Campaign, seat: int) -> Campaign:
    planned = planned_by(campaign, seat)
    if not planned:
        raise Refusal("There is nothing to undo: you have given no order this turn.")
    return _edited(campaign, seat, planned[:-1])


def end_early(campaign: Campaign, seat: int, last_orders: Sequence[Planned]) -> Campaign:
    """Ends a turn that cannot be played until others have ended theirs."""
    if last_orders:
        field = drafted(campaign, seat)
        for order in last_orders:
            carry_out(field, seat, order)
    ready = _with_readiness(campaign, seat, True)
    return _edited(ready, seat, (*planned_by(campaign, seat), *last_orders))


def reopen(campaign: Campaign, seat: int) -> Campaign:
    if not campaign.world.players[seat].ready:
        raise Refusal("You have no ended turn that is waiting to be played, so none to reopen.")
    return _edited(_with_readiness(campaign, seat, False), seat, planned_by(campaign, seat))


def without_plan(campaign: Campaign, seat: int) -> Campaign:
    """Once it has been carried out."""
    dropped = tuple(each for each in campaign.dropped if each.seat != seat)
    return replace(with_plans(campaign, plans(campaign) | {seat: ()}), dropped=dropped)


def carry_out(field: Field, seat: int, order: Planned) -> None:
    """Raises Refusal if the order is illegal; the field must then be thrown away."""
    match order:
        case Assign():
            tasks.assign(field, seat, order)
        case HoldFire():
            tasks.hold_fire(field, seat, order)
        case FallBackWhenHurt():
            caution.give(field, seat, order)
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


def _with_readiness(campaign: Campaign, seat: int, ready: bool) -> Campaign:
    world = campaign.world.copy()
    world.players[seat].ready = ready
    return replace(campaign, world=world)


def _edited(campaign: Campaign, seat: int, planned: tuple[Planned, ...]) -> Campaign:
    after = with_plans(campaign, plans(campaign) | {seat: planned})
    if editions.plans_ahead(campaign.setup):
        return replace(after, edits=campaign.edits | {seat: campaign.edits.get(seat, 0) + 1})
    return replace(after, step=campaign.step + 1)
