"""Buildings: standing, going up, and only proposed."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import SIDES, Colour, blend, font
from render.rts.drawing.badges import draw_bar
from render.rts.drawing.board import Board
from render.rts.drawing.brush import DARK, RIM, WHITE, Brush, lettering, overlay, stamp
from render.rts.drawing.icons import icon
from render.rts.drawing.sides import emblem, is_rimmed
from render.rts.drawing.window import Box
from rules.rts.field import Field
from rules.rts.geometry import INCH, Shape
from rules.rts.labels import BUILDING_PREFIXES
from rules.rts.orders import Construct
from rules.rts.state import Building

_LARGEST_PLAQUE = 52
"""Half its side."""


def draw_roofs(board: Board, field: Field) -> None:
    window = board.window
    for building in filter(window.shows, field.world.buildings):
        sprite = roof(building.seat, window.length(building.half), bool(building.turns_left))
        stamp(board.image, sprite, window.at(building.x, building.y))
        board.taken.append(_plaque_box(board, building))


def draw_plaques(board: Board, field: Field) -> None:
    """Drawn after the lines, which would cross them out."""
    window = board.window
    for building in filter(window.shows, field.world.buildings):
        left, top, right, _ = _plaque_box(board, building)
        plaque = _plaque(field, building, (right - left) // 2)
        board.image.paste(plaque, (left, top), plaque)
        board.marks |= {building.kind, "wounds"}
        if is_rimmed(field.setup, building.seat):
            board.pen.rectangle(window.box(building, RIM), outline=WHITE, width=RIM)
            board.marks.add("rim")
        if building.turns_left:
            board.marks.add("unfinished")


def draw_site(board: Board, field: Field, site: Construct) -> None:
    window = board.window
    shape = Shape(site.x, site.y, half=field.codex.building(site.kind).size * INCH // 2)
    if window.shows(shape):
        half, at = window.length(shape.half), window.at(site.x, site.y)
        stamp(board.image, ghost(half), at)
        name = lettering(f"{BUILDING_PREFIXES[site.kind]}?", 52 if window.zoomed else 28, WHITE, 2)
        board.pin(name, at)
        board.taken.append(window.box(shape, min(half, 42) * 3 // 4))
        board.marks.add("site")


def _plaque_box(board: Board, building: Building) -> Box:
    half = min(_LARGEST_PLAQUE, board.window.length(building.half))
    return board.fit((2 * half, 2 * half), board.window.at(building.x, building.y))


def _plaque(field: Field, building: Building, half: int) -> Image.Image:
    """Its side and kind, over its label, over its hull points."""
    side, bar = 2 * half, max(11, half // 4 + 2)
    image = Image.new("RGBA", (side, side))
    size, corner = round(half * 0.9), round(half * 0.42)
    mark = icon(building.kind, size, WHITE)
    overlay(image, mark, (half + half // 4, size // 2 + half // 9))
    overlay(image, emblem(building.seat, round(half * 0.28)), (corner, corner))
    whole = field.building_type(building).hull_points
    draw_bar(ImageDraw.Draw(image), (0, side - bar, side - 1, side - 1), building.wounds, whole)
    letters = min(round(half * 0.9), 12 + half // 2)
    while font(letters, "Bold").getlength(building.label) > side - 2:
        letters -= 1
    overlay(image, lettering(building.label, letters, WHITE, 1), (half, round(half * 1.3)))
    return image


@lru_cache(maxsize=48)
def roof(seat: int, half: int, unfinished: bool) -> Image.Image:
    colour, brush = SIDES[seat], Brush(half, 1.15)
    if unfinished:
        brush.square(1, blend(colour, DARK, 0.9))
        _hatch(brush, blend(colour, DARK, 0.45))
        _dashes(brush, colour)
        return brush.sprite()
    brush.square(1.04, DARK)
    brush.square(0.99, blend(colour, DARK, 0.15))
    brush.square(0.91, blend(colour, DARK, 0.68))
    return brush.sprite()


@lru_cache(maxsize=16)
def ghost(half: int) -> Image.Image:
    """White, which no side is, and in a sight that catches the eye on a crowded board."""
    brush, size = Brush(half, 2.05), min(1.0, 42 / half)
    for paint, extra in ((DARK, 0.1), (WHITE, 0.0)):
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            tip, tail = 1 + (0.2 - extra) * size, 1 + (0.85 + extra / 2) * size
            wide = (0.36 + extra) * size
            wings = [(x * tail + y * way, y * tail + x * way) for way in (wide, -wide)]
            brush.polygon([(x * tip, y * tip), *wings], paint)
    brush.square(1, (*WHITE, 110))
    _dashes(brush, WHITE)
    return brush.sprite()


def _hatch(brush: Brush, colour: Colour) -> None:
    for way in (-0.45, 0.0, 0.45, 0.9):
        brush.line(((-0.9, way), (way, -0.9)), 0.1, colour)
        brush.line(((0.9, -way), (-way, 0.9)), 0.1, colour)


def _dashes(brush: Brush, colour: Colour) -> None:
    for start, end in ((-1.0, -0.52), (-0.24, 0.24), (0.52, 1.0)):
        for edge in (-0.93, 0.93):
            brush.rectangle(start, edge - 0.07, end, edge + 0.07, colour)
            brush.rectangle(edge - 0.07, start, edge + 0.07, end, colour)
