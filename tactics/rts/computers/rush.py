"""The `rush` player: one mine, one kind of unit, and each sent at the base as it is trained."""

from rules.dice import Dice
from rules.rts.codex import UnitType
from rules.rts.economy import mining
from rules.rts.game import RtsView
from rules.rts.orders import AttackTarget, Order
from tactics.rts.computers.off_turn import between_turns
from tactics.rts.computers.skills import (
    appraisal,
    army,
    economy,
    holding,
    recruiting,
    siege,
    unlocking,
)
from tactics.rts.computers.skills.plan import TurnPlan, fighters, miners

HARM = 3
"""Hull points a turn: it picks the unit that gets to this soonest."""
MOST_LEADERS = 2


def rush(view: RtsView, own_dice: Dice, unit: str = "") -> Order:
    """With a `unit` named, it rushes with that one."""
    if (order := between_turns(view, own_dice)) is not None:
        return order
    plan = TurnPlan(view)
    plan.cancel_queues()
    field, mines = plan.field, economy.mines_to_work(plan, 1)
    economy.employ_miners(plan, mines)
    chosen = field.unit_type(plan.seat, unit) if unit else siege.cheapest(plan, HARM, MOST_LEADERS)
    chosen = chosen or mining.best_kind(field.codex, field.faction(plan.seat).name)
    if _can_spare_the_miners(plan, chosen):
        _train(plan, chosen)
    economy.train_miners(plan, mines)
    economy.build_dumps(plan, mines)
    _train(plan, chosen)
    _command(plan)
    return plan.end()


def _can_spare_the_miners(plan: TurnPlan, unit: UnitType) -> bool:
    """A building trains one role a turn, so miners come first until it is rich enough."""
    if not miners(plan.field, plan.seat):
        return False
    turns_worth = unlocking.output(plan, unit)
    if unit.role == "Troops":
        return plan.player.income >= turns_worth or plan.player.pool >= 3 * turns_worth
    return plan.player.pool >= unlocking.outlay(plan, unit) + unit.points + plan.player.income


def _train(plan: TurnPlan, unit: UnitType) -> None:
    if unlocking.unlock(plan, unit):
        recruiting.train(plan, [unit], plan.player.pool, army.camp(plan))


def _command(plan: TurnPlan) -> None:
    """In a skirmish, those who cannot harm the base play for time at the mines."""
    field, goal = plan.field, army.objective(plan)
    others = []
    for squad in fighters(field, plan.seat):
        if appraisal.squad_harm(field, squad, field.kit(goal)):
            plan.assign(squad, AttackTarget(goal.id))
        else:
            others.append(squad)
    if field.setup.skirmish:
        holding.spread(plan, others, holding.majority(plan))
    else:
        army.attack(plan, others, goal)
