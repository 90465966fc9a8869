"""Training models (R12, R16)."""

from contextlib import suppress

from rules.errors import Refusal, Remedy
from rules.names import count
from rules.rts import lattice
from rules.rts.codex import UnitType
from rules.rts.economy import mining, spending
from rules.rts.events import Spent
from rules.rts.field import Field, middle
from rules.rts.geometry import HEIGHT, INCH, WIDTH, Shape, closest
from rules.rts.lattice import Cells
from rules.rts.map.layout import muster_point
from rules.rts.orders import GoTo, Join, Rally, Repeat, Task, Train, Work
from rules.rts.state import Building, Model, Squad
from rules.rts.units import squads

REACH = 4 * INCH
MOST_MODELS = 150
MOST_HQ = 2


def capacity(field: Field, building: Building, unit: UnitType) -> int:
    """How many more of the unit the building can make this turn."""
    printed = field.building_type(building).makes.get(unit.role, 0)
    blocked = building.turns_left or "stunned" in building.marks
    if not printed or blocked or any(role != unit.role for role in building.made):
        return 0
    return printed + field.faction(building.seat).capacity - len(building.made)


def maker(field: Field, seat: int, unit: UnitType) -> Building:
    """The seat's building that is best placed to train the unit."""
    able = [b for b in field.buildings(seat) if unit.role in field.building_type(b).makes]
    if not able:
        kind = next(kind for kind in field.codex.buildings if unit.role in kind.makes)
        raise Refusal(f"{unit.name} needs a {kind.name} building.", Remedy("build", kind.key))
    return max(able, key=lambda building: (capacity(field, building, unit), -building.turns_left))


def price_of(field: Field, seat: int, unit: UnitType, is_miner: bool) -> int:
    """R12: a player with no miner and too few points for one gets the cheapest free."""
    player = field.world.players[seat]
    if not is_miner or player.pool >= unit.points or player.had_free_miner:
        return unit.points
    kinds = field.codex.units_of(unit.faction)
    is_cheapest = unit.points == min(kind.points for kind in kinds if kind.can_mine)
    has_miner = any(model.mining for squad in field.squads(seat) for model in squad.models)
    return 0 if is_cheapest and not has_miner else unit.points


def check(field: Field, seat: int, order: Train) -> int:
    building = field.own_building(seat, order.building)
    unit = _trainable(field, building, order.unit, order.mining)
    if building.turns_left:
        raise Refusal(f"{building.label} is finished in {count(building.turns_left, 'turn')}.")
    if "stunned" in building.marks:
        raise Refusal(f"{building.label} is stunned, and can train again next turn.")
    room = capacity(field, building, unit)
    if not 1 <= order.count <= room:
        more = f"{room} more {unit.role}" if room else f"no more {unit.role}"
        raise Refusal(f"{building.label} can make {more} this turn.")
    models = [model for squad in field.squads(seat) for model in squad.models]
    if len(models) + order.count > MOST_MODELS:
        raise Refusal(f"You have {len(models)} models, and {MOST_MODELS} is the limit.")
    if unit.role == "HQ":
        leaders = sum(field.unit_type(seat, model.unit).role == "HQ" for model in models)
        if leaders + order.count > MOST_HQ:
            raise Refusal(f"You may have only {MOST_HQ} HQ models alive.")
    price = price_of(field, seat, unit, order.mining and order.count == 1) * order.count
    spending.require(field, seat, price, f"{order.count} × {unit.name}")
    size = field.kit_for(seat, unit.name).size
    # Placing one base takes away at most this many anchors.
    crowded_out = (2 * size - 1) ** 2
    if _spots(field, building, size, order.mining).bit_count() <= crowded_out * (order.count - 1):
        trial = Field(field.setup, field.world.copy())
        for _ in range(order.count):
            trial.mark(
                muster(trial, trial.own_building(seat, building.id), unit, order.mining), "fresh"
            )
    return price


