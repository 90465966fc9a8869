"""Taking and holding a skirmish's contested mines (K3)."""

from collections.abc import Sequence
from math import ceil

from rules.dice import Dice, pick
from rules.rts.battle import aiming, estimates, melee_profile
from rules.rts.field import middle
from rules.rts.geometry import INCH, Shape, centre, closest, gap
from rules.rts.map import triangle
from rules.rts.orders import GoTo, Hold
from rules.rts.skirmish import scoring
from rules.rts.state import Mine, Squad
from tactics.rts.computers.skills import appraisal, army, targeting
from tactics.rts.computers.skills.plan import TurnPlan, allied_fighters, homes

MARGIN = 1.2
"""How many times the enemy's points it sends to a mine."""
WORTH_A_TRY, WORTH_A_LAST_TRY = 0.7, 0.3
"""With less than this share of the enemy's points, squads would only be killed one by one."""
_APPROACH = 24 * INCH
"""A squad this near a mine could be there in two rounds."""
_FRAY = 10 * INCH
_LUNGE = 14 * INCH
"""A move and a charge."""
_SORTIE = 4 * INCH
"""How far a squad at a mine steps out to bring its guns to bear."""
_POINTS_AN_INCH = 8
"""How much stronger a guard it would rather face than walk an inch further."""
_LAST_CHANCE = 2


def rounds_left(plan: TurnPlan) -> int:
    """A guess: that the leader goes on to hold half of the mines."""
    field = plan.field
    lacking = scoring.target(field) - max(player.score for player in field.world.players)
    a_round = max(1, len(scoring.contested(field.world)) / 2)
    return min(field.setup.turn_limit - plan.player.turns + 1, ceil(lacking / a_round))


def opening_guess(plan: TurnPlan, own_dice: Dice) -> Mine | None:
    """On the Triangle two mines are equally good at first, and rounding would always pick one."""
    is_a_guess = triangle.is_used(plan.field.setup) and plan.player.turns <= 1
    return pick(own_dice, nearest(plan, 2)) if is_a_guess else None


def contest(
    plan: TurnPlan, squads: Sequence[Squad], mines: Sequence[Mine], first: Mine | None = None
) -> None:
    """Allies who both do this work out the same posts, and so make one plan without a word."""
    team = sorted([*squads, *allied_fighters(plan.field, plan.seat)], key=lambda squad: squad.id)
    is_last_chance = rounds_left(plan) <= _LAST_CHANCE
    posts = _posts(plan, team, mines, first, WORTH_A_LAST_TRY if is_last_chance else WORTH_A_TRY)
    for squad in squads:
        if posts or is_last_chance:
            _seize(plan, squad, posts.get(squad.id) or nearest(plan, 1)[0])
        elif not targeting.engage(plan, squad, _within(plan, squad.models[0], _FRAY)):
            plan.assign(squad, army.camp(plan))


def hold(plan: TurnPlan, squad: Squad, mine: Mine, others: Sequence[Squad] = ()) -> None:
    """It fights whoever is at the mine, and the `others`. But guns take their place there first."""
    in_place = _is_in_place(plan, squad, mine)
    rivals = [e for e in _within(plan, mine, _FRAY) if in_place or _would_charge(plan, squad, e)]
    if not targeting.engage(plan, squad, [*rivals, *others]):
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


def _posts(
    plan: TurnPlan,
    team: Sequence[Squad],
    mines: Sequence[Mine],
    first: Mine | None,
    worth_a_try: float,
) -> dict[int, Mine]:
    """By squad: enough to each mine that it can win, easiest first, and the rest to the last."""
    field, free, posts = plan.field, list(team), dict[int, Mine]()
    guards = {mine.id: _opposition(plan, mine) for mine in mines}
    allied_bases = (homes(field, ally)[0] for ally in field.standing_allies(plan.seat))
    rear = centre([plan.base, *allied_bases])
    effort = {m.id: guards[m.id] + _POINTS_AN_INCH * gap(rear, m) // INCH for m in mines}
    for mine in sorted(mines, key=lambda mine: (mine != first, effort[mine.id])):
        if free and appraisal.points(field, free) >= worth_a_try * guards[mine.id]:
            posts.update((squad.id, mine) for squad in free)
            free.sort(key=lambda squad: gap(squad.models[0], mine), reverse=True)
            sent = 0
            while free and sent <= MARGIN * guards[mine.id]:
                sent += appraisal.points(field, [free.pop()])
    return posts


def _seize(plan: TurnPlan, squad: Squad, mine: Mine) -> None:
    """On the way it charges whoever comes near. From the mine it picks a target for its guns."""
    here, reach = squad.models[0], aiming.longest_range(plan.field, squad) + _SORTIE
    if _is_in_place(plan, squad, mine):
        prey = [e for e in _within(plan, here, reach) if not _would_charge(plan, squad, e)]
    else:
        prey = [e for e in _within(plan, here, _LUNGE) if _would_charge(plan, squad, e)]
    hold(plan, squad, mine, prey)


def _is_in_place(plan: TurnPlan, squad: Squad, mine: Mine) -> bool:
    inside = sum(gap(model, mine) <= scoring.reach(plan.field) for model in squad.models)
    return 4 * inside >= 3 * len(squad.models)


def _within(plan: TurnPlan, place: Shape, distance: int) -> list[Squad]:
    squads = (enemy for enemy in plan.options.targets() if isinstance(enemy, Squad))
    return [enemy for enemy in squads if gap(closest(enemy.models, place), place) <= distance]


def _opposition(plan: TurnPlan, mine: Mine) -> int:
    """The points of the enemies at the mine or close to it."""
    field, mines, points = plan.field, scoring.contested(plan.field.world), 0
    for squad in field.enemy_squads(plan.seat):
        here = middle(squad)
        reach = scoring.reach(field) if squad.models[0].mining else _APPROACH
        if gap(here, mine) <= reach and closest(mines, here) == mine:
            points += appraisal.points(field, [squad])
    return points


def _would_charge(plan: TurnPlan, squad: Squad, enemy: Squad) -> bool:
    kit, victim = plan.field.kit(squad), plan.field.kit(enemy)
    return melee_profile.expected(kit, victim) > estimates.of_shooting(kit, victim)
