"""What seldom changes: the soil, the grid, the terrain, the mines and the lettered border."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, PAPER, blend
from render.rts.drawing.board import Board
from render.rts.drawing.brush import WHITE, lettering, stamp
from render.rts.drawing.window import BOARD_PIXELS, Box, Window
from render.rts.layers.scenery import GROUND, feature
from rules.rts.state import World

BORDER, EDGE = 40, 8
PICTURE_WIDTH = BORDER + BOARD_PIXELS + EDGE
_VARIANTS = 3

_Feature = tuple[str, int, int, int]


def ground(window: Window, world: World) -> Board:
    features: list[_Feature] = [
        (f.kind, f.x, f.y, f.radius + f.half) for f in world.terrain if window.shows(f)
    ]
    features += [("mine", m.x, m.y, m.radius) for m in world.mines if window.shows(m)]
    image = _ground(window, tuple(features)).copy()
    board = Board(image, window, {kind for kind, *_ in features})
    board.taken += [box for _, box in _mine_names(board, world)]
    return board


def name_mines(board: Board, world: World) -> None:
    """Drawn after the lines, which would cross them out."""
    for name, box in _mine_names(board, world):
        board.image.paste(name, box[:2], name)


def _mine_names(board: Board, world: World) -> Iterator[tuple[Image.Image, Box]]:
    window = board.window
    for mine in filter(window.shows, world.mines):
        name = lettering(mine.label, 48 if window.zoomed else 30, blend(GOLD, WHITE, 0.5), 2)
        yield name, board.fit(name.size, window.at(mine.x, mine.y))


@lru_cache(maxsize=8)
def _ground(window: Window, features: tuple[_Feature, ...]) -> Image.Image:
    image = Image.new("RGB", window.size, GROUND)
    pen, step = ImageDraw.Draw(image, "RGBA"), window.square
    width, height = window.size
    # A chequer still shows the squares when shrinking has all but lost the lines.
    for column in range(window.columns):
        for row in range(window.rows):
            if (window.column + column + window.row + row) % 2:
                x, y = column * step, row * step
                pen.rectangle((x, y, x + step - 1, y + step - 1), blend(GROUND, PAPER, 0.32))
    for kind, x, y, reach in features:
        variant = (x // 100 + y // 100) % _VARIANTS
        stamp(image, feature(kind, window.length(reach), variant), window.at(x, y))
    # Dimmed, so that the armies are what catches the eye.
    pen.rectangle((0, 0, width, height), (*PAPER, 70))
    for x in range(step, width, step):
        pen.rectangle((x - 1, 0, x, height), (*WHITE, 40))
    for y in range(step, height, step):
        pen.rectangle((0, y - 1, width, y), (*WHITE, 40))
    return image


def framed(board: Board) -> Image.Image:
    window = board.window
    image = Image.new("RGB", (PICTURE_WIDTH, BORDER + board.image.height), PAPER)
    image.paste(board.image, (BORDER, BORDER))
    first = BORDER + window.square // 2
    for n in range(window.columns):
        letter = lettering(chr(ord("A") + window.column + n), 36, INK)
        stamp(image, letter, (first + n * window.square, BORDER // 2))
    for n in range(window.rows):
        number = lettering(str(window.row + n + 1), 36, INK)
        stamp(image, number, (BORDER // 2, first + n * window.square))
    return image
