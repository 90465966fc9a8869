"""Keeping mines full of miners, with a dump beside each."""

from contextlib import suppress

from rules.errors import Refusal
from rules.rts.codex import UnitType
from rules.rts.economy import construction, mining, training
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import Work
from rules.rts.state import Building, Mine
from tactics.rts.computers.skills.plan import TurnPlan, homes, miners

_UNDER_GUNS = 18 * INCH


def mines_to_work(plan: TurnPlan, most: int) -> list[Mine]:
    """The mines to work: the nearest, avoiding those beside an enemy's guns, but always one."""
    field, base = plan.field, plan.base
    guns = [b for b in field.enemy_buildings(plan.seat) if field.kit(b).arms]
    by_distance = sorted(field.world.mines, key=lambda mine: gap(mine, base))
    safe = [mine for mine in by_distance[1:] if all(gap(mine, b) > _UNDER_GUNS for b in guns)]
    safe = [mine for mine in safe if not is_an_allys(plan, mine)]
    # A dump already paid for makes a mine worth keeping.
    safe.sort(key=lambda mine: not has_dump(plan, mine))
    return [*by_distance[:1], *safe][:most]


def employ_miners(plan: TurnPlan, mines: list[Mine]) -> None:
    """Sends those who are idle, or at some other mine, to the first that has room."""
    field, jobs = plan.field, [Work(mine.id) for mine in mines]
    for squad in miners(field, plan.seat):
        if squad.task not in jobs:
            points = mining.worth(field, squad, squad.models[0])
            vacant = (mine for mine in mines if mining.room_at(field, plan.seat, mine, points))
            if mine := next(vacant, None if isinstance(squad.task, Work) else mines[-1]):
                plan.assign(squad, Work(mine.id))


def train_miners(plan: TurnPlan, mines: list[Mine]) -> None:
    for mine in mines:
        for building in plan.field.buildings(plan.seat, finished=True):
            while unit := _best_miner(plan, building, mine):
                if not plan.train(building, unit.name, Work(mine.id)):
                    break


def build_dumps(plan: TurnPlan, mines: list[Mine]) -> None:
    field = plan.field
    kind = next((kind for kind in field.codex.buildings if kind.dump and not kind.home), None)
    for mine in mines:
        if kind is None or has_dump(plan, mine):
            continue
        if all(gap(model, mine) > INCH for model in construction.builders(field, plan.seat)):
            continue
        with suppress(Refusal):
            order = construction.propose(field, plan.seat, kind.key)
            if gap(Shape(order.x, order.y, half=kind.size * INCH // 2), mine) < mining.SHORT_HAUL:
                plan.attempt(order)


def is_an_allys(plan: TurnPlan, mine: Mine) -> bool:
    """It is nearer to an ally's base than to its own, and it has built no dump there."""
    field, own = plan.field, gap(mine, plan.base)
    bases = (base for ally in field.standing_allies(plan.seat) for base in homes(field, ally))
    return any(gap(mine, base) < own for base in bases) and not has_dump(plan, mine)


def has_dump(plan: TurnPlan, mine: Mine) -> bool:
    """Half-built ones count."""
    dumps = (b for b in plan.field.buildings(plan.seat) if plan.field.building_type(b).dump)
    return any(gap(mine, dump) < mining.SHORT_HAUL for dump in dumps)


def _best_miner(plan: TurnPlan, building: Building, mine: Mine) -> UnitType | None:
    """Income follows points, so this is whichever puts most points to work this turn."""
    field, seat = plan.field, plan.seat

    def points_added(unit: UnitType) -> int:
        if not (room := training.capacity(field, building, unit)):
            return 0
        price = training.price_of(field, seat, unit, True)
        affordable = plan.player.pool // price if price else 1
        return unit.points * min(room, affordable, mining.room_at(field, seat, mine, unit.points))

    kinds = [unit for unit in field.codex.units_of(field.faction(seat).name) if unit.can_mine]
    best = max(kinds, key=lambda unit: (points_added(unit), unit.points))
    return best if points_added(best) else None
