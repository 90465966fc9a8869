"""What a player should look at this turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.rts.economy import mining
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, gap_between
from rules.rts.options import TurnOptions
from rules.rts.orders import Hold, Research, Work
from rules.rts.state import Building, Mine, Squad, Unit

THREAT_RANGE = 18 * INCH


@dataclass
class EnemiesNear:
    enemies: list[Unit]


@dataclass
class SquadsFleeing:
    squads: list[Squad]


@dataclass
class MinersIdle:
    squads: list[Squad]


@dataclass
class MineNeedsDump:
    mine: Mine


@dataclass
class MineHasRoom:
    mine: Mine


@dataclass
class NoMiners:
    pass


@dataclass
class AgeAffordable:
    age: int


@dataclass
class BuildingsIdle:
    buildings: list[Building]


Advice = (
    EnemiesNear
    | SquadsFleeing
    | MinersIdle
    | MineNeedsDump
    | MineHasRoom
    | NoMiners
    | AgeAffordable
    | BuildingsIdle
)


def advise(field: Field, seat: int) -> list[Advice]:
    """The most urgent first."""
    found = [*_dangers(field, seat), *_mining(field, seat)]
    orders = (offer.order for offer in TurnOptions(field, seat).ages())
    if research := next((order for order in orders if isinstance(order, Research)), None):
        found.append(AgeAffordable(research.age))
    unused = [b for b in field.buildings(seat, finished=True) if _stands_idle(field, b)]
    if unused and len(found) < 2:
        found.append(BuildingsIdle(unused))
    return found


def _dangers(field: Field, seat: int) -> Iterator[Advice]:
    buildings = field.buildings(seat)
    near = [e for e in field.enemies(seat) if gap_between(buildings, bodies(e)[:1]) <= THREAT_RANGE]
    if near:
        yield EnemiesNear(near)
    if fleeing := [squad for squad in field.squads(seat) if squad.fleeing]:
        yield SquadsFleeing(fleeing)


def _mining(field: Field, seat: int) -> Iterator[Advice]:
    miners = [squad for squad in field.squads(seat) if squad.models[0].mining]
    if not miners:
        yield NoMiners()
    if idle := [squad for squad in miners if isinstance(squad.task, Hold)]:
        yield MinersIdle(idle)
    units, buildings = field.codex.units_of(field.faction(seat).name), field.buildings(seat)
    cheapest = min(unit.points for unit in units if unit.can_mine)
    dump_coming = any(b.turns_left and field.building_type(b).dump for b in buildings)
    miners_coming = any(building.repeat_mining for building in buildings)
    worked = {squad.task.mine for squad in miners if isinstance(squad.task, Work)}
    for mine in map(field.mine, sorted(worked)):
        if not mining.is_short_haul(field, seat, mine):
            if not dump_coming:
                yield MineNeedsDump(mine)
        elif mining.room_at(field, seat, mine, cheapest) and not miners_coming:
            yield MineHasRoom(mine)


def _stands_idle(field: Field, building: Building) -> bool:
    return bool(field.building_type(building).makes) and not (building.made or building.repeat)
