"""Finding room for every squad's token: on the squad if it can be, and else on a stalk."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from render.canvas import SIDES, blend
from render.rts.drawing.board import Board
from render.rts.drawing.brush import DARK, WHITE
from render.rts.drawing.window import Box, Point, middle_of
from render.rts.layers.tokens import Token, sprite_of
from rules.rts.field import Field, bodies
from rules.rts.geometry import centre, closest

_CELL = 4
_SEARCHES = (20, 90)
"""How far to look, in cells: near by, and if that is full, as far as a stalk can be followed."""
_SIZES, _ZOOMED_SIZES = (36, 32, 29, 26, 24), (46, 40, 35, 30)
_TOKEN_AREA = 5.6
"""In squares of its letters' size, roughly."""
_MOST_COVERED = 0.19
"""Of the board, unless even the smallest tokens need more."""
_BARRED, _MODEL, _ZOOMED_MODEL, _STALK = 1e6, 0.3, 1.0, 0.6
"""The cost of covering a cell. Being one cell farther from the squad costs 1."""


class Placed(NamedTuple):
    squad: int
    token: Token
    sprite: Image.Image
    box: Box
    anchor: Point
    """The model that it stands for."""


def place(
    board: Board, field: Field, tokens: Mapping[int, Token], earlier: Sequence[Placed] = ()
) -> tuple[list[Placed], int]:
    """Takes the tokens by squad id. Also gives how many of those in view found no room.

    A squad that has not moved keeps its `earlier` place if it can, so that an animation is steady.
    """
    window, room, shown = board.window, _Room(board.window.size), []
    for box in board.taken:
        room.add(box, _BARRED)
    for squad in field.world.squads:
        shapes = list(filter(window.shows, bodies(field.building(squad.inside) or squad)))
        if shapes and squad.id in tokens:
            boxes = [window.box(shape) for shape in shapes]
            heart = closest(shapes, centre(shapes))
            shown.append((squad.id, boxes, window.at(heart.x, heart.y)))
            for box in boxes:
                room.add(box, _ZOOMED_MODEL if window.zoomed else _MODEL)
    models = {squad_id: list(map(middle_of, boxes)) for squad_id, boxes, _ in shown}
    kept = {e.squad: middle_of(e.box) for e in earlier if e.anchor in models.get(e.squad, ())}
    # Small squads first: a large one has more ground of its own to choose from.
    shown.sort(key=lambda each: (not tokens[each[0]].chosen, each[0] not in kept, len(each[1])))
    size, placed = _size(board, len(shown)), []
    for squad_id, boxes, core in shown:
        sprite = sprite_of(tokens[squad_id], size)
        # On the whole board a token stands in for its models. In a zoom they are worth seeing.
        own = [] if window.zoomed else boxes
        for box in own:
            room.add(box, -_MODEL)
        spot = room.best(sprite.size, kept.get(squad_id, core))
        for box in own:
            room.add(box, _MODEL)
        if spot:
            middle = middle_of(spot)
            anchor = min(models[squad_id], key=lambda at: math.dist(at, middle))
            room.add(spot, _BARRED)
            room.add_stalk(middle, anchor)
            placed.append(Placed(squad_id, tokens[squad_id], sprite, spot, anchor))
    return placed, len(shown) - len(placed)


def draw_stalks(board: Board, placed: Sequence[Placed]) -> None:
    pen = board.pen
    for each in placed:
        (left, top, right, low), (x, y) = each.box, each.anchor
        if not (left <= x <= right and top <= y <= low):
            stalk(pen, middle_of(each.box), each.anchor, each.token.seat)
            board.marks.add("stalk")


def stalk(pen: ImageDraw.ImageDraw, start: Point, end: Point, seat: int) -> None:
    """Paler than the models, so that it can be followed through them."""
    colour = blend(SIDES[seat], WHITE, 0.6)
    pen.line((start, end), DARK, 7)
    pen.line((start, end), colour, 3)
    pen.circle(end, 4, colour)


def draw_tokens(board: Board, placed: Sequence[Placed]) -> None:
    for each in placed:
        board.image.paste(each.sprite, each.box[:2], each.sprite)
        board.marks |= each.token.marks


def _size(board: Board, tokens: int) -> int:
    sizes = _ZOOMED_SIZES if board.window.zoomed else _SIZES
    budget = math.prod(board.window.size) * _MOST_COVERED
    return next((size for size in sizes if tokens * _TOKEN_AREA * size**2 <= budget), sizes[-1])


class _Room:
    """What it costs to cover each cell of the picture."""

    def __init__(self, size: Point) -> None:
        self._costs = np.zeros((size[1] // _CELL, size[0] // _CELL))

    def add(self, box: Box, cost: float) -> None:
        left, top = max(0, box[0] // _CELL), max(0, box[1] // _CELL)
        self._costs[top : max(0, _cells(box[3])), left : max(0, _cells(box[2]))] += cost

    def add_stalk(self, start: Point, end: Point) -> None:
        steps = int(math.dist(start, end)) // (2 * _CELL)
        for n in range(1, steps + 1):
            x, y = (a + (b - a) * n // steps for a, b in zip(start, end, strict=True))
            self.add((x - _CELL, y - _CELL, x + _CELL, y + _CELL), _STALK)

    def best(self, size: Point, near: Point) -> Box | None:
        width, height = _cells(size[0]), _cells(size[1])
        rows, columns = self._costs.shape
        x = min(columns - width, max(0, (near[0] - size[0] // 2) // _CELL))
        y = min(rows - height, max(0, (near[1] - size[1] // 2) // _CELL))
        for reach in _SEARCHES:
            left, top = max(0, x - reach), max(0, y - reach)
            patch = self._costs[top : y + reach + height, left : x + reach + width]
            # A summed-area table prices every position at once.
            sums = np.zeros((patch.shape[0] + 1, patch.shape[1] + 1))
            sums[1:, 1:] = patch.cumsum(0).cumsum(1)
            costs = sums[height:, width:] - sums[:-height, width:]
            costs += sums[:-height, :-width] - sums[height:, :-width]
            down, across = np.arange(costs.shape[0]) + top, np.arange(costs.shape[1]) + left
            costs += np.hypot(down[:, None] - y, across - x)
            row, column = divmod(int(costs.argmin()), costs.shape[1])
            if costs[row, column] < _BARRED / 2:
                corner = (left + column) * _CELL, (top + row) * _CELL
                return *corner, corner[0] + size[0], corner[1] + size[1]
        return None


def _cells(pixels: int) -> int:
    return -(-pixels // _CELL)
