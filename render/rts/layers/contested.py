"""A skirmish's contested mines: the ground that counts round each, and who holds it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from render.canvas import SIDES
from render.rts.drawing.board import Board
from render.rts.drawing.brush import WHITE, Brush, polar, stamp
from render.rts.drawing.sides import emblem
from rules.rts.field import Field
from rules.rts.geometry import Shape
from rules.rts.skirmish import scoring

_DASHES = 16
_TINT = 46


def draw_zones(board: Board, field: Field) -> None:
    for mine in scoring.contested(field.world):
        draw_zone(board, mine, scoring.reach(field), scoring.holders(field, mine))


def draw_zone(board: Board, mine: Shape, reach: int, holders: Sequence[int] = ()) -> None:
    window, zone = board.window, Shape(mine.x, mine.y, mine.radius + reach)
    if not window.shows(zone):
        return
    x, y = window.at(mine.x, mine.y)
    stamp(board.image, ring(window.length(zone.radius), holders[0] if holders else None), (x, y))
    board.marks.add("held" if holders else "contested")
    # Under the mine's name, so that the holder is not told by colour alone.
    size = window.inch
    for number, seat in enumerate(holders if window.shows(mine) else ()):
        across = (2 * number + 1 - len(holders)) * size * 5 // 4
        board.pin(emblem(seat, size), (x + across, y + size * 5 // 2))


@lru_cache(maxsize=32)
def ring(radius: int, seat: int | None) -> Image.Image:
    """Solid in its holder's colour, or dashed while nobody has it."""
    brush, width = Brush(radius, 1.15), max(0.06, 4 / radius)
    colour = WHITE if seat is None else SIDES[seat]
    brush.disc(0, 0, 1, (*colour, _TINT // 2 if seat is None else _TINT))
    dashes, length = (_DASHES if radius > 30 else _DASHES // 2), (0.55 if seat is None else 1.05)
    for dash in range(dashes):
        brush.line([polar(1, (dash + length * n / 4) / dashes) for n in range(5)], width, colour)
    return brush.sprite()
