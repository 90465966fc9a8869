"""A skirmish's contested mines: the ground that counts round each, and who holds it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import GOLD, SIDES, blend
from render.rts.drawing.board import Board
from render.rts.drawing.brush import DARK, WHITE, Brush, lettering, overlay, polar, stamp
from render.rts.drawing.sides import emblem
from rules.rts.field import Field
from rules.rts.geometry import Shape
from rules.rts.skirmish import scoring

_DASHES = 16
_TINT = 46


def draw_zones(board: Board, field: Field) -> None:
    for mine in scoring.contested(field.world):
        holders = scoring.holders(field, mine)
        draw_zone(board, mine, scoring.reach(field), holders)
        if board.window.shows(mine):
            sprite = signpost(mine.label, holders, 52 if board.window.zoomed else 42)
            board.keep_on_top(sprite, board.fit(sprite.size, board.window.at(mine.x, mine.y)))


def draw_zone(board: Board, mine: Shape, reach: int, holders: Sequence[int] = ()) -> None:
    window, zone = board.window, Shape(mine.x, mine.y, mine.radius + reach)
    if not window.shows(zone):
        return
    x, y = window.at(mine.x, mine.y)
    stamp(board.image, ring(window.length(zone.radius), holders[0] if holders else None), (x, y))
    board.marks.add("held" if holders else "contested")


@lru_cache(maxsize=64)
def signpost(label: str, holders: tuple[int, ...], size: int) -> Image.Image:
    """The mine's name over its holders' emblems, so that they are not told by colour alone."""
    name, step = lettering(label, size, blend(GOLD, WHITE, 0.5)), size * 4 // 5
    width = max(name.width, step * len(holders)) + size // 2
    image = Image.new("RGBA", (width, name.height + (step if holders else 0)))
    box, edge = (0, 0, width - 1, image.height - 1), SIDES[holders[0]] if holders else WHITE
    ImageDraw.Draw(image).rounded_rectangle(box, size // 3, DARK, edge, 3)
    overlay(image, name, (width // 2, name.height // 2))
    for number, seat in enumerate(holders):
        across = (2 * number + 1 - len(holders)) * step // 2
        overlay(image, emblem(seat, size * 3 // 10), (width // 2 + across, name.height + step // 4))
    return image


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
