"""The quickest way to an army that can bring a Home base down."""

from math import ceil

from rules.rts.codex import BuildingType, UnitType
from rules.rts.economy import spending, training
from rules.rts.orders import Research
from tactics.rts.computers import appraisal, army, growth
from tactics.rts.computers.plan import TurnPlan, fighters

ENOUGH_HARM = 6
"""Hull points a turn."""
_TURN = 80
"""The points that it would pay to be ready a turn sooner."""


def harm(plan: TurnPlan) -> float:
    field, walls = plan.field, appraisal.home_base_kit(plan.field, army.objective(plan).seat)
    return sum(appraisal.squad_harm(field, squad, walls) for squad in fighters(field, plan.seat))


def breaker(plan: TurnPlan) -> UnitType | None:
    """Of the units that can do it, the cheapest, counting ages, a building and the wait."""
    field, faction = plan.field, plan.field.faction(plan.seat)
    walls, costs = appraisal.home_base_kit(field, army.objective(plan).seat), {}
    leaders = sum(
        field.unit_type(plan.seat, model.unit).role == "HQ"
        for squad in fighters(field, plan.seat)
        for model in squad.models
    )
    for unit in field.codex.units_of(faction.name):
        each, kind = appraisal.harm(field.kit_for(plan.seat, unit.name), walls), _maker(plan, unit)
        if not each or kind is None:
            continue
        number = ceil(ENOUGH_HARM / each)
        if unit.role == "HQ" and (number > training.MOST_HQ or leaders >= training.MOST_HQ):
            continue
        turns = number / max(1, kind.makes[unit.role] + faction.capacity)
        costs[unit.name] = number * unit.points + turns * _TURN + _outlay(plan, unit, kind)
    return field.unit_type(plan.seat, min(costs, key=costs.__getitem__)) if costs else None


def unlock(plan: TurnPlan, unit: UnitType) -> bool:
    """Buys what the unit needs, in order. False while it is still saving."""
    kind = _maker(plan, unit)
    if kind is None or growth.makers(plan, unit.role):
        return True
    needed = spending.ages_needed(plan.field, plan.seat, kind.ages)
    for age in growth.AGES:
        if age in needed and not plan.attempt(Research(age)):
            return False
    # With the points and still no building, there is no room; that must not stall it.
    return growth.build(plan, kind) or plan.player.pool > growth.price(plan, kind)


def _maker(plan: TurnPlan, unit: UnitType) -> BuildingType | None:
    return next((kind for kind in plan.field.codex.buildings if unit.role in kind.makes), None)


def _outlay(plan: TurnPlan, unit: UnitType, kind: BuildingType) -> int:
    if growth.makers(plan, unit.role):
        return 0
    ages = spending.ages_needed(plan.field, plan.seat, kind.ages)
    return growth.price(plan, kind) + sum(map(plan.field.codex.economy.age_price, ages))
