"""Which part of the board a picture shows, and where things fall on it."""

from typing import NamedTuple

from rules.rts.geometry import HEIGHT, INCH, SQUARE, WIDTH, Shape

Point = tuple[int, int]
Box = tuple[int, int, int, int]

BOARD_PIXELS = 1008
"""Divides into whole, even pixels to the inch, both for the whole board and for a zoom."""
_ZOOMED_SQUARES = 3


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
        return self.columns == _ZOOMED_SQUARES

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


def round_about(point: Shape) -> Window:
    """Whole squares, so that each has its letter and number."""
    column = min(WHOLE.columns - _ZOOMED_SQUARES, max(0, point.x // SQUARE - 1))
    row = min(WHOLE.rows - _ZOOMED_SQUARES, max(0, point.y // SQUARE - 1))
    return Window(column, row, _ZOOMED_SQUARES, _ZOOMED_SQUARES)
