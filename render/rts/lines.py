"""The last turn's moves, fire and charges, and the viewer's standing orders."""

import math

from PIL import Image, ImageDraw

from render.canvas import INK, SIDES, Colour, blend
from render.rts.brush import DARK, WHITE, Paint, Spot
from render.rts.window import Point, Window
from rules.rts.battle.movement import destination
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, Shape, centre, gap_between, towards
from rules.rts.orders import GoTo, Work
from rules.rts.state import Squad

FIRE: Colour = (255, 96, 84)
_AT_WORK = 3 * INCH
_MUZZLE = 2 * INCH


def draw_under_models(board: Image.Image, window: Window, field: Field, viewer: int | None) -> None:
    pen, weight = ImageDraw.Draw(board, "RGBA"), 2 if window.zoomed else 1
    for squad in field.squads(viewer) if viewer is not None else ():
        if goal := _goal(field, squad):
            here = middle(squad)
            order(pen, window.at(here.x, here.y), window.at(goal.x, goal.y), weight)
    for trail in field.world.trails:
        if trail.kind == "move":
            move(pen, window.at(*trail.start), window.at(*trail.end), SIDES[trail.seat], weight)


def draw_over_models(board: Image.Image, window: Window, field: Field) -> None:
    pen, weight = ImageDraw.Draw(board, "RGBA"), 2 if window.zoomed else 1
    for trail in field.world.trails:
        start, end = window.at(*trail.start), window.at(*trail.end)
        if trail.kind == "charge":
            charge(pen, start, end, weight)
        elif trail.kind == "fire":
            # From the muzzle, so as not to strike out a lone firer.
            clear = min(_MUZZLE, int(math.dist(trail.start, trail.end)) // 3)
            muzzle = towards(Shape(*trail.start), Shape(*trail.end), clear)
            fire(pen, window.at(muzzle.x, muzzle.y), end, weight)


def _goal(field: Field, squad: Squad) -> Shape | None:
    shapes = destination(field, squad)
    if not shapes or squad.foes:
        return None
    if isinstance(squad.task, Work) and gap_between(squad.models, shapes) <= _AT_WORK:
        return None
    return shapes[0] if isinstance(squad.task, GoTo | Work) else centre(shapes)


def order(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    _dashed(pen, start, end, (*INK, 140), 3 * weight, 4 * weight, 11 * weight)
    pen.circle(end, 7 * weight, outline=(*INK, 170), width=3 * weight)


def move(
    pen: ImageDraw.ImageDraw, start: Point, end: Point, colour: Colour, weight: int = 1
) -> None:
    """A wake that widens towards the squad: an arrowhead would be hidden under the models."""
    pen.polygon(_wedge(start, end, math.dist(start, end), 8 * weight, flip=True), (*colour, 120))


def fire(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    _dashed(pen, start, end, FIRE, 3 * weight, 14 * weight, 21 * weight)
    pen.polygon(_wedge(start, end, 16 * weight, 7 * weight), FIRE, blend(FIRE, DARK, 0.7))


def charge(pen: ImageDraw.ImageDraw, start: Point, end: Point, weight: int = 1) -> None:
    head = _wedge(start, end, 20 * weight, 12 * weight)
    neck = (head[1][0] + head[2][0]) / 2, (head[1][1] + head[2][1]) / 2
    pen.line((start, neck), DARK, 10 * weight)
    pen.polygon(head, WHITE, DARK)
    pen.line((start, neck), WHITE, 6 * weight)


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
