"""Meeting raids on its miners and buildings, and taking shelter from those it cannot meet."""

from collections.abc import Sequence

from rules.rts.battle import aiming
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import Enter
from rules.rts.state import Squad
from rules.rts.units import garrisons
from tactics.rts.computers.skills import counters, recruiting
from tactics.rts.computers.skills.plan import TurnPlan, fighters, miners

SAFE_ODDS = 1.5
_ALARM = 18 * INCH
_LONGEST_ALARM = 24 * INCH
"""Beyond this, going after a gun is an attack, and needs an army."""
_DASH = 8 * INCH
_GUN_COVER = 24 * INCH


def raiders(plan: TurnPlan) -> list[Squad]:
    """Enemy fighters within a turn's reach of its miners or buildings."""
    field = plan.field
    wards: list[Shape] = [squad.models[0] for squad in miners(field, plan.seat)]
    wards += field.buildings(plan.seat)
    return [
        enemy
        for enemy in plan.options.targets()
        if isinstance(enemy, Squad) and not enemy.models[0].mining
        if (reach := min(_LONGEST_ALARM, max(_ALARM, aiming.longest_range(field, enemy))))
        if any(gap(enemy.models[0], ward) <= reach for ward in wards)
    ]


def odds(plan: TurnPlan, enemies: Sequence[Squad]) -> float:
    """Of its fighters, with the buildings whose guns bear."""
    field = plan.field
    guns = [
        building
        for building in field.buildings(plan.seat, finished=True)
        if field.kit(building).arms
        if any(gap(building, enemy.models[0]) <= _GUN_COVER for enemy in enemies)
    ]
    own = counters.force(field, [*fighters(field, plan.seat), *guns])
    return counters.odds(own, counters.force(field, enemies))


def answer_attack(plan: TurnPlan) -> None:
    """Trains what beats the raiders, ahead of everything else, until the odds are safe."""
    if (enemies := raiders(plan)) and odds(plan, enemies) < SAFE_ODDS:
        recruiting.counter(plan, counters.force(plan.field, enemies), plan.player.pool, urgent=True)


def shelter(plan: TurnPlan, squad: Squad, enemies: Sequence[Squad]) -> bool:
    """Sends as many as fit into a building close by, if an enemy is upon them."""
    field, here = plan.field, squad.models[0]
    if squad.foes or all(gap(here, enemy.models[0]) > _ALARM for enemy in enemies):
        return False
    if squad.inside is not None:
        plan.assign(squad, Enter(squad.inside))
        return True
    for building in field.buildings(plan.seat, finished=True):
        if gap(here, building) <= _DASH and garrisons.room_inside(field, building, squad) > 0:
            plan.assign(squad, Enter(building.id))
            return squad.task == Enter(building.id)
    return False
