"""A skirmish's spending: miners, ages and buildings only while there is time for them to pay."""

from collections.abc import Collection

from rules.rts.orders import Research
from tactics.rts.computers.skills import build_order, economy, growth, holding, recruiting
from tactics.rts.computers.skills.build_order import Investment
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan

INVESTMENTS: tuple[Investment, ...] = ("mining", "building", "research")
MINERS_PAY = 7
"""The fewest rounds in which a miner earns its price back, and what that buys reaches a mine."""


def spend(plan: TurnPlan, enemy: Force, without: Collection[Investment] = ()) -> None:
    left, mines = holding.rounds_left(plan), economy.mines_to_work(plan, 1)
    allowed = set(INVESTMENTS) - set(without)
    if left < MINERS_PAY:
        allowed.discard("mining")
    economy.employ_miners(plan, mines)
    if "mining" in allowed:
        economy.train_miners(plan, mines)
    choice = build_order.choose(plan, enemy, left, allowed)
    for purchase in choice.now:
        if isinstance(purchase, Research):
            plan.attempt(purchase)
        else:
            growth.build(plan, purchase)
    with plan.saving(choice.savings):
        recruiting.counter(plan, enemy, plan.player.pool)
        recruiting.counter(plan, enemy, plan.player.pool, urgent=True)
