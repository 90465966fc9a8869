"""The `easy` player: two mines, a small guard, every age in turn, and then one big attack."""

from rules.dice import Dice
from rules.rts.codex import UnitType
from rules.rts.game import RtsView
from rules.rts.kit import Kit
from rules.rts.orders import Order
from rules.rts.state import Building, Squad
from tactics.rts.computers.off_turn import between_turns
from tactics.rts.computers.skills import appraisal, army, economy, growth, holding, recruiting
from tactics.rts.computers.skills.plan import TurnPlan, fighters

MINES = 2
GUARD_PER_AGE = 60
"""The points of fighters that it keeps while it saves."""
STRIKE_HARM = 3
"""Hull points a turn: an army that does less loses to the building's guns."""
SMALLEST_STRIKE, LARGEST_STRIKE = 450, 1200
MOST_MAKERS = 3


def easy(view: RtsView, own_dice: Dice) -> Order:
    if (order := between_turns(view, own_dice)) is not None:
        return order
    plan = TurnPlan(view)
    plan.cancel_queues()
    if view.setup.skirmish:
        return _skirmish(plan)
    mines, intruders = economy.mines_to_work(plan, MINES), army.intruders(plan)
    economy.employ_miners(plan, mines)
    economy.build_dumps(plan, mines)
    economy.train_miners(plan, mines)
    _keep_guard(plan, intruders)
    _grow(plan, recruiting.ranked(plan, appraisal.home_base_kit(plan.field, plan.seat)))
    _command(plan, intruders)
    return plan.end()


def _skirmish(plan: TurnPlan) -> Order:
    """It invests in nothing: all goes on fighters, which it spreads over the nearest mines."""
    field = plan.field
    economy.employ_miners(plan, economy.mines_to_work(plan, 1))
    units = recruiting.trainable(plan, recruiting.ranked(plan, _rivals_troops(plan)))
    recruiting.train(plan, units, plan.player.pool, army.camp(plan))
    squads = [squad for squad in fighters(field, plan.seat) if "fresh" not in squad.marks]
    holding.spread(plan, squads, holding.majority(plan))
    return plan.end()


def _rivals_troops(plan: TurnPlan) -> Kit:
    field, rival = plan.field, army.objective(plan).seat
    troops = next(u for u in field.codex.units_of(field.faction(rival).name) if u.can_mine)
    return field.kit_for(rival, troops.name)


def _keep_guard(plan: TurnPlan, intruders: list[Squad]) -> None:
    field = plan.field
    wanted = max(GUARD_PER_AGE * len(plan.player.ages), appraisal.points(field, intruders))
    short = wanted - appraisal.points(field, fighters(field, plan.seat))
    if short > 0:
        victim = field.kit(intruders[0]) if intruders else _rivals_troops(plan)
        units = recruiting.trainable(plan, recruiting.ranked(plan, victim))
        affordable = [unit for unit in units if unit.points <= plan.player.pool]
        recruiting.train(plan, affordable[:1], short, army.camp(plan))


def _grow(plan: TurnPlan, breakers: list[UnitType]) -> None:
    """Saves for one thing at a time: a building for its best breakers, an age, then the army."""
    roles = [unit.role for unit in breakers[:2]]
    if kind := growth.missing_maker(plan, roles):
        # If it has the points and still cannot build, there is no room; that must not stall it.
        if not growth.build(plan, kind) and plan.player.pool <= growth.price(plan, kind):
            return
    if age := growth.next_age(plan):
        plan.attempt(age)
        return
    units = recruiting.trainable(plan, breakers)
    recruiting.train(plan, units, plan.player.pool, army.camp(plan))
    if units and growth.makers(plan, units[0].role) < MOST_MAKERS:
        kind = growth.open_maker(plan, units[0].role)
        if kind and plan.player.pool >= growth.price(plan, kind) + units[0].points:
            growth.build(plan, kind)


def _command(plan: TurnPlan, intruders: list[Squad]) -> None:
    field, goal = plan.field, army.objective(plan)
    squads = [squad for squad in fighters(field, plan.seat) if "fresh" not in squad.marks]
    away = [squad for squad in squads if army.is_committed(plan, squad, goal)]
    at_home = [squad for squad in squads if not army.is_committed(plan, squad, goal)]
    # It remembers nothing, so an attack is on for as long as a breaker is still making it.
    under_way = any(appraisal.squad_harm(field, squad, field.kit(goal)) for squad in away)
    if _is_ready(plan, squads, goal):
        overrun = 4 * appraisal.points(field, intruders) > appraisal.points(field, squads)
        army.attack(plan, away if overrun else squads, goal)
        army.defend(plan, at_home if overrun else [], intruders)
    else:
        army.attack(plan, away if under_way else [], goal)
        army.defend(plan, at_home if under_way else squads, intruders)


def _is_ready(plan: TurnPlan, squads: list[Squad], goal: Building) -> bool:
    field = plan.field
    points = appraisal.points(field, squads)
    harm = sum(appraisal.squad_harm(field, squad, field.kit(goal)) for squad in squads)
    defenders = appraisal.points(field, fighters(field, goal.seat))
    strong = harm >= STRIKE_HARM and points >= max(SMALLEST_STRIKE, defenders)
    return strong or (harm > 0 and points >= LARGEST_STRIKE)
