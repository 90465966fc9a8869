"""Finding room for the squads' tags: big squads first, and fewer words as room runs out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.canvas import SIDES
from render.rts.brush import DARK, stamp
from render.rts.tags import State, sign, tag
from render.rts.window import BOARD_PIXELS, Box, Point, Window
from rules.rts.field import Field, bodies
from rules.rts.geometry import centre, closest
from rules.rts.state import Squad

_CELL = 7
_STRIDE = BOARD_PIXELS // _CELL + 1
_GAPS = (1, 16, 36, 60)
_FEW = 3
_MOST_COVERED = 0.16
"""Of the board. Beyond that the tags hide more than they tell."""


class Placed(NamedTuple):
    squad: Squad
    sprite: Image.Image
    box: Box
    anchor: Point
    """The model that it points to."""


def place(
    window: Window, field: Field, taken: Iterable[Box], chosen: int | None = None
) -> tuple[list[Placed], list[Squad]]:
    """The tags, and the squads in view for which there was no room."""
    room = _Room(window.size, taken)
    shown = []
    for squad in field.world.squads:
        if squad.inside is None or squad.id == chosen:
            shapes = list(filter(window.shows, bodies(field.building(squad.inside) or squad)))
            if shapes:
                boxes = [window.box(shape) for shape in shapes]
                core = window.box(closest(shapes, centre(shapes)))
                shown.append((squad, boxes, core))
                room.add_models(boxes)
    # By ground covered, so that one tank counts for as much as a squad.
    shown.sort(key=lambda each: (each[0].id != chosen, -sum(m.radius**2 for m in each[0].models)))
    size = 46 if window.zoomed else 28 if len(shown) <= 30 else 25
    placed, left_out = [], []
    for squad, boxes, core in shown:
        is_chosen = squad.id == chosen
        for text in (f"{squad.label}×{len(squad.models)}", squad.label):
            sprite = tag(squad.seat, text, size, _state(squad), is_chosen)
            if box := room.claim(sprite.size, boxes, core, is_chosen):
                placed.append(Placed(squad, sprite, box, _nearest(boxes, _middle(box))))
                break
        else:
            left_out.append(squad)
    return placed, left_out


def draw_labels(
    board: Image.Image, window: Window, placed: list[Placed], left_out: list[Squad]
) -> None:
    pen = ImageDraw.Draw(board)
    for squad in left_out:
        if state := _state(squad):
            first = next(filter(window.shows, squad.models))
            stamp(board, sign(state, 9), window.at(first.x, first.y))
    for squad, _, box, (x, y) in placed:
        start = _middle(box)
        # The stalk stops short, or it would fill in a miner's hollow base.
        length = max(1.0, ((x - start[0]) ** 2 + (y - start[1]) ** 2) ** 0.5)
        share = 1 - window.length(squad.models[0].radius) * 0.8 / length
        end = start[0] + (x - start[0]) * share, start[1] + (y - start[1]) * share
        pen.line((start, end), DARK, 6)
        pen.line((start, end), SIDES[squad.seat], 3)
    for _, sprite, box, _ in placed:
        board.paste(sprite, box[:2], sprite)


def _state(squad: Squad) -> State:
    return "fleeing" if squad.fleeing else "engaged" if squad.foes else ""


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def _nearest(boxes: list[Box], to: Point) -> Point:
    return min(map(_middle, boxes), key=lambda at: (at[0] - to[0]) ** 2 + (at[1] - to[1]) ** 2)


class _Room:
    """What is covered, as the bits of an integer, so that trying a spot is one `and`."""

    def __init__(self, size: Point, taken: Iterable[Box]) -> None:
        self.width, self.height = size
        self.budget = self.width * self.height * _MOST_COVERED
        self.words = self.models = self.tags = 0
        for box in taken:
            self.words |= self._cells(box)

    def add_models(self, boxes: list[Box]) -> None:
        for box in boxes:
            self.models |= self._cells(box)
            # One tag could hide the whole of so small a squad.
            if len(boxes) <= _FEW:
                x, y = _middle(box)
                self.words |= self._cells((x - 1, y - 1, x + 1, y + 1))

    def claim(self, size: Point, boxes: list[Box], core: Box, insist: bool) -> Box | None:
        """The nearest spot that covers no words and few models."""
        area = size[0] * size[1]
        if area > self.budget:
            return None
        best, least = None, float("inf") if insist else area / _CELL**2 * 0.5
        for cost, box in self._spots(size, boxes, core):
            if cost >= least:
                break
            cells = self._cells(box)
            if cells & self.words:
                cost += 10**6
            else:
                cost += (cells & self.models).bit_count() * 1.5
            # A stalk that passed under another tag would seem to belong to that one.
            if cost < least and self._stalk(box, boxes) & self.tags:
                cost += 10**5
            if cost < least:
                best, least = box, cost
        if best:
            self.tags |= self._cells(best)
            self.words |= self._cells(best) | self._stalk(best, boxes)
            self.budget -= area
        return best

    def _spots(self, size: Point, boxes: list[Box], core: Box) -> Iterator[tuple[float, Box]]:
        """Cheapest first."""
        width, height = size
        lefts, tops, rights, lows = zip(*boxes, strict=True)
        whole = min(lefts), min(tops), max(rights), max(lows)
        # The bounds of a strung-out squad have corners that are nowhere near any of its models.
        strung_out = max(whole[2] - whole[0], whole[3] - whole[1]) > 10 * (core[2] - core[0])
        left, top, right, low = core if strung_out else whole
        x, y = (left + right - width) // 2, (top + low - height) // 2
        for gap in _GAPS:
            above, below = top - gap - height, low + gap
            before, after = left - gap - width, right + gap
            beside = (x, above), (x, below), (after, y), (before, y)
            askew = [(x + way * width // 2, row) for row in (above, below) for way in (1, -1)]
            askew += [(at, y + way * height) for at in (after, before) for way in (-1, 1)]
            for cost, spots in ((gap / 3, beside), (gap / 3 + 4, askew)):
                for across, down in spots:
                    across = min(self.width - width, max(0, across))
                    down = min(self.height - height, max(0, down))
                    yield cost, (across, down, across + width, down + height)

    def _stalk(self, box: Box, boxes: list[Box]) -> int:
        x, y = _middle(box)
        to_x, to_y = _nearest(boxes, (x, y))
        steps, cells = max(abs(to_x - x), abs(to_y - y)) // _CELL, 0
        for n in range(1, steps):
            across, down = x + (to_x - x) * n // steps, y + (to_y - y) * n // steps
            cells |= self._cells((across, down, across + 1, down + 1))
        return cells

    def _cells(self, box: Box) -> int:
        left, top = max(0, box[0]) // _CELL, max(0, box[1]) // _CELL
        right, low = min(self.width, box[2]) - 1, min(self.height, box[3]) - 1
        return _block(right // _CELL - left + 1, low // _CELL - top + 1) << top * _STRIDE + left


@lru_cache(maxsize=512)
def _block(columns: int, rows: int) -> int:
    return sum(((1 << max(0, columns)) - 1) << row * _STRIDE for row in range(rows))
