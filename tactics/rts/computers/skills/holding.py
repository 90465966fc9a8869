"""Taking and holding a skirmish's contested mines (K3)."""

from collections.abc import Sequence
from math import ceil

from rules.rts.battle import estimates, melee_profile
from rules.rts.field import middle
from rules.rts.geometry import INCH, Shape, closest, gap
from rules.rts.orders import GoTo, Hold
from rules.rts.skirmish import scoring
from rules.rts.state import Mine, Squad
from tactics.rts.computers.skills import appraisal, targeting
from tactics.rts.computers.skills.plan import TurnPlan

MARGIN = 1.2
"""How many times the enemy's points it sends to a mine."""
WORTH_A_TRY = 0.7
"""With less than this share of the enemy's points, squads would only be killed one by one."""
_APPROACH = 24 * INCH
"""A squad this near a mine could be there in two rounds."""
_FRAY = 10 * INCH
_GATHERING = 20 * INCH
_POINTS_AN_INCH = 8
"""How much stronger a guard it would rather face than walk an inch further."""
_LAST_CHANCE = 3


def rounds_left(plan: TurnPlan) -> int:
    """A guess: that the leader goes on to hold half of the mines."""
    field = plan.field
    lacking = scoring.target(field) - max(player.score for player in field.world.players)
    a_round = max(1, len(scoring.contested(field.world)) / 2)
    return min(field.setup.turn_limit - plan.player.turns + 1, ceil(lacking / a_round))


def contest(plan: TurnPlan, squads: Sequence[Squad], mines: Sequence[Mine]) -> None:
    """Sends enough to each mine that it can win, the easiest first, and the rest to the hardest."""
    field, free = plan.field, list(squads)
    guards = {mine.id: _opposition(plan, mine) for mine in mines}
    posts: list[tuple[Mine, list[Squad]]] = []
    for mine in sorted(mines, key=lambda m: _cost(plan, m, guards[m.id])):
        if not free or appraisal.points(field, free) < WORTH_A_TRY * guards[mine.id]:
            continue
        free.sort(key=lambda squad: gap(squad.models[0], mine), reverse=True)
        party: list[Squad] = []
        while free and appraisal.points(field, party) <= MARGIN * guards[mine.id]:
            party.append(free.pop())
        posts.append((mine, party))
    posts = posts or [(nearest(plan, 1)[0], [])]
    posts[-1][1].extend(free)
    for mine, party in posts:
        _advance(plan, party, mine, guards[mine.id])


def hold(plan: TurnPlan, squad: Squad, mine: Mine) -> None:
    """It fights whoever is at the mine, but guns take their place there first."""
    field = plan.field
    inside = sum(gap(model, mine) <= scoring.reach(field) for model in squad.models)
    in_place = 4 * inside >= 3 * len(squad.models)
    rivals = [e for e in _within(plan, mine, _FRAY) if in_place or _would_charge(plan, squad, e)]
    if not targeting.engage(plan, squad, rivals):
        plan.assign(squad, Hold() if in_place else GoTo(mine.x, mine.y))


def spread(plan: TurnPlan, squads: Sequence[Squad], mines: Sequence[Mine]) -> None:
    """Deals the squads out among the mines, whoever may be there."""
    for squad in squads:
        hold(plan, squad, mines[squad.id % len(mines)])


def nearest(plan: TurnPlan, number: int) -> list[Mine]:
    """To its base, and the nearest first."""
    mines = scoring.contested(plan.field.world)
    return sorted(mines, key=lambda mine: gap(mine, plan.base))[:number]


def majority(plan: TurnPlan) -> list[Mine]:
    return nearest(plan, len(scoring.contested(plan.field.world)) // 2 + 1)


def _advance(plan: TurnPlan, party: Sequence[Squad], mine: Mine, guard: int) -> None:
    """While there is time, the first to come near wait until they are enough."""
    near = [squad for squad in party if gap(squad.models[0], mine) <= _GATHERING]
    too_few = appraisal.points(plan.field, near) < WORTH_A_TRY * guard
    waiting = {s.id for s in near if too_few and gap(s.models[0], mine) > _FRAY}
    for squad in party:
        if squad.id not in waiting or rounds_left(plan) <= _LAST_CHANCE:
            hold(plan, squad, mine)
        elif not targeting.engage(plan, squad, _within(plan, squad.models[0], _FRAY)):
            plan.assign(squad, Hold())


def _within(plan: TurnPlan, place: Shape, distance: int) -> list[Squad]:
    squads = (enemy for enemy in plan.options.targets() if isinstance(enemy, Squad))
    return [enemy for enemy in squads if gap(closest(enemy.models, place), place) <= distance]


def _opposition(plan: TurnPlan, mine: Mine) -> int:
    """The points of the enemies at the mine or close to it, less those of its allies."""
    field, mines, points = plan.field, scoring.contested(plan.field.world), 0
    for squad in field.world.squads:
        here = middle(squad)
        reach = scoring.reach(field) if squad.models[0].mining else _APPROACH
        if squad.seat != plan.seat and gap(here, mine) <= reach and closest(mines, here) == mine:
            sign = 1 if field.is_enemy(plan.seat, squad.seat) else -1
            points += sign * appraisal.points(field, [squad])
    return max(0, points)


def _cost(plan: TurnPlan, mine: Mine, guard: int) -> int:
    return guard + _POINTS_AN_INCH * gap(plan.base, mine) // INCH


def _would_charge(plan: TurnPlan, squad: Squad, enemy: Squad) -> bool:
    kit, victim = plan.field.kit(squad), plan.field.kit(enemy)
    return melee_profile.expected(kit, victim) > estimates.of_shooting(kit, victim)
