"""The ages and the building that a unit needs before it can be trained."""

from rules.rts.codex import BuildingType, UnitType
from rules.rts.economy import spending, training
from rules.rts.orders import Research
from tactics.rts.computers.skills import growth
from tactics.rts.computers.skills.plan import TurnPlan


def is_unlocked(plan: TurnPlan, unit: UnitType) -> bool:
    """A half-built building counts."""
    return bool(growth.makers(plan, unit.role)) and training.is_open(plan.field, plan.seat, unit)


def maker_of(plan: TurnPlan, unit: UnitType) -> BuildingType:
    return next(kind for kind in plan.field.codex.buildings if unit.role in kind.makes)


def rate(plan: TurnPlan, unit: UnitType) -> int:
    """How many of the unit one building trains in a turn."""
    return plan.field.faction(plan.seat).makes(maker_of(plan, unit), unit.role)


def output(plan: TurnPlan, unit: UnitType) -> int:
    """The same, in points."""
    return rate(plan, unit) * unit.points


def outlay(plan: TurnPlan, unit: UnitType) -> int:
    """What is still to be paid before the first can be trained."""
    ages = sum(map(plan.field.codex.economy.age_price, _ages(plan, unit)))
    return (
        ages if growth.makers(plan, unit.role) else ages + growth.price(plan, maker_of(plan, unit))
    )


def unlock(plan: TurnPlan, unit: UnitType) -> bool:
    """Buys what the unit needs, in order. False while it is still saving."""
    needed, kind = _ages(plan, unit), maker_of(plan, unit)
    if not all(plan.attempt(Research(age)) for age in growth.AGES if age in needed):
        return False
    if growth.makers(plan, unit.role):
        return True
    # With the points and still no building, there is no room; that must not stall it.
    return growth.build(plan, kind) or plan.player.pool > growth.price(plan, kind)


def _ages(plan: TurnPlan, unit: UnitType) -> set[int]:
    field, seat = plan.field, plan.seat
    for_maker = () if growth.makers(plan, unit.role) else maker_of(plan, unit).ages
    needed = set(spending.ages_needed(field, seat, for_maker))
    if needed.isdisjoint(unit.ages):
        needed.update(spending.ages_needed(field, seat, unit.ages))
    return needed
