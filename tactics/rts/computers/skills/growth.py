"""Ages and buildings."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from rules.errors import Refusal
from rules.rts.codex import BuildingType, Role
from rules.rts.economy import construction, spending
from rules.rts.field import middle
from rules.rts.geometry import INCH, Shape, gap_between, towards
from rules.rts.kit import building_price
from rules.rts.map.layout import heart, muster_point
from rules.rts.orders import Construct, Research
from tactics.rts.computers.skills.plan import TurnPlan, miners

AGES: tuple[Literal[2, 3, 4], ...] = (2, 3, 4)
_FORWARD = 16 * INCH
"""About as near the contested mines as its miners can build."""


def next_age(plan: TurnPlan) -> Research | None:
    return next((Research(age) for age in AGES if age not in plan.player.ages), None)


def makers(plan: TurnPlan, role: Role) -> int:
    """How many of its buildings, finished or not, train that role."""
    field = plan.field
    return sum(role in field.building_type(b).makes for b in field.buildings(plan.seat))


def open_maker(plan: TurnPlan, role: Role) -> BuildingType | None:
    """The kind of building that trains the role, if the seat's ages allow it."""
    for kind in plan.field.codex.buildings:
        if role in kind.makes and not spending.ages_needed(plan.field, plan.seat, kind.ages):
            return kind
    return None


def missing_maker(plan: TurnPlan, roles: Sequence[Role]) -> BuildingType | None:
    kinds = (open_maker(plan, role) for role in roles if not makers(plan, role))
    return next(filter(None, kinds), None)


def price(plan: TurnPlan, kind: BuildingType) -> int:
    return building_price(plan.field.faction(plan.seat), kind)


def build(plan: TurnPlan, kind: BuildingType) -> bool:
    """In front of the base if it can: what is trained in the corner behind has to squeeze out."""
    if plan.player.pool < price(plan, kind):
        return False
    setup = plan.field.setup
    spots: list[Shape | None] = [muster_point(setup, plan.base), None]
    spots += [muster_point(setup, middle(squad)) for squad in miners(plan.field, plan.seat)[:3]]
    if setup.skirmish:
        spots.insert(0, towards(plan.base, heart(setup), _FORWARD))
    orders = []
    for near in spots:
        with suppress(Refusal):
            orders.append(construction.propose(plan.field, plan.seat, kind.key, near))

    def lane(order: Construct) -> int:
        site = Shape(order.x, order.y, half=kind.size * INCH // 2)
        return min(construction.LANE, gap_between([site], plan.field.world.buildings))

    return bool(orders) and plan.attempt(max(orders, key=lane))