def train(field: Field, seat: int, order: Train) -> None:
    price = check(field, seat, order) // order.count
    building, unit = field.own_building(seat, order.building), field.unit_type(seat, order.unit)
    field.world.players[seat].had_free_miner |= price == 0
    for _ in range(order.count):
        field.mark(muster(field, building, unit, order.mining), "fresh")
        building.made.append(unit.role)
        spending.pay(field, Spent(seat, "miner" if order.mining else "model", unit.name, price))


def most_trainable(field: Field, building: Building, unit: UnitType, is_miner: bool) -> int:
    for number in range(capacity(field, building, unit), 0, -1):
        with suppress(Refusal):
            check(field, building.seat, Train(building.id, unit.name, number, is_miner))
            return number
    return 0


def muster(field: Field, building: Building, unit: UnitType, is_miner: bool) -> Squad:
    """Puts one new model beside the building, in a new squad or with others just made."""
    seat, kit = building.seat, field.kit_for(building.seat, unit.name)
    task = _first_task(field, building, unit, is_miner)
    spots = _spots(field, building, kit.size, is_miner)
    model = Model(0, 0, kit.size * INCH // 2, wounds=kit.profile.w, unit=unit.name, mining=is_miner)
    model.facing = WIDTH // 2 - building.x, HEIGHT // 2 - building.y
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


def set_repeat(field: Field, seat: int, order: Repeat) -> None:
    building = field.own_building(seat, order.building)
    name = _trainable(field, building, order.unit, order.mining).name if order.unit else ""
    building.repeat, building.repeat_mining = name, order.mining


def set_rally(field: Field, seat: int, order: Rally) -> None:
    building = field.own_building(seat, order.building)
    if not field.building_type(building).makes:
        raise Refusal(f"{building.label} trains nothing, so it needs no rally point.")
    match order.task:
        case GoTo() as point:
            squads.check_point(point)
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
            while not is_miner or _queue_has_work(field, building, unit):
                train(field, seat, Train(building.id, unit.name, 1, is_miner))


def _queue_has_work(field: Field, building: Building, unit: UnitType) -> bool:
    task = _first_task(field, building, unit, True)
    if not isinstance(task, Work):
        return False
    mine, seat = field.mine(task.mine), building.seat
    wanted = building.rally == task or mining.is_short_haul(field, seat, mine)
    wanted = wanted or mine is closest(field.world.mines, building)
    return wanted and mining.room_at(field, seat, mine, unit.points) > 0


def _trainable(field: Field, building: Building, name: str, is_miner: bool) -> UnitType:
    unit = field.unit_type(building.seat, name)
    if unit.role not in field.building_type(building).makes:
        raise Refusal(f"{building.label} does not train {unit.role} such as {unit.name}.")
    if is_miner and not unit.can_mine:
        raise Refusal(f"Only Troops infantry can be miners, and {unit.name} is not that.")
    return unit


def _spots(field: Field, building: Building, size: int, is_miner: bool) -> Cells:
    free = field.free if is_miner else field.free & ~field.mine_faces
    around = lattice.around(building, REACH, size)
    # Better to wait for room on open ground than to pay for a model that can never leave.
    around = (size > 1 and around & _open_ground(field, size)) or around
    if spots := around & lattice.fitting(free, size):
        return spots
    raise Refusal(f'There is no room within 4" of {building.label}. Move some squads away first.')


def _first_task(field: Field, building: Building, unit: UnitType, is_miner: bool) -> Task:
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
    point = muster_point(building)
    return rally if isinstance(rally, GoTo) else GoTo(point.x, point.y)


def _heading(field: Field, building: Building, task: Task) -> Shape:
    if isinstance(task, Work):
        return field.mine(task.mine)
    return Shape(task.x, task.y) if isinstance(task, GoTo) else muster_point(building)


def _open_ground(field: Field, size: int) -> Cells:
    """Where a large model is not walled in between buildings, mines and the board's edge.

    A mine's face counts as wall, because the miners who stand there never make way.
    """
    passable = lattice.fitting(lattice.BOARD & ~(field.solid | field.mine_faces), size)
    midline = lattice.WEST_EDGE << lattice.COLUMNS // 2
    return lattice.flood(midline & passable, passable, 2 * lattice.COLUMNS)[-1]
