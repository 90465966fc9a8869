"""The `turtle` player: it digs in, outnumbers any raid, and comes out only when it is huge."""

from math import ceil

from rules.dice import Dice
from rules.rts.codex import BuildingType
from rules.rts.economy import spending
from rules.rts.game import RtsView
from rules.rts.orders import Order
from rules.rts.skirmish import scoring
from tactics.rts.computers.off_turn import between_turns
from tactics.rts.computers.skills import (
    appraisal,
    army,
    counters,
    defence,
    economy,
    growth,
    holding,
    investing,
    recruiting,
    siege,
)
from tactics.rts.computers.skills.plan import TurnPlan, fighters, homes

MINES = 2
HOMES = 2
TOWERS_PER_AGE = 2
LEAST_GUARD = 100
SALLY, RECALL = 1500, 750
"""The points of fighters with which it attacks, and under which it goes home again."""


def turtle(view: RtsView, own_dice: Dice) -> Order:
    if (order := between_turns(view, own_dice)) is not None:
        return order
    plan = TurnPlan(view)
    plan.cancel_queues()
    if view.setup.skirmish:
        return _skirmish(plan)
    mines = economy.mines_to_work(plan, MINES)
    economy.employ_miners(plan, mines)
    defence.answer_attack(plan)
    economy.train_miners(plan, mines)
    economy.build_dumps(plan, mines)
    _dig_in(plan)
    _command(plan)
    return plan.end()


def _skirmish(plan: TurnPlan) -> Order:
    """It builds up at home, and sits on the nearer half of the mines."""
    defence.answer_attack(plan)
    investing.spend(plan, counters.opposition(plan))
    half = holding.nearest(plan, ceil(len(scoring.contested(plan.field.world)) / 2))
    holding.contest(plan, defence.send_home(plan, defence.raiders(plan)), half)
    return plan.end()


def _dig_in(plan: TurnPlan) -> None:
    """Saves for one thing at a time: a guard, armed buildings, an age, and then an army."""
    enemy, (own, theirs) = counters.opposition(plan), army.strengths(plan)
    recruiting.counter(plan, enemy, max(LEAST_GUARD, theirs) - own)
    if (kind := _next_tower(plan)) and not growth.build(plan, kind):
        # If it has the points and still cannot build, there is no room; that must not stall it.
        if plan.player.pool <= growth.price(plan, kind):
            return
    if (age := growth.next_age(plan)) and not plan.attempt(age):
        return
    if (breaker := siege.breaker(plan)) and siege.harm(plan) < siege.ENOUGH_HARM:
        recruiting.train(plan, [breaker], plan.player.pool, army.camp(plan))
    recruiting.counter(plan, enemy, plan.player.pool)


def _next_tower(plan: TurnPlan) -> BuildingType | None:
    """A spare Home base, and then the armed kind of which it has fewest."""
    field, seat = plan.field, plan.seat
    if len(homes(field, seat)) < HOMES:
        return next(kind for kind in field.codex.buildings if kind.home)
    armed = [kind for kind in field.codex.buildings if kind.armed and not kind.home]
    kinds = [kind for kind in armed if not spending.ages_needed(field, seat, kind.ages)]
    built = [kind for b in field.buildings(seat) if (kind := field.building_type(b)) in armed]
    wanted = len(built) < TOWERS_PER_AGE * len(plan.player.ages)
    return min(kinds, key=built.count) if kinds and wanted else None


def _command(plan: TurnPlan) -> None:
    field, goal = plan.field, army.objective(plan)
    squads = [squad for squad in fighters(field, plan.seat) if "fresh" not in squad.marks]
    points = appraisal.points(field, squads)
    is_out = any(army.is_committed(plan, squad, goal) for squad in squads)
    if points >= (RECALL if is_out else SALLY):
        army.attack(plan, squads, goal)
    else:
        army.defend(plan, squads, army.intruders(plan))
