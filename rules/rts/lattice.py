"""Sets of one-inch cells as the bits of one integer, so that a whole-board search is cheap.

A base of `size` inches fills `size` by `size` cells, and its top left cell is its anchor.
Distances here are in half inches: two for a straight step and three for a diagonal one.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import isqrt

from rules.rts.geometry import HEIGHT, INCH, WIDTH, Shape, gap

Cells = int

COLUMNS, ROWS = WIDTH // INCH, HEIGHT // INCH
_MARGIN = 16
_STRIDE = COLUMNS + _MARGIN  # Spare columns keep shifts from wrapping round the board.

WEST_EDGE: Cells = sum(1 << row * _STRIDE for row in range(ROWS))
NORTH_EDGE: Cells = (1 << COLUMNS) - 1
BOARD: Cells = WEST_EDGE * NORTH_EDGE


def size_of(shape: Shape) -> int:
    return 2 * (shape.radius + shape.half) // INCH


def anchor(shape: Shape) -> Cells:
    return 1 << _anchor_index(shape)


def footprint(shape: Shape) -> Cells:
    return _block(size_of(shape)) << _anchor_index(shape)


def footprints(shapes: Iterable[Shape]) -> Cells:
    cells = 0
    for shape in shapes:
        cells |= footprint(shape)
    return cells


def cell_at(x: int, y: int) -> Cells:
    return 1 << (y // INCH * _STRIDE + x // INCH)


def around(shape: Shape, distance: int, size: int = 1, square: bool = False) -> Cells:
    """The anchors from which a base of that size is within `distance` (6" at most) of the shape."""
    column, x = divmod(shape.x, INCH)
    row, y = divmod(shape.y, INCH)
    stencil = _stencil(x, y, shape.radius, shape.half, distance, size, square)
    shift = (row - _MARGIN) * _STRIDE + column - _MARGIN
    return (stencil << shift if shift >= 0 else stencil >> -shift) & BOARD


def within(shape: Shape, distance: int, size: int = 1) -> Cells:
    """As `around`, for any distance. It is slower, as nothing is remembered."""
    offset = size * INCH // 2
    reach, cells = distance + shape.radius + offset, 0
    for row in range(ROWS):
        down = max(0, abs(row * INCH + offset - shape.y) - shape.half)
        if down <= reach:
            across = isqrt(reach * reach - down * down) + shape.half
            first = max(0, -((offset + across - shape.x) // INCH))
            last = min(COLUMNS - 1, (shape.x + across - offset) // INCH)
            cells |= ((1 << max(0, last + 1 - first)) - 1) << row * _STRIDE + first
    return cells


def area(shape: Shape) -> Cells:
    """The cells whose centres lie in the shape."""
    return footprint(shape) if shape.half else around(shape, -INCH // 2)


def fitting(free: Cells, size: int) -> Cells:
    """The anchors at which a base of that size lies wholly on free cells."""
    for _ in range(size - 1):
        free &= free >> 1
        free &= free >> _STRIDE
    return free


def grown(cells: Cells) -> Cells:
    cells |= cells << 1 | cells >> 1
    return (cells | cells << _STRIDE | cells >> _STRIDE) & BOARD


def flood(start: Cells, passable: Cells, limit: int, until: Cells = 0) -> list[Cells]:
    """Item n holds every cell within n half inches. Stops once it covers `until`, if given."""
    layers = [start, start]
    corners = 0
    for distance in range(2, limit + 1):
        source = layers[distance - 2]
        across = (source << 1 | source >> 1) & passable
        down = (source << _STRIDE | source >> _STRIDE) & passable
        reached = layers[-1] | across | down | corners
        layers.append(reached)
        if reached == layers[max(0, distance - 3)] or (until and reached & until == until):
            break
        # A diagonal step needs one of the two cells beside it to be open.
        corners = (across << _STRIDE | across >> _STRIDE | down << 1 | down >> 1) & passable
    return layers


def first_layer(layers: list[Cells], cells: Cells) -> int | None:
    """The least distance at which any of the cells is reached."""
    if not layers[-1] & cells:
        return None
    low, high = 0, len(layers) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if layers[middle] & cells else (middle + 1, high)
    return low


def centres(anchors: Cells, size: int = 1) -> Iterator[tuple[int, int]]:
    offset = size * INCH // 2
    while anchors:
        index = anchors.bit_length() - 1
        anchors ^= 1 << index
        row, column = divmod(index, _STRIDE)
        yield column * INCH + offset, row * INCH + offset


def nearest(anchors: Cells, size: int, to: Shape) -> tuple[int, int]:
    x, y = to.x, to.y
    return min(centres(anchors, size), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)


def line(a: Shape, b: Shape, skip: int = 0) -> Cells:
    """The cells between two centres, leaving out the first `skip` inches."""
    across, down = b.x - a.x, b.y - a.y
    steps = max(abs(across), abs(down)) // INCH
    cells = 0
    for step in range(1 + skip, steps):
        cells |= cell_at(a.x + across * step // steps, a.y + down * step // steps)
    return cells


def _anchor_index(shape: Shape) -> int:
    reach = shape.radius + shape.half
    return (shape.y - reach) // INCH * _STRIDE + (shape.x - reach) // INCH


@cache
def _block(size: int) -> Cells:
    return sum(((1 << size) - 1) << row * _STRIDE for row in range(size))


@lru_cache(maxsize=1024)
def _stencil(
    x: int, y: int, radius: int, half: int, distance: int, size: int, square: bool
) -> Cells:
    shape = Shape(_MARGIN * INCH + x, _MARGIN * INCH + y, radius, half)
    offset = size * INCH // 2
    extent = (0, offset) if square else (offset, 0)
    reach = min(_MARGIN, (radius + half + max(0, distance)) // INCH + size + 1)
    span = range(_MARGIN - reach, _MARGIN + reach + 1)
    return sum(
        1 << row * _STRIDE + column
        for row in span
        for column in span
        if gap(shape, Shape(column * INCH + offset, row * INCH + offset, *extent)) <= distance
    )
