"""Massing an army, marching it as one, and calling it back from a fight that it is losing."""

from collections.abc import Sequence

from rules.rts.field import middle
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import AttackTarget, Challenge, Hold, Join
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import squads as merging
from tactics.rts.computers.skills import appraisal, army, counters, targeting, upgrading
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, allied_fighters, fighters

SMALLEST_ARMY, LARGEST_ARMY = 250, 1500
ODDS_TO_MARCH, ODDS_TO_STAY = 1.5, 0.9
_CAMP_RADIUS = 10 * INCH
_CONTACT = 20 * INCH
_HELPING_RANGE = 30 * INCH
_LONGEST_LEAD = 8 * INCH


def is_out(plan: TurnPlan, squad: Squad, raiders: Sequence[Squad]) -> bool:
    """It remembers nothing, so a squad's orders and place must tell that it is on the attack."""
    here, goal = squad.models[0], army.objective(plan)
    if isinstance(squad.task, AttackTarget | Challenge):
        return all(squad.task.target != raider.id for raider in raiders)
    return isinstance(squad.task, Hold) and gap(here, goal) < gap(here, plan.base) * 3 // 2


def can_win(plan: TurnPlan, squads: Sequence[Squad], under_way: bool) -> bool:
    field, goal = plan.field, army.objective(plan)
    guns = [b for b in field.buildings(goal.seat, finished=True) if field.kit(b).arms]
    guns = [building for building in guns if gap(building, goal) <= _CONTACT]
    guards = [*fighters(field, goal.seat), *_near(allied_fighters(field, goal.seat), goal)]
    own = [*squads, *_near(allied_fighters(field, plan.seat), goal)]
    odds = counters.odds(counters.force(field, own), counters.force(field, [*guards, *guns]))
    points = appraisal.points(field, squads)
    if under_way:
        return odds >= ODDS_TO_STAY or points >= LARGEST_ARMY // 2
    return points >= (SMALLEST_ARMY if odds >= ODDS_TO_MARCH else LARGEST_ARMY)


def march(plan: TurnPlan, squads: Sequence[Squad]) -> list[Squad]:
    """Returns those that have nothing to attack."""
    goal, enemies, idle = army.objective(plan), plan.options.targets(), []
    main_body = _main_body(plan, squads, goal)
    for squad in squads:
        here = squad.models[0]
        near = [enemy for enemy in enemies if gap(here, _front(enemy)) <= _CONTACT]
        far = [enemy for enemy in enemies if enemy.seat == goal.seat]
        if not near and gap(here, goal) < min(main_body - _LONGEST_LEAD, gap(here, plan.base)):
            plan.assign(squad, Hold())
        elif not targeting.engage(plan, squad, near + far):
            idle.append(squad)
    return idle


def gather_in_camp(plan: TurnPlan, squads: Sequence[Squad], enemy: Force) -> None:
    """In camp, small squads merge until they may buy upgrades, and then go to buy them."""
    field, camp = plan.field, army.camp(plan)
    for squad in squads:
        if not field.alive(squad):
            continue
        if errand := upgrading.errand(plan, squad, enemy):
            plan.assign(squad, errand)
        elif gap(middle(squad), Shape(camp.x, camp.y)) > _CAMP_RADIUS or squad.inside is not None:
            plan.assign(squad, camp)
        elif host := _host(plan, squad, squads):
            plan.assign(squad, Join(host.id))
        elif squad.task != camp:
            plan.assign(squad, Hold())


def _near(squads: Sequence[Squad], goal: Building) -> list[Squad]:
    return [squad for squad in squads if gap(squad.models[0], goal) <= _HELPING_RANGE]


def _host(plan: TurnPlan, squad: Squad, squads: Sequence[Squad]) -> Squad | None:
    field = plan.field
    unit = field.unit_type(plan.seat, squad.models[0].unit)
    for other in squads:
        if other.id < squad.id and field.alive(other) and other.models[0].unit == unit.name:
            if len(other.models) < unit.smallest and not merging.merge_refusal(field, squad, other):
                return other
    return None


def _main_body(plan: TurnPlan, squads: Sequence[Squad], goal: Building) -> int:
    """How far from the goal its vanguard reaches back: enough to win, or half of the army."""
    left = appraisal.points(plan.field, squads) // 2
    column = sorted(squads, key=lambda squad: gap(squad.models[0], goal))
    for number, squad in enumerate(column, 1):
        left -= appraisal.points(plan.field, [squad])
        if left <= 0 or can_win(plan, column[:number], under_way=False):
            return gap(squad.models[0], goal)
    return 0


def _front(unit: Unit) -> Shape:
    return unit.models[0] if isinstance(unit, Squad) else unit
