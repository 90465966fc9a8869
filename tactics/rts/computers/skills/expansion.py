"""Taking more mines, and the second Home base that trains the miners for them."""

from contextlib import suppress

from rules.errors import Refusal
from rules.rts.economy import construction, mining
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import Work
from rules.rts.state import Mine
from tactics.rts.computers.skills import economy, growth
from tactics.rts.computers.skills.plan import TurnPlan, homes, miners

MOST_MINES = 4
MOST_HOMES = 3
_DANGER = 18 * INCH
_UNDER_GUNS = 22 * INCH


def mines(plan: TurnPlan) -> list[Mine]:
    """Those it works already, and those that no enemy watches. Always one."""
    field = plan.field
    enemy_fighters = [s.models[0] for s in field.enemy_squads(plan.seat) if not s.models[0].mining]
    theirs = field.enemy_buildings(plan.seat)
    own = [squad for squad in miners(field, plan.seat) if isinstance(squad.task, Work)]

    def is_safe(mine: Mine) -> bool:
        if economy.is_an_allys(plan, mine):
            return False
        if any(gap(mine, b) < (_UNDER_GUNS if field.kit(b).arms else INCH * 6) for b in theirs):
            return False
        worked = any(squad.task == Work(mine.id) for squad in own)
        return worked or all(gap(mine, model) > _DANGER for model in enemy_fighters)

    first, *others = sorted(field.world.mines, key=lambda mine: gap(mine, plan.base))
    others.sort(key=lambda mine: not economy.has_dump(plan, mine))
    return [first, *filter(is_safe, others)][:MOST_MINES]


def build_home(plan: TurnPlan, claimed: list[Mine]) -> None:
    """Training is what limits income. Beside a new mine, a base is its dump and its guard too."""
    field = plan.field
    kind = next(kind for kind in field.codex.buildings if kind.home)
    price, built = growth.price(plan, kind), len(homes(field, plan.seat))
    vacancies = sum(mining.room_at(field, plan.seat, mine, 1) > 10 for mine in claimed)
    if built >= min(MOST_HOMES, vacancies) or plan.player.pool < price:
        return
    builders = construction.builders(field, plan.seat)
    for mine in reversed(claimed[1:]):
        if not economy.has_dump(plan, mine) and any(gap(m, mine) <= INCH for m in builders):
            with suppress(Refusal):
                order = construction.propose(field, plan.seat, kind.key)
                site = Shape(order.x, order.y, half=kind.size * INCH // 2)
                if gap(site, mine) < mining.SHORT_HAUL and plan.attempt(order):
                    return
    growth.build(plan, kind)
