"""The last turn's moves, fire and charges, and the standing orders of the viewer's side."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, SIDES, Colour, blend
from render.rts.drawing.badges import SOUND
from render.rts.drawing.board import Board
from render.rts.drawing.brush import DARK, WHITE, Paint, Spot, stamp
from render.rts.drawing.icons import icon
from render.rts.drawing.window import Box, Point, Window
from rules.rts.battle.movement import destination
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, SQUARE, Shape, centre, gap_between
from rules.rts.orders import GoTo, Guard, GuardPlace, Work
from rules.rts.state import Squad, Trail

FIRE: Colour = (255, 96, 84)
_AT_WORK = 3 * INCH
_SHORTEST_ARROW = 18


def draw_orders(board: Board, field: Field, viewer: int | None) -> None:
    window, pen = board.window, board.pen
    for squad in field.friendly_squads(viewer) if viewer is not None else ():
        if isinstance(squad.task, GuardPlace) and window.shows(
            at := Shape(squad.task.x, squad.task.y)
        ):
            stamp(board.image, post(34 * _weight(window)), window.at(at.x, at.y))
            board.marks.add("post")
        if goal := _goal(field, squad):
            here = middle(squad)
            start, end = window.at(here.x, here.y), window.at(goal.x, goal.y)
            if _is_in_view(window, start, end):
                order(pen, start, end, 2 if board.crowded else _weight(window))
                board.marks.add("order")


def draw_moves(board: Board, trails: Iterable[Trail]) -> None:
    window, pen = board.window, board.pen
    for trail in trails:
        start, end = window.at(*trail.start), window.at(*trail.end)
        if trail.kind == "move" and _is_in_view(window, start, end):
            move(pen, start, end, SIDES[trail.seat], _weight(window))
            board.marks.add("move")


def draw_attacks(
    board: Board, trails: Iterable[Trail], covers: Sequence[Box], bold: bool = False
) -> None:
    """`covers` will be drawn on top, so an arrow that ends under one stops at its edge."""
    window, pen = board.window, board.pen
    for trail in trails:
        start, end = window.at(*trail.start), window.at(*trail.end)
        if trail.kind != "move" and _is_in_view(window, start, end):
            arrow = fire if trail.kind == "fire" else charge
            arrow(pen, start, _short_of(covers, start, end), 2 if bold else _weight(window))
            board.marks.add(trail.kind)


def draw_frame(board: Board, inner: Window) -> None:
    """Marks what a close-up shows."""
    left, top = board.window.at(inner.column * SQUARE, inner.row * SQUARE)
    side = board.window.square
    box = left, top, left + inner.columns * side - 1, top + inner.rows * side - 1
    corners(board.pen, box, 60)
    board.marks.add("fight")


def corners(pen: ImageDraw.ImageDraw, box: Box, length: int) -> None:
    left, top, right, low = box
    pen.rectangle(box, outline=(*GOLD, 150), width=2)
    for x, across in ((left + 3, length), (right - 3, -length)):
        for y, down in ((top + 3, length), (low - 3, -length)):
            pen.line(((x + across, y), (x, y), (x, y + down)), GOLD, 7, "curve")


def _weight(window: Window) -> int:
    return 2 if window.zoomed else 1


def _along(start: Point, end: Point, step: int) -> list[Point]:
    steps = max(1, int(math.dist(start, end)) // step)
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return [(x + across * n // steps, y + down * n // steps) for n in range(steps + 1)]


def _holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _is_in_view(window: Window, start: Point, end: Point) -> bool:
    return any(_holds((0, 0, *window.size), point) for point in _along(start, end, 20))


def _short_of(covers: Sequence[Box], start: Point, end: Point) -> Point:
    cover = next((box for box in covers if _holds(box, end)), None)
    if cover is None:
        return end
    edge = next((point for point in _along(end, start, 3) if not _holds(cover, point)), start)
    return edge if math.dist(start, edge) >= _SHORTEST_ARROW else end


def _goal(field: Field, squad: Squad) -> Shape | None:
    shapes = destination(field, squad)
    if not shapes or squad.foes:
        return None
    if isinstance(squad.task, Work | Guard) and gap_between(squad.models, shapes) <= _AT_WORK:
        return None
    return shapes[0] if isinstance(squad.task, GoTo | Work) else centre(shapes)


def order(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    _dashed(pen, start, end, (*INK, 140), 3 * weight, 4 * weight, 11 * weight)
    pen.circle(end, 7 * weight, outline=(*INK, 170), width=3 * weight)


def post(size: int) -> Image.Image:
    """A place that a squad guards."""
    return icon("guarding", size, SOUND)


def move(
    pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: Colour, weight: int = 1
) -> None:
    """A wake that widens towards the squad: an arrowhead would be hidden under the models."""
    pen.polygon(_wedge(start, end, math.dist(start, end), 8 * weight, flip=True), (*colour, 90))


def fire(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    _dashed(pen, start, end, DARK, 6 + weight, 14 * weight, 21 * weight)
    _dashed(pen, start, end, FIRE, 3 + weight, 14 * weight, 21 * weight)
    pen.polygon(_wedge(start, end, 12 + 8 * weight, 6 + 4 * weight), FIRE, blend(FIRE, DARK, 0.7))


def charge(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    head = _wedge(start, end, 12 + 8 * weight, 7 + 5 * weight)
    neck = (head[1][0] + head[2][0]) / 2, (head[1][1] + head[2][1]) / 2
    pen.line((start, neck), DARK, 7 + 3 * weight)
    pen.polygon(head, WHITE, DARK)
    pen.line((start, neck), WHITE, 3 + 3 * weight)


def _wedge(start: Point, end: Point, length: float, half: float, flip: bool = False) -> list[Spot]:
    """A triangle with its tip at the end, or with `flip` at the start."""
    (x, y), other = (start, end) if flip else (end, start)
    angle = math.atan2(other[1] - y, other[0] - x)
    across, down = math.cos(angle), math.sin(angle)
    wings = [
        (x + across * length - down * way, y + down * length + across * way)
        for way in (half, -half)
    ]
    return [(x, y), *wings]


def _dashed(
    pen: ImageDraw.ImageDraw, start: Point, end: Point, paint: Paint, width: int, on: int, step: int
) -> None:
    length = math.dist(start, end) or 1
    (x, y), across, down = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for near in range(0, int(length), step):
        far = min(length, near + on)
        pen.line(
            (x + across * near, y + down * near, x + across * far, y + down * far), paint, width
        )
