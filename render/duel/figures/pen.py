"""Outlined shapes, drawn large and then shrunk, since Pillow does not smooth their edges."""

import cmath
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageDraw

from render.canvas import Colour
from render.duel.palette import BLACK, Sprite, sprite

_FINENESS = 2
_OUTLINE = 2.4 * _FINENESS


def points(text: str) -> list[complex]:
    """From "x,y x,y". Right and down are positive."""
    return [complex(*map(float, pair.split(","))) for pair in text.split()]


class Pen:
    def __init__(self, size: tuple[int, int], origin: complex, scale: float = 1) -> None:
        self._image = Image.new("RGBA", (size[0] * _FINENESS, size[1] * _FINENESS))
        self._draw = ImageDraw.Draw(self._image)
        self._origin, self._unit = origin * _FINENESS, complex(scale * _FINENESS)

    @contextmanager
    def at(self, place: complex, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        """Moves the origin, and turns clockwise."""
        before = self._origin, self._unit
        self._origin += place * self._unit
        self._unit *= cmath.rect(scale, math.radians(degrees))
        yield
        self._origin, self._unit = before

    def shape(self, colour: Colour, corners: str) -> None:
        outline = points(corners)
        self._stroke([*outline, outline[0]], _OUTLINE, BLACK)
        self.patch(colour, corners)

    def patch(self, colour: Colour, corners: str) -> None:
        """A shape with no outline."""
        self._draw.polygon([self._pixel(point) for point in points(corners)], colour)

    def ball(self, colour: Colour, middle: complex, radius: float) -> None:
        self.limb(colour, [middle], 2 * radius)

    def dot(self, colour: Colour, middle: complex, radius: float) -> None:
        self._stroke([middle], radius * abs(self._unit), colour)

    def limb(self, colour: Colour, joints: Sequence[complex], width: float) -> None:
        radius = width / 2 * abs(self._unit)
        self._stroke(joints, radius + _OUTLINE, BLACK)
        self._stroke(joints, radius, colour)

    def finished(self) -> Image.Image:
        return self._image.reduce(_FINENESS)

    def sprite(self) -> Sprite:
        """Placed by the origin. Only what was drawn on is shrunk, as shrinking is the slow part."""
        box = [edge // _FINENESS * _FINENESS for edge in self._image.getbbox() or (0, 0, 0, 0)]
        drawing = self._image.crop((box[0], box[1], box[2] + _FINENESS, box[3] + _FINENESS))
        origin = (self._origin - complex(box[0], box[1])) / _FINENESS
        return sprite(drawing.reduce(_FINENESS), round(origin.real), round(origin.imag))

    def _stroke(self, joints: Sequence[complex], radius: float, colour: Colour) -> None:
        pixels = [self._pixel(joint) for joint in joints]
        self._draw.line(pixels, colour, round(2 * radius))
        for pixel in pixels:
            self._draw.circle(pixel, radius - 0.5, colour)

    def _pixel(self, point: complex) -> tuple[float, float]:
        pixel = self._origin + point * self._unit
        return pixel.real, pixel.imag
