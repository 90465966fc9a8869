"""A skirmish's spending: miners, ages and buildings only while there is time for them to pay."""

from collections.abc import Collection
from typing import Literal

from rules.rts.codex import BuildingType
from rules.rts.economy import mining, training
from tactics.rts.computers.skills import (
    appraisal,
    counters,
    economy,
    growth,
    holding,
    recruiting,
    unlocking,
)
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, miners

Investment = Literal["mining", "building", "research"]
INVESTMENTS: tuple[Investment, ...] = ("mining", "building", "research")

WALK = 3
"""The rounds from training a model until it has made a difference at a mine."""
MINERS_PAY = 7
"""The fewest rounds in which a miner earns its price back, and what that buys reaches a mine."""
KEPT_FOR_FIGHTERS = 55
"""Once the fighting has begun, an age that stopped all training would lose it the mines."""


def spend(plan: TurnPlan, enemy: Force, without: Collection[Investment] = ()) -> None:
    left, mines = holding.rounds_left(plan), economy.mines_to_work(plan, 1)
    economy.employ_miners(plan, mines)
    if "mining" not in without and left >= MINERS_PAY:
        economy.train_miners(plan, mines)
    if "research" not in without and (age := growth.next_age(plan)):
        price = plan.field.codex.economy.age_price(age.age)
        kept = KEPT_FOR_FIGHTERS if plan.player.turns > 1 else 0
        if price + kept <= plan.player.pool and price < _gain_from_an_age(plan) * (left - WALK - 1):
            plan.attempt(age)
    if "building" not in without and (kind := _next_maker(plan, enemy, left)):
        growth.build(plan, kind)
    recruiting.counter(plan, enemy, plan.player.pool)
    recruiting.counter(plan, enemy, plan.player.pool - plan.player.income, urgent=True)


def _gain_from_an_age(plan: TurnPlan) -> int:
    """In points a round."""
    return _income(plan, plan.field.codex.skirmish_rules.age_income) - _income(plan)


def _income(plan: TurnPlan, more: int = 0) -> int:
    """In an average round, once all its miners are at work."""
    field, seat = plan.field, plan.seat
    points = appraisal.points(field, miners(field, seat))
    return mining.steady_income(field.faction(seat), points, mining.age_bonus(field, seat) + more)


def _next_maker(plan: TurnPlan, enemy: Force, left: int) -> BuildingType | None:
    """The one that would turn most income that is now going unspent into units, if it pays."""
    field, income = plan.field, _income(plan)
    ranked = counters.ranked(plan, enemy, spare=income // 20)
    units = recruiting.best_of_each_role(
        unit for unit in ranked if unit.role != "HQ" and training.is_open(field, plan.seat, unit)
    )
    output = {unit.role: unlocking.rate(plan, unit) * unit.points for unit in units}
    unspent = income - sum(growth.makers(plan, role) * each for role, each in output.items())
    unspent += plan.player.pool // left
    for unit in units:
        if (kind := growth.open_maker(plan, unit.role)) and not kind.home:
            rounds = left - kind.build_turns - WALK
            if min(unspent, output[unit.role]) * rounds > growth.price(plan, kind):
                return kind
    return None
