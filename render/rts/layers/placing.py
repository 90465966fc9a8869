"""Finding room for every squad's token: on the squad, or else beside it and perhaps briefer."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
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
_TOUCHING, BESIDE, FARTHEST = 20, 44, 72
"""The most pixels from a squad's middle model to its token: in a crowd, with room, and if brief."""
_SIZES, _ZOOMED_SIZES = (36, 32, 29), (46, 40, 35)
_BRIEF_SIZE, _ZOOMED_BRIEF_SIZE = 26, 32
_TOKEN_AREA = 5.6
"""In squares of its letters' size, roughly."""
_MOST_COVERED = 0.13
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
    placed, missing = _try_placing(board, field, tokens, earlier)
    if missing:
        # Their neighbours' tokens turn brief, to make room.
        crowding = {
            each.squad: each.token._replace(brief=not each.token.chosen)
            for each in placed
            if any(math.dist(each.anchor, spot) <= 2 * FARTHEST for spot in missing)
        }
        placed, missing = _try_placing(board, field, {**tokens, **crowding}, earlier)
    return placed, len(missing)


def _try_placing(
    board: Board, field: Field, tokens: Mapping[int, Token], earlier: Sequence[Placed]
) -> tuple[list[Placed], list[Point]]:
    """Also gives where the squads are that found no room."""
    window, room, shown = board.window, _Room(board.window.size), []
    for box in board.taken:
        room.add(box, _BARRED)
    for squad in field.world.squads:
        shapes = list(filter(window.shows, bodies(field.building(squad.inside) or squad)))
        if shapes and squad.id in tokens:
            boxes = [window.box(shape) for shape in shapes]
            heart = closest(shapes, centre(shapes))
            shown.append((squad.id, boxes, window.box(heart)))
            for box in boxes if board.shows_models else ():
                room.add(box, _ZOOMED_MODEL if window.zoomed else _MODEL)
    models = {squad_id: list(map(middle_of, boxes)) for squad_id, boxes, _ in shown}
    kept = {e.squad: middle_of(e.box) for e in earlier if e.anchor in models.get(e.squad, ())}
    # Of equals, small squads go first: a large one has more ground of its own to choose from.
    shown.sort(key=lambda each: (_rank(tokens[each[0]]), each[0] not in kept, len(each[1])))
    size, is_tight = _size(board, [tokens[squad_id] for squad_id, _, _ in shown])
    placed, missing = [], []
    for squad_id, boxes, core in shown:
        # On the whole board a token stands in for its models. In a zoom they are worth seeing.
        own = boxes if board.shows_models and not window.zoomed else []
        for box in own:
            room.add(box, -_MODEL)
        for token, letters, reach in _tries(board, tokens[squad_id], size, is_tight):
            sprite = sprite_of(token, letters)
            if spot := room.best(sprite.size, core, reach, kept.get(squad_id, middle_of(core))):
                middle = middle_of(spot)
                anchor = min(models[squad_id], key=partial(math.dist, middle))
                room.add(spot, _BARRED)
                room.add_stalk(middle, anchor)
                placed.append(Placed(squad_id, token, sprite, spot, anchor))
                break
        else:
            missing.append(middle_of(core))
        for box in own:
            room.add(box, _MODEL)
    return placed, missing


def _rank(token: Token) -> tuple[bool, bool]:
    return not token.chosen, token.is_minor


def _tries(board: Board, token: Token, size: int, is_tight: bool) -> list[tuple[Token, int, int]]:
    """Each form of the token in turn, with the size of its letters and how far it may stray."""
    scale = 2 if board.window.zoomed else 1
    small, brief = (
        _ZOOMED_BRIEF_SIZE if board.window.zoomed else _BRIEF_SIZE,
        token._replace(brief=True),
    )
    tries = [(brief, small, _TOUCHING * scale), (brief, small, FARTHEST * scale)]
    if token.brief or (is_tight and token.is_minor):
        return tries
    reach = _TOUCHING if is_tight and board.shows_models else BESIDE
    return [(token, size, scale * reach), *tries]


def draw_stalks(board: Board, placed: Sequence[Placed]) -> None:
    # With no model to point at, a stalk must be long enough to be worth its ink.
    pen, slack = board.pen, 0 if board.shows_models else _TOUCHING
    for each in placed:
        (left, top, right, low), (x, y) = each.box, each.anchor
        if not (left - slack <= x <= right + slack and top - slack <= y <= low + slack):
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


def _size(board: Board, tokens: Sequence[Token]) -> tuple[int, bool]:
    """Of their letters; and whether miners must make do with brief tokens, to keep it large."""
    sizes: Sequence[int] = _ZOOMED_SIZES if board.window.zoomed else _SIZES
    budget = math.prod(board.window.size) * _MOST_COVERED / _TOKEN_AREA
    if not board.shows_models:
        sizes = sizes[1:]
    elif len(tokens) * sizes[0] ** 2 <= budget:
        return sizes[0], False
    full = sum(not token.is_minor for token in tokens)
    return next((size for size in sizes if full * size**2 <= budget), sizes[-1]), True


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

    def best(self, size: Point, core: Box, reach: int, near: Point) -> Box | None:
        """The cheapest place that is within `reach` pixels of the core, both across and down."""
        width, height = _cells(size[0]), _cells(size[1])
        left = max(0, _cells(core[0] - reach - size[0]))
        top = max(0, _cells(core[1] - reach - size[1]))
        right, low = (max(0, (edge + reach) // _CELL) for edge in core[2:])
        patch = self._costs[top : low + height, left : right + width]
        if patch.shape[0] < height or patch.shape[1] < width:
            return None
        # A summed-area table prices every position at once.
        sums = np.zeros((patch.shape[0] + 1, patch.shape[1] + 1))
        sums[1:, 1:] = patch.cumsum(0).cumsum(1)
        costs = sums[height:, width:] - sums[:-height, width:]
        costs += sums[:-height, :-width] - sums[height:, :-width]
        x, y = (near[0] - size[0] // 2) // _CELL, (near[1] - size[1] // 2) // _CELL
        down, across = np.arange(costs.shape[0]) + top, np.arange(costs.shape[1]) + left
        costs += np.hypot(down[:, None] - y, across - x)
        row, column = divmod(int(costs.argmin()), costs.shape[1])
        if costs[row, column] >= _BARRED / 2:
            return None
        corner = (left + column) * _CELL, (top + row) * _CELL
        return *corner, corner[0] + size[0], corner[1] + size[1]


def _cells(pixels: int) -> int:
    return -(-pixels // _CELL)
