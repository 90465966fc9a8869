"""Distances on the board, in whole hundredths of an inch so that a game replays anywhere."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import TypeVar

from msgspec import Struct

INCH = 100
WIDTH, HEIGHT = 72 * INCH, 48 * INCH
SQUARE = 6 * INCH
"""The side of one lettered square of the map."""
CONTACT = INCH // 2
"""Bases this close are touching."""
FAR = 10**6

_QUARTER = ((1000, 0), (966, 259), (866, 500), (707, 707), (500, 866), (259, 966))
DIRECTIONS = tuple(
    [(x, y), (-y, x), (-x, -y), (y, -x)][turn] for turn in range(4) for x, y in _QUARTER
)
"""Twenty-four headings, each 1000 long, clockwise from east."""


class Shape(Struct, omit_defaults=True):
    """A circle, a square or a point, by its centre."""

    x: int
    y: int
    radius: int = 0
    half: int = 0
    """Half the side of a square."""


S = TypeVar("S", bound=Shape)


def gap(a: Shape, b: Shape) -> int:
    """Between the edges; negative where circles overlap."""
    across, down = abs(a.x - b.x), abs(a.y - b.y)
    if half := a.half + b.half:
        across, down = max(0, across - half), max(0, down - half)
    return isqrt(across * across + down * down) - a.radius - b.radius


def closest(shapes: Iterable[S], to: Shape) -> S:
    x, y = to.x, to.y
    return min(shapes, key=lambda shape: (shape.x - x) ** 2 + (shape.y - y) ** 2)


def gap_between(some: Sequence[Shape], others: Sequence[Shape]) -> int:
    return min([gap(a, b) for a in some for b in others], default=FAR)


def centre(shapes: Sequence[Shape]) -> Shape:
    return Shape(
        sum([s.x for s in shapes]) // len(shapes), sum([s.y for s in shapes]) // len(shapes)
    )


def bounds(shapes: Sequence[Shape]) -> Shape:
    """A circle around them all."""
    middle = centre(shapes)
    middle.radius = max([gap(middle, s) + 2 * s.radius + 3 * s.half for s in shapes]) + 1
    return middle


def on_board(shape: Shape) -> bool:
    reach = shape.radius + shape.half
    return reach <= shape.x <= WIDTH - reach and reach <= shape.y <= HEIGHT - reach


def towards(start: Shape, end: Shape, distance: int) -> Shape:
    """The point that far along the line, or back along it if negative; kept on the board."""
    across, down = end.x - start.x, end.y - start.y
    length = isqrt(across * across + down * down) or 1
    x, y = start.x + across * distance // length, start.y + down * distance // length
    return Shape(min(WIDTH - 1, max(0, x)), min(HEIGHT - 1, max(0, y)))


def crosses(a: Shape, b: Shape, obstacle: Shape) -> bool:
    """Whether the line between two centres passes through the obstacle."""
    across, down = b.x - a.x, b.y - a.y
    x, y = obstacle.x - a.x, obstacle.y - a.y
    aside = abs(across * y - down * x)
    if half := obstacle.half:
        in_box = min(0, across) - half < x < max(0, across) + half
        in_box = in_box and min(0, down) - half < y < max(0, down) + half
        return in_box and aside < half * (abs(across) + abs(down))
    length_squared = across * across + down * down
    between = 0 < across * x + down * y < length_squared
    return between and aside * aside < obstacle.radius**2 * length_squared


def square_of(shape: Shape) -> str:
    return f"{chr(ord('A') + shape.x // SQUARE)}{shape.y // SQUARE + 1}"
