"""Placing buildings (R7, R8)."""

from rules.errors import Refusal
from rules.rts import labels, lattice
from rules.rts.codex import BuildingKey, BuildingType
from rules.rts.economy import mining, spending
from rules.rts.events import Spent
from rules.rts.field import Field
from rules.rts.geometry import FAR, INCH, SQUARE, Shape, gap, on_board, square_of
from rules.rts.kit import building_price
from rules.rts.lattice import Cells
from rules.rts.map.layout import home, muster_point
from rules.rts.orders import Construct, Work
from rules.rts.state import Building, Model

REACH = 6 * INCH
MOST_BUILDINGS = 20
LANE = 3 * INCH
"""Wide enough for a tank."""
PREFIXES = labels.BUILDING_PREFIXES


def builders(field: Field, seat: int) -> list[Model]:
    able = (s for s in field.squads(seat) if s.inside is None and "fresh" not in s.marks)
    return [model for squad in able for model in squad.models if model.mining]


def check_kind(field: Field, seat: int, kind: BuildingType) -> int:
    """The price, if the seat could build one somewhere."""
    spending.require_ages(field, seat, kind.ages, kind.name)
    if len(field.buildings(seat)) >= MOST_BUILDINGS:
        raise Refusal(f"You have {MOST_BUILDINGS} buildings, which is the limit.")
    price = building_price(field.faction(seat), kind)
    spending.require(field, seat, price, kind.name)
    if not builders(field, seat):
        raise Refusal("Only a miner can place a building, from the turn after it is trained.")
    return price


def propose(field: Field, seat: int, key: BuildingKey, near: Shape | None = None) -> Construct:
    """A legal order for the building: close to `near`, or else where it will be of most use."""
    kind = field.codex.building(key)
    check_kind(field, seat, kind)
    in_reach = 0
    for model in builders(field, seat):
        in_reach |= lattice.around(model, REACH, kind.size, square=True)
    taken = field.solid | field.mine_faces
    wanted, leeway = (near, SQUARE * 2 // 3) if near else _natural_spot(field, seat, kind)
    for kept_clear in (*_lanes(field, taken), taken):
        if sites := in_reach & _clear_sites(field, kind, kept_clear):
            x, y = lattice.nearest(sites, kind.size, wanted)
            if gap(Shape(x, y), wanted) <= leeway or (near is None and kept_clear == taken):
                order = Construct(key, x, y)
                check(field, seat, order)
                return order
    where = f" in {square_of(near)}" if near else ""
    raise Refusal(
        f'There is no clear ground{where} within 6" of one of your miners. '
        "Move a miner to open ground first, or choose another square."
    )


def check(field: Field, seat: int, order: Construct) -> tuple[int, Model, int]:
    """The price, the miner who places it, and the income that this costs."""
    kind = field.codex.building(order.kind)
    price = check_kind(field, seat, kind)
    site = Shape(order.x, order.y, half=kind.size * INCH // 2)
    if not on_board(site) or order.x % INCH or order.y % INCH:
        raise Refusal("A building must stand wholly on the board, on whole inches.")
    if not lattice.anchor(site) & _clear_sites(field, kind, field.solid):
        raise Refusal(f"The ground in {square_of(site)} is not clear. Choose another square.")
    nearby = [model for model in builders(field, seat) if gap(model, site) <= REACH]
    if not nearby:
        raise Refusal(
            f'None of your miners is within 6" of {square_of(site)}. Move one there first.'
        )
    builder = min(
        nearby, key=lambda m: m.share and 6 * field.unit_type(seat, m.unit).points // m.share
    )
    lost = mining.earnings(field, seat) - mining.earnings(field, seat, without=builder)
    spending.require(
        field, seat, price + lost, f"{kind.name}, with the {lost} of its builder's mining,"
    )
    return price, builder, lost


def construct(field: Field, seat: int, order: Construct) -> None:
    price, builder, lost = check(field, seat, order)
    kind = field.codex.building(order.kind)
    spending.pay(field, Spent(seat, "building", kind.name, price))
    if lost:
        spending.pay(field, Spent(seat, "lost-mining", builder.unit, lost))
    mining.undo_mining(builder)
    erect(field, seat, kind, Shape(order.x, order.y)).turns_left = kind.build_turns


def erect(field: Field, seat: int, kind: BuildingType, at: Shape) -> Building:
    building = Building(
        at.x,
        at.y,
        half=kind.size * INCH // 2,
        wounds=kind.hull_points,
        id=field.new_id(),
        seat=seat,
        label=field.new_label(labels.BUILDING_PREFIXES[kind.key], seat),
        kind=kind.key,
    )
    field.world.buildings.append(building)
    field.units[building.id] = building
    field.survey()
    return building


def _lanes(field: Field, taken: Cells) -> list[Cells]:
    """Ground to leave open, so that tanks and haulers are not walled in. The widest first."""
    footpath = lattice.grown(taken)
    walker = lattice.grown(lattice.grown(lattice.footprints(field.world.buildings)))
    everywhere = lattice.grown(lattice.grown(footpath))
    return [everywhere, footpath | lattice.grown(walker), footpath | walker, footpath]


def _clear_sites(field: Field, kind: BuildingType, taken: Cells) -> Cells:
    for shape in (*field.world.mines, *field.world.terrain):
        taken |= lattice.around(shape, -1, square=True) if shape.radius else 0
    return lattice.fitting(lattice.BOARD & ~(taken | field.crowd | field.rough), kind.size)


def _natural_spot(field: Field, seat: int, kind: BuildingType) -> tuple[Shape, int]:
    """Where it would be best, and how far from there is still good."""
    if kind.dump:
        served = [b for b in field.buildings(seat) if field.building_type(b).dump]
        worked = {squad.task.mine for squad in field.squads(seat) if isinstance(squad.task, Work)}
        for mine in field.world.mines:
            manned = any(gap(model, mine) <= REACH for model in builders(field, seat))
            if (
                manned
                and mine.id in worked
                and all(gap(mine, b) >= mining.SHORT_HAUL for b in served)
            ):
                return Shape(mine.x, mine.y), mine.radius + mining.SHORT_HAUL + INCH
    corner = home(field.setup, seat)
    # A skirmish has no time for recruits to squeeze out from behind the base.
    is_in_front = kind.upgrades or (field.setup.skirmish and kind.makes and not kind.home)
    return muster_point(field.setup, corner) if is_in_front else Shape(corner.x, corner.y), FAR
