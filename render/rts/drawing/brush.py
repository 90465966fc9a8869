"""Making smooth sprites. Cached ones are shared, so nothing may draw on them afterwards."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import Colour, font
from render.rts.drawing.window import Point

Spot = tuple[float, float]
Paint = Colour | tuple[int, int, int, int]

DARK: Colour = (14, 15, 18)
WHITE: Colour = (255, 255, 255)
ALARM: Colour = (214, 40, 48)
RIM = 4
"""The width of a team's white rim: just over a pixel on a phone."""


class Brush:
    """Draws large, as Pillow does not anti-alias. (0, 0) is the middle; 1 is `unit` pixels."""

    def __init__(self, unit: float, extent: float = 1.0, turn: float = 0.0) -> None:
        side = 2 * math.ceil(unit * extent)
        self._fineness = 4 if side < 200 else 2
        self._image = Image.new("RGBA", (side * self._fineness,) * 2)
        self._pen = ImageDraw.Draw(self._image)
        self._unit, self._middle = unit * self._fineness, (side * self._fineness - 1) / 2
        self._cos, self._sin = math.cos(turn) * self._unit, math.sin(turn) * self._unit

    def polygon(self, spots: Iterable[Spot], paint: Paint) -> None:
        self._pen.polygon([self._at(*spot) for spot in spots], paint)

    def rectangle(self, left: float, top: float, right: float, low: float, paint: Paint) -> None:
        self.polygon(((left, top), (right, top), (right, low), (left, low)), paint)

    def square(self, half: float, paint: Paint) -> None:
        self.rectangle(-half, -half, half, half, paint)

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self._pen.circle(self._at(x, y), radius * self._unit, paint)

    def line(self, spots: Iterable[Spot], width: float, paint: Paint) -> None:
        pixels = max(1, round(width * self._unit))
        self._pen.line([self._at(*spot) for spot in spots], paint, pixels, "curve")

    def sprite(self) -> Image.Image:
        return self._image.reduce(self._fineness)

    def _at(self, x: float, y: float) -> Spot:
        return (
            self._middle + x * self._cos - y * self._sin,
            self._middle + x * self._sin + y * self._cos,
        )


def polar(radius: float, turns: float) -> Spot:
    return radius * math.cos(turns * math.tau), radius * math.sin(turns * math.tau)


def star(points: int, outer: float, inner: float) -> list[Spot]:
    return [polar(inner if n % 2 else outer, n / points / 2 - 0.25) for n in range(2 * points)]


def stamp(image: Image.Image, sprite: Image.Image, middle: Point) -> None:
    image.paste(sprite, (middle[0] - sprite.width // 2, middle[1] - sprite.height // 2), sprite)


def overlay(base: Image.Image, sprite: Image.Image, middle: Point) -> None:
    """Like `stamp`, for a base that is itself a sprite: pasting would make holes in it."""
    base.alpha_composite(sprite, (middle[0] - sprite.width // 2, middle[1] - sprite.height // 2))


@lru_cache(maxsize=512)
def lettering(
    text: str, size: int, colour: Colour, halo: int = 0, weight: str = "Bold"
) -> Image.Image:
    """Centred on the height of its capitals, whatever letters it has."""
    face = font(size, weight)
    width, half = math.ceil(face.getlength(text)) + 2 * halo + 2, round(size * 0.66) + halo
    image = Image.new("RGBA", (width, 2 * half), (*(DARK if halo else colour), 0))
    ImageDraw.Draw(image).text(
        (halo + 1, half + round(size * 0.33)),
        text,
        colour,
        face,
        "ls",
        stroke_width=halo,
        stroke_fill=DARK,
    )
    return image
