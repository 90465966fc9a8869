"""A building's standing orders: what it trains every turn, and where new models go (R16)."""

from contextlib import suppress

from rules.errors import Refusal
from rules.rts.codex import UnitType
from rules.rts.economy import mining, placement, training
from rules.rts.field import Field
from rules.rts.geometry import closest
from rules.rts.orders import GoTo, Join, Rally, Repeat, Train, Work
from rules.rts.state import Building
from rules.rts.units import tasks


def set_repeat(field: Field, seat: int, order: Repeat) -> None:
    building = field.own_building(seat, order.building)
    name = training.trainable(field, building, order.unit, order.mining).name if order.unit else ""
    building.repeat, building.repeat_mining = name, order.mining


def set_rally(field: Field, seat: int, order: Rally) -> None:
    building = field.own_building(seat, order.building)
    if not field.building_type(building).makes:
        raise Refusal(f"{building.label} trains nothing, so it needs no rally point.")
    match order.task:
        case GoTo() as point:
            tasks.check_point(point)
        case Work(mine):
            field.mine(mine)
            if "Troops" not in field.building_type(building).makes:
                raise Refusal(f"{building.label} trains no miners. Rally to a square or a squad.")
        case Join(squad):
            field.own_squad(seat, squad)
    building.rally = order.task


def run_queues(field: Field, seat: int) -> None:
    """Each repeating queue trains what it can. Miners stop once their mine is full."""
    for building in field.buildings(seat, finished=True):
        if not building.repeat:
            continue
        unit, is_miner = field.unit_type(seat, building.repeat), building.repeat_mining
        with suppress(Refusal):
            while not is_miner or has_work_for(field, building, unit):
                training.train(field, seat, Train(building.id, unit.name, 1, is_miner))


def has_work_for(field: Field, building: Building, unit: UnitType) -> bool:
    """Whether the mine that the building's next miner would go to has room for it."""
    task = placement.first_task(field, building, unit, True)
    if not isinstance(task, Work):
        return False
    mine, seat = field.mine(task.mine), building.seat
    wanted = building.rally == task or mining.is_short_haul(field, seat, mine)
    wanted = wanted or mine is closest(field.world.mines, building)
    return wanted and mining.room_at(field, seat, mine, unit.points) > 0
