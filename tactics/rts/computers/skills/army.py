"""Orders for fighters: gathering, defending and attacking."""

from collections.abc import Sequence

from rules.rts.field import bodies, middle
from rules.rts.geometry import INCH, Shape, gap, towards
from rules.rts.map.layout import heart
from rules.rts.orders import AttackTarget, GoTo, Hold
from rules.rts.state import Building, Squad, Unit
from tactics.rts.computers.skills import appraisal
from tactics.rts.computers.skills.plan import TurnPlan, fighters, homes

_CAMP_DISTANCE = 18 * INCH
"""Far enough out that an army does not stand in its own miners' way."""
_CAMP_RADIUS = 10 * INCH
_ALARM = 14 * INCH
_IN_THE_WAY = 8 * INCH


def camp(plan: TurnPlan) -> GoTo:
    """In a skirmish it is three quarters of the way to the middle, where the mines are."""
    setup, base = plan.field.setup, Shape(plan.base.x, plan.base.y)
    distance = 3 * gap(base, heart(setup)) // 4 if setup.skirmish else _CAMP_DISTANCE
    point = towards(base, heart(setup), distance)
    return GoTo(point.x, point.y)


def objective(plan: TurnPlan) -> Building:
    """The nearest enemy Home base. Only a finished one keeps its owner in the game."""
    field, base = plan.field, plan.base
    bases = [building for seat in field.enemy_seats(plan.seat) for building in homes(field, seat)]
    return min(bases, key=lambda building: (building.turns_left > 0, gap(building, base)))


def strengths(plan: TurnPlan) -> tuple[int, int]:
    """The points of its fighters, and of the nearest enemy's."""
    field, rival = plan.field, objective(plan).seat
    own, theirs = (appraisal.points(field, fighters(field, seat)) for seat in (plan.seat, rival))
    return own, theirs


def intruders(plan: TurnPlan) -> list[Squad]:
    """Enemy squads close to its buildings. Miners count only if they have come to fight."""
    own = plan.field.buildings(plan.seat)
    return [
        enemy
        for enemy in plan.options.targets()
        if isinstance(enemy, Squad) and (enemy.foes or not enemy.models[0].mining)
        if any(gap(enemy.models[0], building) <= _ALARM for building in own)
    ]


def defend(plan: TurnPlan, squads: Sequence[Squad], enemies: Sequence[Unit]) -> None:
    """Each goes for the nearest enemy that it can harm, or else waits in camp."""
    point = camp(plan)
    for squad in squads:
        if target := _nearest_prey(plan, squad, enemies):
            plan.assign(squad, AttackTarget(target.id))
        elif gap(middle(squad), Shape(point.x, point.y)) > _CAMP_RADIUS:
            plan.assign(squad, point)
        elif squad.task != point:
            plan.assign(squad, Hold())


def attack(plan: TurnPlan, squads: Sequence[Squad], goal: Building) -> None:
    """Those who can harm the building go for it; the rest clear its defenders away."""
    field = plan.field
    enemies = [e for e in plan.options.targets() if isinstance(e, Squad) and e.seat == goal.seat]
    for squad in squads:
        target: Unit | None = goal
        if not appraisal.squad_harm(field, squad, field.kit(goal)):
            target = _nearest_prey(plan, squad, enemies)
        elif _is_held_up(plan, squad, goal):
            near = [e for e in enemies if gap(e.models[0], squad.models[0]) <= _IN_THE_WAY]
            target = _nearest_prey(plan, squad, near) or goal
        if target:
            plan.assign(squad, AttackTarget(target.id))
        else:
            # With nothing to do at the walls, it would only keep others from reaching them.
            defend(plan, [squad], [])


def is_committed(plan: TurnPlan, squad: Squad, goal: Building) -> bool:
    """It is more than half way there."""
    here = squad.models[0]
    return gap(here, goal) < gap(here, plan.base)


def _is_held_up(plan: TurnPlan, squad: Squad, goal: Building) -> bool:
    """It has no gun that can hurt the building from here, and is not yet at its walls."""
    distance = min(gap(model, goal) for model in squad.models)
    guns = plan.field.kit(squad).guns(squad.models[0].lost)
    return distance > max([_IN_THE_WAY, *(gun.range for gun in guns)])


def _nearest_prey(plan: TurnPlan, squad: Squad, enemies: Sequence[Unit]) -> Unit | None:
    field, here = plan.field, squad.models[0]
    for enemy in sorted(enemies, key=lambda enemy: gap(here, bodies(enemy)[0])):
        if appraisal.squad_harm(field, squad, field.kit(enemy)):
            return enemy
    return None
