"""What seldom changes: the soil, the grid, the terrain, the mines and the lettered border."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import INK, PAPER, blend
from render.rts.brush import WHITE, lettering, stamp
from render.rts.scenery import GROUND, feature
from render.rts.window import BOARD_PIXELS, Window
from rules.rts.state import World

BORDER, EDGE = 40, 8
PICTURE_WIDTH = BORDER + BOARD_PIXELS + EDGE
_VARIANTS = 3

_Feature = tuple[str, int, int, int]


def ground(window: Window, world: World) -> Image.Image:
    """The caller's own copy."""
    features = [(f.kind, f.x, f.y, f.radius + f.half) for f in world.terrain if window.shows(f)]
    mines = [("mine", m.x, m.y, m.radius) for m in world.mines if window.shows(m)]
    return _ground(window, (*features, *mines)).copy()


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
    if window.zoomed:
        for x in range(0, width, window.inch):
            for y in range(0, height, window.inch):
                pen.rectangle((x - 1, y - 1, x + 1, y + 1), (*WHITE, 46))
    for kind, x, y, reach in features:
        variant = (x // 100 + y // 100) % _VARIANTS
        stamp(image, feature(kind, window.length(reach), variant), window.at(x, y))
    for x in range(step, width, step):
        pen.rectangle((x - 1, 0, x, height), (*WHITE, 40))
    for y in range(step, height, step):
        pen.rectangle((0, y - 1, width, y), (*WHITE, 40))
    return image


def framed(board: Image.Image, window: Window, room_below: int) -> Image.Image:
    image = Image.new("RGB", (PICTURE_WIDTH, BORDER + board.height + room_below), PAPER)
    image.paste(board, (BORDER, BORDER))
    first = BORDER + window.square // 2
    for n in range(window.columns):
        letter = lettering(chr(ord("A") + window.column + n), 36, INK)
        stamp(image, letter, (first + n * window.square, BORDER // 2))
    for n in range(window.rows):
        number = lettering(str(window.row + n + 1), 36, INK)
        stamp(image, number, (BORDER // 2, first + n * window.square))
    return image
