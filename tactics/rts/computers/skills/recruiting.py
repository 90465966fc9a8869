"""Choosing which fighters to train, and training them."""

from collections.abc import Iterable, Sequence

from rules.rts.codex import UnitType
from rules.rts.economy import training
from rules.rts.kit import Kit
from rules.rts.orders import GoTo
from tactics.rts.computers.skills import appraisal, army, counters
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan

FAIR = 0.75
"""Of the best unit's value: anything worse is not worth a place in the army."""


def ranked(plan: TurnPlan, victim: Kit) -> list[UnitType]:
    """The faction's units that can harm the victim, most harm for the points first."""
    field = plan.field
    value = {
        unit.name: appraisal.harm(field.kit_for(plan.seat, unit.name), victim) / unit.points
        for unit in field.codex.units_of(field.faction(plan.seat).name)
    }
    able = sorted(filter(value.__getitem__, value), key=value.__getitem__, reverse=True)
    return [field.unit_type(plan.seat, name) for name in able]


def trainable(plan: TurnPlan, units: Sequence[UnitType]) -> list[UnitType]:
    """The first of each role that a finished building makes, and that the seat may have more of."""
    field, seat = plan.field, plan.seat
    roles = {r for b in field.buildings(seat, finished=True) for r in field.building_type(b).makes}
    models = (model for squad in field.squads(seat) for model in squad.models)
    if sum(field.unit_type(seat, m.unit).role == "HQ" for m in models) >= training.MOST_HQ:
        roles.discard("HQ")
    return best_of_each_role(
        u for u in units if u.role in roles and training.is_open(field, seat, u)
    )


def best_of_each_role(best_first: Iterable[UnitType]) -> list[UnitType]:
    firsts: dict[str, UnitType] = {}
    for unit in best_first:
        firsts.setdefault(unit.role, unit)
    return list(firsts.values())


def fair(
    plan: TurnPlan, best_first: Sequence[UnitType], enemy: Force, spare: int
) -> list[UnitType]:
    """Those that are not much worse than the first."""
    values = [counters.value(plan, unit, enemy, spare) for unit in best_first]
    return [u for u, value in zip(best_first, values, strict=True) if value >= FAIR * values[0]]


def counter(plan: TurnPlan, enemy: Force, budget: int, urgent: bool = False) -> None:
    """Unless it is urgent, it saves for a good unit rather than fill a queue with a poor one."""
    if budget > 0:
        spare = min(budget, plan.player.pool) // 20
        best = counters.ranked(plan, enemy, spare)
        best = [unit for unit in best if unit.points <= plan.player.pool or not urgent]
        units = trainable(plan, best)
        train(plan, units if urgent else fair(plan, units, enemy, spare), budget, army.camp(plan))


def train(plan: TurnPlan, units: Sequence[UnitType], budget: int, rally: GoTo) -> None:
    """Spends until the budget is met, and saves for a better unit rather than buy a worse."""
    for unit in units:
        for building in plan.field.buildings(plan.seat, finished=True):
            while budget > 0 and training.capacity(plan.field, building, unit):
                if plan.player.pool < unit.points:
                    return
                if not plan.train(building, unit.name, rally):
                    break
                budget -= unit.points
