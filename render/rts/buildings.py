"""Buildings: standing, going up, and only proposed."""

from collections import Counter
from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import INK, SIDES, Colour, blend
from render.rts.brush import ALARM, DARK, WHITE, Brush, lettering, overlay, stamp
from render.rts.sides import emblem
from render.rts.window import Box, Point, Window
from rules.rts.field import Field
from rules.rts.geometry import Shape
from rules.rts.state import Building

SOUND: Colour = (120, 220, 140)
_SPENT: Colour = (70, 72, 80)


def draw_buildings(board: Image.Image, window: Window, field: Field) -> None:
    pen = ImageDraw.Draw(board)
    for building in filter(window.shows, field.world.buildings):
        kind, half = field.building_type(building), window.length(building.half)
        x, y = window.at(building.x, building.y)
        stamp(board, roof(building.seat, half, bool(building.turns_left)), (x, y))
        bars = []
        if building.wounds < kind.hull_points:
            bars.append((building.wounds, kind.hull_points, SOUND, ALARM))
        if building.turns_left:
            bars.append((kind.build_turns - building.turns_left, kind.build_turns, WHITE, _SPENT))
        height = max(11, half // 5)
        for row, bar in enumerate(bars):
            low = y + half - row * (height - 2)
            draw_bar(pen, (x - half, low - height, x + half, low), *bar)


def label_buildings(board: Image.Image, window: Window, field: Field) -> list[Box]:
    """Drawn after the lines, which would cross them out. Returns the room that they take."""
    garrisons: Counter[int | None] = Counter()
    for squad in field.world.squads:
        garrisons[squad.inside] += len(squad.models)
    taken = []
    for building in filter(window.shows, field.world.buildings):
        left, top, right, _ = box = window.box(building)
        mark = 16 if window.zoomed else 7
        stamp(board, emblem(building.seat, mark, ringed=True), (left + mark // 2, top + mark // 2))
        taken += [box, name_on(board, window, building, building.label, _size(window, building))]
        if count := garrisons[building.id]:
            badge = garrison_badge(count, 40 if window.zoomed else 26)
            taken.append(_stamp_inside(board, badge, (right - 6, top + 1)))
    return taken


def name_on(
    board: Image.Image, window: Window, shape: Shape, text: str, size: int, colour: Colour = WHITE
) -> Box:
    """Kept on the picture even if the middle of the shape is outside a zoom."""
    return _stamp_inside(board, lettering(text, size, colour, 2), window.at(shape.x, shape.y))


def _stamp_inside(board: Image.Image, sprite: Image.Image, middle: Point) -> Box:
    across, down = sprite.width // 2, sprite.height // 2
    x = min(board.width - across, max(across, middle[0]))
    y = min(board.height - down, max(down, middle[1]))
    stamp(board, sprite, (x, y))
    return x - across, y - down, x + across, y + down


def _size(window: Window, building: Building) -> int:
    if window.zoomed:
        return 60
    return (34 if window.length(building.half) > 30 else 28) - 4 * (len(building.label) > 3)


def draw_bar(
    pen: ImageDraw.ImageDraw, box: Box, filled: int, parts: int, full: Colour, empty: Colour
) -> None:
    left, top, right, low = box
    pen.rectangle(box, DARK)
    step = (right - left - 2) / parts
    for n in range(parts):
        cell = left + 2 + round(n * step), top + 2, left + round((n + 1) * step) - 1, low - 2
        pen.rectangle(cell, full if n < filled else empty)


@lru_cache(maxsize=48)
def roof(seat: int, half: int, unfinished: bool) -> Image.Image:
    colour, brush = SIDES[seat], Brush(half, 1.15)
    if unfinished:
        brush.square(1, blend(colour, DARK, 0.85))
        _hatch(brush, blend(colour, DARK, 0.55))
        _dashes(brush, colour)
        return brush.sprite()
    brush.rectangle(-0.9, -0.9, 1.1, 1.12, (0, 0, 0, 100))
    brush.square(1.03, DARK)
    brush.square(0.98, colour)
    brush.polygon(((-0.98, 0.98), (0.98, -0.98), (0.98, 0.98)), blend(colour, DARK, 0.22))
    brush.square(0.84, blend(colour, DARK, 0.72))
    brush.square(0.72, blend(colour, DARK, 0.6))
    for way in (-0.4, 0, 0.4):
        for edge in (-0.92, 0.92):
            notch = blend(colour, DARK, 0.6)
            brush.rectangle(way - 0.05, edge - 0.07, way + 0.05, edge + 0.07, notch)
            brush.rectangle(edge - 0.07, way - 0.05, edge + 0.07, way + 0.05, notch)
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


@lru_cache(maxsize=32)
def garrison_badge(count: int, size: int) -> Image.Image:
    brush = Brush(size * 0.55, 1.3)
    shield = ((-0.85, -0.9), (0.85, -0.9), (0.85, 0.5), (0, 1.1), (-0.85, 0.5))
    brush.polygon([(x * 1.17, y * 1.15) for x, y in shield], DARK)
    brush.polygon(shield, INK)
    badge = brush.sprite()
    overlay(badge, lettering(str(count), size, DARK), (badge.width // 2, badge.height // 2 - 1))
    return badge
