"""Laying out the board and the mines (R1, R2)."""

from rules.dice import pick, seeded
from rules.errors import Refusal
from rules.rts import editions, labels, lattice, teams
from rules.rts.field import Field
from rules.rts.geometry import HEIGHT, INCH, WIDTH, Shape, gap, on_board, towards
from rules.rts.lattice import Cells
from rules.rts.map import triangle
from rules.rts.map.layouts import LAYOUTS, FeatureKind, Layout
from rules.rts.state import Mine, Setup, Terrain

MINES = 6
MINE_RADIUS = 3 * INCH
_CORNERS = ((6, 6), (66, 42), (66, 6), (6, 42))
_FEATURES: tuple[FeatureKind, ...] = ("rock", "wood", "ruin", "wood")
_TRIES = 200


def in_use(setup: Setup) -> Layout:
    return triangle.layout(setup) if triangle.is_used(setup) else LAYOUTS[setup.layout]


def home(setup: Setup, seat: int) -> Shape:
    if triangle.is_used(setup):
        return _base(*triangle.home(setup, seat))
    return _base(*_CORNERS[teams.corner_of(setup, seat)])


def _base(x: int, y: int) -> Shape:
    return Shape(x * INCH, y * INCH, half=3 * INCH)


def mirrored_for(corner: Shape, point: Shape) -> Shape:
    """What is to that corner as the point is to the north-west one."""
    x = WIDTH - point.x if corner.x > WIDTH // 2 else point.x
    return Shape(x, HEIGHT - point.y if corner.y > HEIGHT // 2 else point.y)


def own_edge(setup: Setup, seat: int, size: int) -> Cells:
    start = home(setup, seat)
    if triangle.is_used(setup) and start.y > HEIGHT // 2:
        return lattice.NORTH_EDGE * lattice.cell_at(0, HEIGHT - size * INCH)
    is_east = start.x > WIDTH // 2
    return lattice.WEST_EDGE << (lattice.COLUMNS - size if is_east else 0)


def heart(setup: Setup) -> Shape:
    """The point that is equally far from every start."""
    if triangle.is_used(setup) and editions.triangle_is_even(setup):
        return triangle.point(triangle.CENTRE)
    return Shape(WIDTH // 2, HEIGHT // 2)


def muster_point(setup: Setup, building: Shape) -> Shape:
    """Where new models gather unless told otherwise: clear of the building, facing the field."""
    return towards(building, heart(setup), 9 * INCH)


def mines_of(setup: Setup) -> list[Shape]:
    """Those beside the starts, and then those in the middle. None if players place them."""
    if setup.players_place_mines:
        return []
    plan = in_use(setup)
    if plan.middle:
        spots = (copy for spot in (plan.home_mine, *plan.middle) for copy in plan.copies(spot))
        return [Shape(x * INCH, y * INCH, MINE_RADIUS) for x, y in spots]
    return symmetrical_mines(setup.seed)


def lay_mines(field: Field, spots: list[Shape]) -> None:
    for spot in spots:
        add_mine(field, spot)
    for mine in field.world.mines[-in_use(field.setup).contested :]:
        mine.contested = field.setup.skirmish


def symmetrical_mines(seed: str) -> list[Shape]:
    """One a short haul from each corner, and two in the middle."""
    dice = seeded(seed, "mines")
    beside_home = pick(dice, ((16, 6), (17, 7), (6, 16), (7, 17)))
    contested = pick(dice, ((36, 11), (36, 15), (25, 24), (29, 24)))
    spots = [*_images(*beside_home, mirrored=True), *_images(*contested, mirrored=False)]
    return [Shape(x, y, MINE_RADIUS) for x, y in spots]


def terrain(setup: Setup, mines: list[Shape]) -> list[Terrain]:
    """Every feature has a twin for each player, and room for a tank on all sides."""
    plan = in_use(setup)
    if plan.landmarks:
        return [
            _feature(kind, x * INCH, y * INCH, extent * INCH)
            for kind, at, extent in plan.landmarks
            for x, y in plan.copies(at)
        ]
    dice, mirrored = seeded(setup.seed, "terrain"), len(setup.armies) > 2
    features: list[Terrain] = []
    for kind in _FEATURES * (1 if mirrored else 2):
        for _ in range(_TRIES):
            extent = (1 + dice.roll(2) + (kind == "wood")) * INCH
            spots = _images(dice.roll(lattice.COLUMNS), dice.roll(lattice.ROWS), mirrored)
            twins = [_feature(kind, x, y, extent) for x, y in spots]
            if _has_room(twins, [*features, *mines]):
                features += twins
                break
    return features


def mine_sites(field: Field) -> Cells:
    """The anchors at which a player may place a mine, leaving room to work it from all sides."""
    taken = field.solid | field.rough | field.mine_faces
    for seat in range(len(field.setup.armies)):
        taken |= lattice.grown(lattice.footprint(home(field.setup, seat)))
    inner = lattice.fitting(lattice.BOARD & ~taken, 8)
    return inner * lattice.cell_at(INCH, INCH)


def place_mine(field: Field, x: int, y: int) -> None:
    mine = Shape(x, y, MINE_RADIUS)
    if x % INCH or y % INCH or not on_board(mine) or not lattice.anchor(mine) & mine_sites(field):
        raise Refusal(
            "A mine needs clear ground, an inch from everything else. Pick another square."
        )
    add_mine(field, mine)


def add_mine(field: Field, spot: Shape) -> None:
    label = labels.for_mine(field.labels_in_use())
    field.world.mines.append(Mine(spot.x, spot.y, MINE_RADIUS, id=field.new_id(), label=label))
    field.survey()


def _feature(kind: FeatureKind, x: int, y: int, extent: int) -> Terrain:
    radius, half = (0, extent) if kind == "ruin" else (extent, 0)
    return Terrain(x, y, radius, half, kind=kind)


def _images(column: int, row: int, mirrored: bool) -> list[tuple[int, int]]:
    x, y = column * INCH, row * INCH
    spots = [(x, y), (WIDTH - x, HEIGHT - y)]
    return [*spots, (WIDTH - x, y), (x, HEIGHT - y)] if mirrored else spots


def _has_room(twins: list[Terrain], others: list[Shape]) -> bool:
    first = twins[0]
    room = 4 * INCH if first.kind == "rock" else 3 * INCH
    return (
        on_board(first)
        and all(gap(first, other) >= room for other in [*twins[1:], *others])
        and all(gap(first, _base(*corner)) >= 8 * INCH for corner in _CORNERS)
    )
