"""Which part of the board a picture shows, and where things fall on it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.rts.geometry import HEIGHT, INCH, SQUARE, WIDTH, Shape, centre, gap, square_of

Point = tuple[int, int]
Box = tuple[int, int, int, int]

BOARD_PIXELS = 1008
"""Divides into whole, even pixels to the inch, both for the whole board and for a zoom."""
CLOSE, HALF = (4, 3), (6, 4)
"""The columns and rows of the two zooms."""


class Window(NamedTuple):
    """In squares."""

    column: int = 0
    row: int = 0
    columns: int = WIDTH // SQUARE
    rows: int = HEIGHT // SQUARE

    @property
    def square(self) -> int:
        return BOARD_PIXELS // self.columns

    @property
    def inch(self) -> int:
        return self.square * INCH // SQUARE

    @property
    def size(self) -> Point:
        return BOARD_PIXELS, self.rows * self.square

    @property
    def zoomed(self) -> bool:
        return self.columns < WIDTH // SQUARE

    @property
    def squares(self) -> str:
        """Such as "C2 to F4"."""
        first = Shape(self.column * SQUARE, self.row * SQUARE)
        last = Shape(first.x + (self.columns - 1) * SQUARE, first.y + (self.rows - 1) * SQUARE)
        return f"{square_of(first)} to {square_of(last)}"

    @property
    def middle(self) -> Shape:
        x, y = 2 * self.column + self.columns, 2 * self.row + self.rows
        return Shape(x * SQUARE // 2, y * SQUARE // 2)

    def length(self, distance: int) -> int:
        return distance * BOARD_PIXELS // (self.columns * SQUARE)

    def at(self, x: int, y: int) -> Point:
        return self.length(x - self.column * SQUARE), self.length(y - self.row * SQUARE)

    def box(self, shape: Shape, margin: int = 0) -> Box:
        x, y = self.at(shape.x, shape.y)
        reach = self.length(shape.radius + shape.half) + margin
        return x - reach, y - reach, x + reach, y + reach

    def shows(self, shape: Shape) -> bool:
        reach = shape.radius + shape.half
        x, y = shape.x - self.column * SQUARE, shape.y - self.row * SQUARE
        return -reach < x < self.columns * SQUARE + reach and (
            -reach < y < self.rows * SQUARE + reach
        )


WHOLE = Window()


def windows(columns: int, rows: int) -> list[Window]:
    """All of that size. They hold whole squares, so that each has its letter and number."""
    return [
        Window(column, row, columns, rows)
        for column in range(WHOLE.columns - columns + 1)
        for row in range(WHOLE.rows - rows + 1)
    ]


def round_about(point: Shape) -> Window:
    return min(windows(*CLOSE), key=lambda window: gap(window.middle, point))


def closest_showing(shapes: Sequence[Shape]) -> Window:
    """The closest view that has every shape, with some room round it."""
    middle = centre(shapes)
    points = [
        Shape(min(WIDTH - 1, max(1, shape.x + way)), min(HEIGHT - 1, max(1, shape.y + way)))
        for shape in shapes
        for way in (-2 * INCH, 2 * INCH)
    ]
    for size in (CLOSE, HALF):
        if fitting := [window for window in windows(*size) if all(map(window.shows, points))]:
            return min(fitting, key=lambda window: gap(window.middle, middle))
    return WHOLE


def middle_of(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
