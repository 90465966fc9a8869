"""The `random` player: any legal purchase and any legal order, with no plan behind them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.dice import Dice, pick
from rules.rts import duels, offers
from rules.rts.game import View
from rules.rts.geometry import HEIGHT, INCH, WIDTH
from rules.rts.offers import Offer
from rules.rts.orders import (
    Answer,
    Assail,
    Assign,
    Challenge,
    Enter,
    Fight,
    GoTo,
    Hold,
    Join,
    Order,
    Rally,
    Repeat,
    Split,
    Task,
    Work,
)
from tactics.campaign import duelling, mines
from tactics.campaign.plan import Plan, fighters, miners

T = TypeVar("T")


def at_random(view: View, whim: Dice) -> Order:
    if view.world.stage == "mines":
        return pick(whim, mines.sites(view))
    if view.world.stage == "answer":
        return Answer(whim.roll(2) == 1)
    if view.world.stage == "duel":
        return Fight(pick(whim, duelling.options(view)))
    plan = Plan(view)
    for act, one_turn_in in _WHIMS:
        if whim.roll(one_turn_in) == 1:
            act(plan, whim)
    _challenge(plan, whim)
    return plan.end()


def _research(plan: Plan, whim: Dice) -> None:
    _buy(plan, whim, offers.ages(plan.field, plan.seat))


def _build(plan: Plan, whim: Dice) -> None:
    kind = pick(whim, plan.field.codex.buildings)
    _buy(plan, whim, [offers.building(plan.field, plan.seat, kind)])


def _train(plan: Plan, whim: Dice) -> None:
    _buy(plan, whim, offers.models(plan.field, plan.seat))


def _equip(plan: Plan, whim: Dice) -> None:
    field, seat = plan.field, plan.seat
    if any(field.building_type(b).upgrades for b in field.buildings(seat, finished=True)):
        stock = [o for s in field.squads(seat) for o in offers.equipment(field, seat, s.id)]
        _buy(plan, whim, stock)


def _buy(plan: Plan, whim: Dice, stock: Sequence[Offer]) -> None:
    if order := _any(whim, [offer.order for offer in stock if offer.order]):
        plan.attempt(order)


def _order_fighters(plan: Plan, whim: Dice) -> None:
    if squad := _any(whim, fighters(plan.field, plan.seat)):
        plan.attempt(Assign(squad.id, _task(plan, whim)))


def _challenge(plan: Plan, whim: Dice) -> None:
    field = plan.field
    able = [squad for squad in field.world.squads if duels.duellist(field, squad)]
    own = _any(whim, [squad for squad in able if squad.seat == plan.seat])
    rival = own and _any(whim, [squad for squad in able if squad.seat != plan.seat])
    if own and rival and whim.roll(3) == 1:
        plan.attempt(Assign(own.id, Challenge(rival.id)))


def _order_miners(plan: Plan, whim: Dice) -> None:
    if squad := _any(whim, miners(plan.field, plan.seat)):
        plan.attempt(Assign(squad.id, _task(plan, whim)))


def _send_to_work(plan: Plan, whim: Dice) -> None:
    idle = [s for s in miners(plan.field, plan.seat) if not isinstance(s.task, Work)]
    if squad := _any(whim, idle):
        plan.attempt(Assign(squad.id, _mine(plan, whim)))


def _split(plan: Plan, whim: Dice) -> None:
    if squad := _any(whim, plan.field.squads(plan.seat)):
        plan.attempt(Split(squad.id, whim.roll(len(squad.models)) - 1))


def _aim_building(plan: Plan, whim: Dice) -> None:
    building = pick(whim, plan.field.buildings(plan.seat))
    plan.attempt(Assign(building.id, _attack(plan, whim) if whim.roll(2) == 1 else Hold()))


def _rally(plan: Plan, whim: Dice) -> None:
    building = pick(whim, plan.field.buildings(plan.seat))
    task = _task(plan, whim)
    plan.attempt(Rally(building.id, task if isinstance(task, GoTo | Work | Join) else None))


def _start_queue(plan: Plan, whim: Dice) -> None:
    field = plan.field
    unit = pick(whim, field.codex.units_of(field.faction(plan.seat).name))
    building = pick(whim, field.buildings(plan.seat))
    plan.attempt(Repeat(building.id, unit.name, unit.can_mine and whim.roll(2) == 1))


def _stop_queue(plan: Plan, whim: Dice) -> None:
    if building := _any(whim, [b for b in plan.field.buildings(plan.seat) if b.repeat]):
        plan.attempt(Repeat(building.id))


def _task(plan: Plan, whim: Dice) -> Task:
    match whim.roll(6):
        case 1:
            return GoTo(whim.roll(WIDTH // INCH - 1) * INCH, whim.roll(HEIGHT // INCH - 1) * INCH)
        case 2:
            return _attack(plan, whim)
        case 3:
            return _mine(plan, whim)
        case 4:
            return Enter(pick(whim, plan.field.buildings(plan.seat)).id)
        case 5 if host := _any(whim, plan.field.squads(plan.seat)):
            return Join(host.id)
    return Hold()


def _attack(plan: Plan, whim: Dice) -> Assail:
    return Assail(pick(whim, plan.field.enemies(plan.seat)).id, pick(whim, (None, True, False)))


def _mine(plan: Plan, whim: Dice) -> Work:
    return Work(pick(whim, plan.field.world.mines).id)


def _any(whim: Dice, options: Sequence[T]) -> T | None:
    return pick(whim, options) if options else None


# Dear things come first and queues are soon stopped, or the pool would never grow to an age.
_WHIMS: tuple[tuple[Callable[[Plan, Dice], None], int], ...] = (
    (_research, 2),
    (_build, 3),
    (_equip, 2),
    (_train, 2),
    (_order_fighters, 1),
    (_order_miners, 6),
    (_send_to_work, 2),
    (_split, 10),
    (_aim_building, 8),
    (_rally, 8),
    (_stop_queue, 2),
    (_start_queue, 8),
)
