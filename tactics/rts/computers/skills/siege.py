"""The quickest way to an army that can bring a Home base down."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rules.rts.codex import UnitType
from rules.rts.economy import training
from rules.rts.geometry import INCH, gap
from rules.rts.kit import Kit
from rules.rts.state import Squad
from tactics.rts.computers.skills import appraisal, army, counters, defence, growth, unlocking
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, fighters

ENOUGH_HARM, ENOUGH_TO_RACE = 6, 12
"""Hull points a turn."""
_TURN = 80
"""The points that it would pay to be ready a turn sooner."""
_REAL_RAID = 150
"""In points. Fewer are only the enemy's guard, within range of a mine in the middle."""
_AT_THE_GATES = 24 * INCH


def walls(plan: TurnPlan) -> Kit:
    return appraisal.home_base_kit(plan.field, army.objective(plan).seat)


def harm(plan: TurnPlan) -> float:
    field, victim = plan.field, walls(plan)
    return sum(appraisal.squad_harm(field, squad, victim) for squad in fighters(field, plan.seat))


def breaker(plan: TurnPlan) -> UnitType | None:
    """Of the units that can do it, the cheapest, counting what it takes to get past the guard."""
    field = plan.field
    leaders = sum(
        field.unit_type(plan.seat, model.unit).role == "HQ"
        for squad in fighters(field, plan.seat)
        for model in squad.models
    )
    guard = counters.force(field, fighters(field, army.objective(plan).seat))
    most_leaders = training.MOST_HQ if leaders < training.MOST_HQ else 0
    return cheapest(plan, ENOUGH_HARM, most_leaders, guard)


def is_a_race(plan: TurnPlan, unit: UnitType, raiders: Sequence[Squad]) -> bool:
    """Its breaker comes with the last age, and so whoever has more of them first will win.

    Fighters that it trained meanwhile could not harm the enemy's, so it wants none unless it must.
    """
    if unlocking.maker_of(plan, unit).ages != growth.AGES[-1:] or harm(plan) >= ENOUGH_TO_RACE:
        return False
    return not _is_pressed(plan, raiders)


def _is_pressed(plan: TurnPlan, raiders: Sequence[Squad]) -> bool:
    """By a raid that outweighs it, or by wreckers. Its breakers are the answer to vehicles."""
    field = plan.field
    raid = [squad for squad in raiders if not field.kit(squad).hull]
    is_near = any(gap(squad.models[0], plan.base) <= _AT_THE_GATES for squad in raid)
    theirs, own = (appraisal.points(field, side) for side in (raid, fighters(field, plan.seat)))
    if theirs > own and (is_near or theirs >= _REAL_RAID):
        return True
    on_foot = (squad for squad in defence.coming(plan) if not field.kit(squad).hull)
    return any(appraisal.squad_harm(field, squad, walls(plan)) for squad in on_foot)


def cheapest(
    plan: TurnPlan, wanted: float, most_leaders: int, guard: Force | None = None
) -> UnitType | None:
    """The unit that comes to that many hull points a turn for the least, in points and turns."""
    field, victim, costs = plan.field, walls(plan), {}
    for unit in field.codex.units_of(field.faction(plan.seat).name):
        kit = field.kit_for(plan.seat, unit.name)
        if each := appraisal.harm(kit, victim):
            number = ceil(wanted / each)
            if guard and (match := counters.odds(Counter([kit]), guard)):
                number = max(number, ceil(1 / match))
            if unit.role != "HQ" or number <= most_leaders:
                wait = _TURN * number / unlocking.rate(plan, unit)
                costs[unit.name] = number * unit.points + wait + unlocking.outlay(plan, unit)
    return field.unit_type(plan.seat, min(costs, key=costs.__getitem__)) if costs else None
