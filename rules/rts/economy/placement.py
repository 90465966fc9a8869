"""Where a newly trained model stands, and its first task (R16)."""

from rules.errors import Refusal
from rules.rts import lattice
from rules.rts.codex import UnitType
from rules.rts.economy import mining
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, Shape, closest
from rules.rts.lattice import Cells
from rules.rts.map.layout import heart, muster_point
from rules.rts.orders import GoTo, Join, Task, Work
from rules.rts.state import Building, Model, Squad
from rules.rts.units import squads

REACH = 4 * INCH


def place_model(field: Field, building: Building, unit: UnitType, is_miner: bool) -> Squad:
    """Puts one new model beside the building, in a new squad or with others just made."""
    seat, kit = building.seat, field.kit_for(building.seat, unit.name)
    task = first_task(field, building, unit, is_miner)
    spots = free_spots(field, building, kit.size, is_miner)
    model = Model(0, 0, kit.size * INCH // 2, wounds=kit.profile.w, unit=unit.name, mining=is_miner)
    ahead = heart(field.setup)
    model.facing = ahead.x - building.x, ahead.y - building.y
    heading = _heading(field, building, task)
    for squad in field.squads(seat):
        first = squad.models[0]
        alike = (first.unit, first.mining, squad.task) == (unit.name, is_miner, task)
        if alike and "fresh" in squad.marks and len(squad.models) < unit.largest:
            if beside := spots & squads.in_coherency(squad.models, kit.size):
                field.put(model, lattice.nearest(beside, kit.size, heading))
                squad.models.append(model)
                squad.peak += 1
                return squad
    field.put(model, lattice.nearest(spots, kit.size, heading))
    squad = field.add_squad(seat, [model])
    squad.task, squad.recruits = task, True
    return squad


def free_spots(field: Field, building: Building, size: int, is_miner: bool) -> Cells:
    free = field.free if is_miner else field.free & ~field.mine_faces
    around = lattice.around(building, REACH, size)
    # Better to wait for room on open ground than to pay for a model that can never leave.
    around = (size > 1 and around & _open_ground(field, size)) or around
    if spots := around & lattice.fitting(free, size):
        return spots
    raise Refusal(f'There is no room within 4" of {building.label}. Move some squads away first.')


def first_task(field: Field, building: Building, unit: UnitType, is_miner: bool) -> Task:
    rally = building.rally
    if isinstance(rally, Join) and (squad := field.squad(rally.squad)):
        if (squad.models[0].unit, squad.models[0].mining) == (unit.name, is_miner):
            return rally
        rally = GoTo(middle(squad).x, middle(squad).y)
    if is_miner:
        if isinstance(rally, Work):
            return rally
        mine = mining.mine_with_room(field, building.seat, building, unit.points)
        return Work((mine or closest(field.world.mines, building)).id)
    point = muster_point(field.setup, building)
    return rally if isinstance(rally, GoTo) else GoTo(point.x, point.y)


def _heading(field: Field, building: Building, task: Task) -> Shape:
    if isinstance(task, Work):
        return field.mine(task.mine)
    return Shape(task.x, task.y) if isinstance(task, GoTo) else muster_point(field.setup, building)


def _open_ground(field: Field, size: int) -> Cells:
    """Where a large model is not walled in between buildings, mines and the board's edge.

    A mine's face counts as wall, because the miners who stand there never make way.
    """
    passable = lattice.fitting(lattice.BOARD & ~(field.solid | field.mine_faces), size)
    midline = lattice.WEST_EDGE << lattice.COLUMNS // 2
    return lattice.flood(midline & passable, passable, 2 * lattice.COLUMNS)[-1]
