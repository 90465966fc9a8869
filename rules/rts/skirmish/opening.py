"""Putting a skirmish's buildings, miners and armies on the board (K1)."""

from rules.rts import editions, lattice
from rules.rts.codex import BuildingType, Codex, UnitType
from rules.rts.economy import construction, mining
from rules.rts.field import Field
from rules.rts.geometry import CONTACT, HEIGHT, INCH, WIDTH, Shape, closest, gap, towards
from rules.rts.lattice import Cells
from rules.rts.map import layout, triangle
from rules.rts.orders import Work
from rules.rts.skirmish import armies, scoring
from rules.rts.state import Army, Model, Recruits
from rules.rts.units import squads

_NEARBY = 6 * INCH


def crew(codex: Codex, faction: str) -> Recruits:
    """The miners that start at work, of the kind that fills a mine best."""
    miners = (unit for unit in codex.units_of(faction) if unit.can_mine)
    best = max(miners, key=lambda unit: (mining.filled([], unit.points), -unit.points))
    points = min(codex.skirmish_rules.miner_points, mining.filled([], best.points))
    return Recruits(best.name, points // best.points)


def pool(codex: Codex, army: Army) -> int:
    """The purse, and whatever was not spent on the army and the miners."""
    rules, miners = codex.skirmish_rules, crew(codex, army.faction)
    spent = armies.price(codex, army) + codex.unit(army.faction, miners.unit).points * miners.count
    return rules.purse + codex.army_points(army.faction) + rules.miner_points - spent


def deploy(field: Field) -> None:
    for seat in (base.seat for base in list(field.world.buildings)):
        army = field.setup.armies[seat]
        age = armies.age_of(field.codex, army)
        field.world.players[seat].ages.append(age)
        if kind := armies.building_of(field.codex, age):
            construction.erect(field, seat, kind, _site(field, seat, kind))
        for recruits in (crew(field.codex, army.faction), *army.recruits):
            _muster(field, seat, recruits)


def _site(field: Field, seat: int, kind: BuildingType) -> Shape:
    """Beside the home base, with a lane around it if it can have one."""
    home, half = layout.home(field.setup, seat), kind.size * INCH // 2
    mine = closest(field.world.mines, home)
    clear = lattice.BOARD & ~(field.solid | field.mine_faces | field.rough)
    anchors = lattice.fitting(clear, kind.size) & lattice.around(home, _NEARBY, kind.size, True)

    if triangle.is_used(field.setup):
        wanted, has_neighbours = triangle.point(triangle.thirds(triangle.AGE_BUILDING)[seat]), False
    else:
        wanted, has_neighbours = home, _enemies_share_an_edge(field)

    def drawbacks(site: Shape) -> tuple[int, ...]:
        # Neighbours build in mirror image, and their guns must not open the game for them.
        to_midline = min(abs(site.x - WIDTH // 2), abs(site.y - HEIGHT // 2)) - half
        in_range = 2 * to_midline <= field.codex.economy.building_range * INCH
        lane = min(gap(site, home), gap(site, mine) - INCH, construction.LANE)
        return has_neighbours and in_range, -lane, *_remoteness((site.x, site.y), wanted, home)

    sites = (Shape(x, y, half=half) for x, y in lattice.centres(anchors, kind.size))
    return min(sites, key=drawbacks)


def _enemies_share_an_edge(field: Field) -> bool:
    """A short one, along which the corners are only just out of each other's range."""
    edges = [layout.home(field.setup, seat).x for seat in range(len(field.world.players))]
    return any(x == edges[foe] for seat, x in enumerate(edges) for foe in field.enemy_seats(seat))


def _muster(field: Field, seat: int, recruits: Recruits) -> None:
    """In as few squads as the codex allows, of nearly equal size."""
    unit = field.unit_type(seat, recruits.unit)
    parts = -(-recruits.count // unit.largest)
    for part in range(parts):
        number = (recruits.count + part) // parts
        if recruits.mining:
            _set_to_work(field, seat, unit, number)
        else:
            _form_up(field, seat, unit, number)


def _set_to_work(field: Field, seat: int, unit: UnitType, number: int) -> None:
    home = layout.home(field.setup, seat)
    mine = closest(field.world.mines, home)
    face, near = lattice.around(mine, CONTACT), lattice.around(mine, _NEARBY)
    models = [
        _stand(field, seat, unit, field.free & face or field.free & near, home, is_miner=True)
        for _ in range(number)
    ]
    field.add_squad(seat, models).task = Work(mine.id)


def _parade_ground(field: Field, seat: int) -> Shape:
    distance = field.codex.skirmish_rules.head_start * INCH
    home = layout.home(field.setup, seat)
    if triangle.is_used(field.setup):
        if not editions.triangle_is_even(field.setup):
            return towards(home, triangle.point(triangle.CENTRE), distance // 2)
        formed = sum(not squad.models[0].mining for squad in field.squads(seat))
        return triangle.point(triangle.thirds(triangle.POSTS[formed % len(triangle.POSTS)])[seat])
    # Worked out in the north-west, because rounding would differ from corner to corner.
    ahead = towards(layout.mirrored_for(home, home), Shape(WIDTH // 2, HEIGHT // 2), distance)
    return layout.mirrored_for(home, ahead)


def _form_up(field: Field, seat: int, unit: UnitType, number: int) -> None:
    size, point = field.kit_for(seat, unit.name).size, _parade_ground(field, seat)
    # It keeps clear of the squads before it, so that the map can tell them apart.
    taken = lattice.grown(lattice.grown(field.crowd)) | field.mine_faces
    models: list[Model] = []
    in_range = _holding_ground(field, size)
    for _ in range(number):
        roomy, tight = (lattice.fitting(field.free & ~each, size) for each in (taken, 0))
        roomy, tight = roomy & ~in_range, tight & ~in_range
        near = squads.in_coherency(models, size) if models else lattice.around(point, _NEARBY, size)
        anchors = roomy & near or tight & near or tight
        models.append(_stand(field, seat, unit, anchors, models[0] if models else point))
    field.add_squad(seat, models)


def _holding_ground(field: Field, size: int) -> Cells:
    """Where the last squads of a large army would otherwise begin with a mine of the Triangle."""
    cells = 0
    if triangle.is_used(field.setup) and editions.triangle_is_even(field.setup):
        for mine in scoring.contested(field.world):
            cells |= lattice.within(mine, scoring.reach(field), size)
    return cells


def _stand(
    field: Field, seat: int, unit: UnitType, anchors: Cells, near: Shape, is_miner: bool = False
) -> Model:
    kit, home = field.kit_for(seat, unit.name), layout.home(field.setup, seat)
    model = Model(0, 0, kit.size * INCH // 2, wounds=kit.profile.w, unit=unit.name, mining=is_miner)
    ahead = layout.heart(field.setup)
    model.facing = ahead.x - home.x, ahead.y - home.y
    spots = lattice.centres(anchors, kit.size)
    field.put(model, min(spots, key=lambda spot: _remoteness(spot, near, home)))
    return model


def _remoteness(spot: tuple[int, int], wanted: Shape, home: Shape) -> tuple[int, int, int]:
    """Ties are settled as seen from the seat's own corner, so that every corner starts alike."""
    x, y = spot
    inward_x, inward_y = (1 if home.x < WIDTH // 2 else -1), (1 if home.y < HEIGHT // 2 else -1)
    return (x - wanted.x) ** 2 + (y - wanted.y) ** 2, inward_y * y, inward_x * x
