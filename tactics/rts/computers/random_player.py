"""The `random` player: any legal purchase and any legal order, with no plan behind them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.dice import Dice, pick
from rules.rts.economy.offers import Offer
from rules.rts.game import RtsView
from rules.rts.geometry import HEIGHT, INCH, WIDTH
from rules.rts.orders import (
    Answer,
    Assign,
    AttackTarget,
    Challenge,
    Enter,
    FallBack,
    FallBackWhenHurt,
    Fight,
    Garrison,
    GoTo,
    GuardFriend,
    GuardPlace,
    Hold,
    HoldFire,
    Join,
    KeepDistance,
    Order,
    PassPoints,
    Planned,
    Rally,
    Repeat,
    Split,
    Task,
    Work,
)
from rules.rts.units import champions, squads
from tactics.rts.computers import duelling, mines
from tactics.rts.computers.skills.plan import TurnPlan, fighters, miners

T = TypeVar("T")


def at_random(view: RtsView, own_dice: Dice) -> Order:
    if view.world.stage == "mines":
        return pick(own_dice, mines.sites(view))
    if view.world.stage == "answer":
        return Answer(own_dice.roll(2) == 1)
    if view.world.stage == "duel":
        return Fight(pick(own_dice, duelling.options(view)))
    plan = TurnPlan(view)
    for act, one_turn_in in _ACTIONS:
        if own_dice.roll(one_turn_in) == 1:
            act(plan, own_dice)
    _challenge(plan, own_dice)
    _garrison(plan, own_dice)
    return plan.end()


def _research(plan: TurnPlan, own_dice: Dice) -> None:
    _buy(plan, own_dice, plan.options.ages())


def _build(plan: TurnPlan, own_dice: Dice) -> None:
    kind = pick(own_dice, plan.field.codex.buildings)
    _buy(plan, own_dice, [plan.options.building(kind)])


def _train(plan: TurnPlan, own_dice: Dice) -> None:
    _buy(plan, own_dice, list(plan.options.models().values()))


def _equip(plan: TurnPlan, own_dice: Dice) -> None:
    field, seat = plan.field, plan.seat
    if any(field.building_type(b).upgrades for b in field.buildings(seat, finished=True)):
        stock = [offer for squad in field.squads(seat) for offer in plan.options.upgrades(squad)]
        _buy(plan, own_dice, stock)


def _buy(plan: TurnPlan, own_dice: Dice, stock: Sequence[Offer]) -> None:
    if order := _any(own_dice, [offer.order for offer in stock if offer.order]):
        plan.attempt(order)


def _order_fighters(plan: TurnPlan, own_dice: Dice) -> None:
    if squad := _any(own_dice, fighters(plan.field, plan.seat)):
        plan.attempt(Assign(squad.id, _task(plan, own_dice)))


def _leave_in_charge(plan: TurnPlan, own_dice: Dice) -> None:
    """One of the orders that let a squad look after itself."""
    squad = _any(own_dice, fighters(plan.field, plan.seat))
    if squad is None:
        return
    options, spot = plan.options, _point(own_dice)
    tasks: list[Task] = [
        KeepDistance(),
        KeepDistance(pick(own_dice, options.targets()).id),
        GuardPlace(spot.x, spot.y),
        GuardFriend(pick(own_dice, options.friends_to_guard(squad)).id),
        FallBack(),
    ]
    plan.attempt(Assign(squad.id, pick(own_dice, tasks)))


def _caution(plan: TurnPlan, own_dice: Dice) -> None:
    if squad := _any(own_dice, plan.field.squads(plan.seat)):
        percent = pick(own_dice, [0, *plan.options.percents_to_fall_back_at(squad)])
        plan.attempt(FallBackWhenHurt(squad.id, percent))


def _pass_points(plan: TurnPlan, own_dice: Dice) -> None:
    if allies := plan.options.allies_to_pay():
        share = plan.field.world.players[plan.seat].pool * own_dice.roll() // 12
        plan.attempt(PassPoints(pick(own_dice, allies), max(1, share)))


def _challenge(plan: TurnPlan, own_dice: Dice) -> None:
    field = plan.field
    able = [squad for squad in field.world.squads if champions.duellist(field, squad)]
    own = _any(own_dice, [squad for squad in able if squad.seat == plan.seat])
    rival = own and _any(own_dice, [s for s in able if field.is_enemy(plan.seat, s.seat)])
    if own and rival and own_dice.roll(3) == 1:
        plan.attempt(Assign(own.id, Challenge(rival.id)))


def _order_miners(plan: TurnPlan, own_dice: Dice) -> None:
    if squad := _any(own_dice, miners(plan.field, plan.seat)):
        plan.attempt(Assign(squad.id, _task(plan, own_dice)))


def _send_to_work(plan: TurnPlan, own_dice: Dice) -> None:
    idle = [s for s in miners(plan.field, plan.seat) if not isinstance(s.task, Work)]
    if squad := _any(own_dice, idle):
        plan.attempt(Assign(squad.id, _mine(plan, own_dice)))


def _split(plan: TurnPlan, own_dice: Dice) -> None:
    if squad := _any(own_dice, plan.field.squads(plan.seat)):
        plan.attempt(Split(squad.id, own_dice.roll(len(squad.models)) - 1))


def _aim_building(plan: TurnPlan, own_dice: Dice) -> None:
    building = pick(own_dice, plan.field.buildings(plan.seat))
    aimed, free = Assign(building.id, _attack(plan, own_dice)), Assign(building.id, Hold())
    choices: list[Planned] = [aimed, aimed, free, free, HoldFire(building.id)]
    plan.attempt(pick(own_dice, choices))


def _garrison(plan: TurnPlan, own_dice: Dice) -> None:
    led = [squad for squad in plan.field.squads(plan.seat) if squads.sergeant_of(squad)]
    squad = _any(own_dice, led)
    if squad and (building := _any(own_dice, plan.options.buildings_to_enter(squad))):
        plan.attempt(Garrison(squad.id, building.id, own_dice.roll(2) == 1))


def _rally(plan: TurnPlan, own_dice: Dice) -> None:
    building = pick(own_dice, plan.field.buildings(plan.seat))
    task = _task(plan, own_dice)
    plan.attempt(Rally(building.id, task if isinstance(task, GoTo | Work | Join) else None))


def _start_queue(plan: TurnPlan, own_dice: Dice) -> None:
    field = plan.field
    unit = pick(own_dice, field.codex.units_of(field.faction(plan.seat).name))
    building = pick(own_dice, field.buildings(plan.seat))
    plan.attempt(Repeat(building.id, unit.name, unit.can_mine and own_dice.roll(2) == 1))


def _stop_queue(plan: TurnPlan, own_dice: Dice) -> None:
    if building := _any(own_dice, [b for b in plan.field.buildings(plan.seat) if b.repeat]):
        plan.attempt(Repeat(building.id))


def _task(plan: TurnPlan, own_dice: Dice) -> Task:
    match own_dice.roll(6):
        case 1:
            return _point(own_dice)
        case 2:
            return _attack(plan, own_dice)
        case 3:
            return _mine(plan, own_dice)
        case 4:
            return Enter(pick(own_dice, plan.field.buildings(plan.seat)).id)
        case 5 if host := _any(own_dice, plan.field.squads(plan.seat)):
            return Join(host.id)
    return Hold()


def _point(own_dice: Dice) -> GoTo:
    return GoTo(own_dice.roll(WIDTH // INCH - 1) * INCH, own_dice.roll(HEIGHT // INCH - 1) * INCH)


def _attack(plan: TurnPlan, own_dice: Dice) -> AttackTarget:
    return AttackTarget(
        pick(own_dice, plan.options.targets()).id, pick(own_dice, (None, True, False))
    )


def _mine(plan: TurnPlan, own_dice: Dice) -> Work:
    return Work(pick(own_dice, plan.field.world.mines).id)


def _any(own_dice: Dice, options: Sequence[T]) -> T | None:
    return pick(own_dice, options) if options else None


# Dear things come first and queues are soon stopped, or the pool would never grow to an age.
_ACTIONS: tuple[tuple[Callable[[TurnPlan, Dice], None], int], ...] = (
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
    (_leave_in_charge, 4),
    (_caution, 6),
    (_pass_points, 6),
)
