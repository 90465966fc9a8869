"""Where one squad can move, and how far it can shoot."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from render.canvas import Colour
from render.rts.drawing.board import Board
from rules.rts import lattice
from rules.rts.battle import aiming
from rules.rts.battle.movement import REGROUP_MOVE
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH
from rules.rts.lattice import Cells
from rules.rts.state import Squad
from rules.rts.units import garrisons

MOVE: Colour = (110, 240, 190)
MOVE_OPACITY = 84
RANGE: Colour = (255, 150, 140)


class Reach(NamedTuple):
    squad: Squad
    inches: int
    cells: Cells
    """All that its bases could cover at the end of a move."""
    range: int
    hindrance: str
    """Why it cannot move, if it cannot."""


def reach_of(field: Field, squad: Squad) -> Reach:
    longest = aiming.longest_range(field, squad)
    if hindrance := _hindrance(squad):
        return Reach(squad, 0, 0, longest, hindrance)
    slowed = squad.fleeing or "regrouped" in squad.marks
    inches = REGROUP_MOVE if slowed else min(kit.speed for kit in field.kits(squad))
    shelter = field.building(squad.inside)
    free = field.free | (0 if shelter else lattice.footprints(squad.models))
    passable = lattice.BOARD if field.all_have(squad, "Flies") else free
    starts: dict[int, Cells] = {}
    for model in squad.models:
        if {"immobilised", "stunned"}.isdisjoint(model.marks):
            size = lattice.size_of(model)
            here = lattice.around(shelter, garrisons.DOOR) & free if shelter else None
            starts[size] = starts.get(size, 0) | (lattice.anchor(model) if here is None else here)
    cells = 0
    for size, start in starts.items():
        ends = lattice.flood(start, lattice.fitting(passable, size), 2 * inches)[-1]
        ends &= lattice.fitting(free, size)
        for x in range(size):
            for y in range(size):
                cells |= ends * lattice.cell_at(x * INCH, y * INCH)
    return Reach(squad, inches, cells, longest, "" if starts else "halted")


def _hindrance(squad: Squad) -> str:
    if squad.foes:
        return "in melee"
    if "fresh" in squad.marks:
        return "just trained"
    return "pinned" if "pinned" in squad.marks else ""


def shade(board: Board, cells: Cells) -> None:
    window, pen, inch = board.window, board.pen, board.window.inch
    if cells:
        board.marks.add("reach")
    corners = {window.at(x - INCH // 2, y - INCH // 2) for x, y in lattice.centres(cells)}
    for x, y in corners:
        right, low = x + inch - 1, y + inch - 1
        pen.rectangle((x, y, right, low), (*MOVE, MOVE_OPACITY))
        for neighbour, edge in (
            ((x - inch, y), (x, y, x + 1, low)),
            ((x + inch, y), (right - 1, y, right, low)),
            ((x, y - inch), (x, y, right, y + 1)),
            ((x, y + inch), (x, low - 1, right, low)),
        ):
            if neighbour not in corners:
                pen.rectangle(edge, MOVE)


def outline_range(board: Board, field: Field, reach: Reach) -> None:
    """From where its models stand now, edge to edge as the rules measure."""
    if not reach.range:
        return
    board.marks.add("range")
    window, mask = board.window, Image.new("L", (board.image.width * 2, board.image.height * 2))
    pen = ImageDraw.Draw(mask)
    for inset, value in ((0, 255), (5, 36), (16, 0)):
        for body in bodies(field.building(reach.squad.inside) or reach.squad):
            box = window.box(body, window.length(reach.range) - inset)
            corner = window.length(reach.range + body.radius) - inset
            pen.rounded_rectangle([2 * edge for edge in box], 2 * max(0, corner), value)
    board.image.paste(RANGE, mask=mask.reduce(2))
