"""The backdrop, lettering and badges of duel pictures, each drawn once and then remembered."""

import cmath
import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from render.canvas import Colour, fitted, font
from render.duel.figures.pen import Pen
from render.duel.palette import BLACK, PAINTS, WHITE, Sprite, blank, dark, paletted, sprite
from render.lettering import legible, squeezed

WIDTH, HEIGHT = 600, 300
"""Twice what a phone shows."""
MIDDLE, GROUND = WIDTH // 2, 240

_RUINS = (
    "0,170 8,170 8,128 18,96 28,128 28,176 44,176 44,150 52,158 60,146 60,196 96,196 104,184 "
    "120,204 196,204 196,178 206,170 214,186 232,186 232,146 241,118 250,146 250,192 272,192 "
    "280,176 300,182 300,230 0,230"
)


def arena(left: str, right: str) -> Image.Image:
    """A new picture, with each half lit in one paint."""
    picture = blank((WIDTH, HEIGHT))
    picture.paste(_half(left, False), (0, 0))
    picture.paste(_half(right, True), (MIDDLE, 0))
    return picture


@cache
def _half(paint: str, is_right: bool) -> Image.Image:
    colour = PAINTS[paint]
    image = Image.new("RGB", (MIDDLE, HEIGHT), dark(colour, 8))
    draw, sun = ImageDraw.Draw(image), 165 + 160j
    for ray in range(0, 24, 2):
        tips = (sun + cmath.rect(400, math.tau * edge / 24) for edge in (ray, ray + 1))
        draw.polygon([(point.real, point.imag) for point in (sun, *tips)], dark(colour, 7))
    draw.circle((sun.real, sun.imag), 92, dark(colour, 6))
    draw.circle((sun.real, sun.imag), 74, dark(colour, 5))
    draw.polygon([int(n) for n in _RUINS.replace(",", " ").split()], dark(colour, 9))
    draw.rectangle((0, GROUND - 16, MIDDLE, HEIGHT), dark(colour, 8))
    draw.rectangle((0, GROUND - 16, MIDDLE, GROUND - 15), dark(colour, 6))
    return paletted(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if is_right else image)


@lru_cache(maxsize=512)
def words(
    text: str, size: int, room: int, anchor: str = "m", colour: Colour = WHITE, weight: str = "Bold"
) -> Sprite:
    """Outlined, and shrunk or cut to fit. `anchor` places it by its left, middle or right."""
    text, face = squeezed(legible(text), size, weight, room)
    size = int(face.size)
    edge = max(2, size // 12)
    image = Image.new("RGBA", (room + 40, 2 * size))
    x = {"l": 20, "m": image.width // 2, "r": image.width - 20}[anchor]
    ImageDraw.Draw(image).text(
        (x, size * 4 // 3),
        text,
        colour,
        face,
        f"{anchor}s",
        stroke_width=edge,
        stroke_fill=BLACK,
    )
    return sprite(image, x, size)


@lru_cache(maxsize=256)
def tag(text: str, size: int, fill: Colour, ink: Colour, anchor: str = "m") -> Sprite:
    """Words on a slanted plate."""
    face = font(size, "Black")
    text = fitted(text, face, 226)
    width, half = round(face.getlength(text)) + 28, size * 2 // 3
    pen = Pen((width + 8, 2 * half + 8), 4 + 4j)
    pen.shape(fill, f"8,0 {width},0 {width - 8},{2 * half} 0,{2 * half}")
    image = pen.finished()
    ImageDraw.Draw(image).text((4 + width / 2, 4 + half + size / 3), text, ink, face, "ms")
    return sprite(image, {"l": 0, "m": image.width // 2, "r": image.width}[anchor], 4 + half)


@lru_cache(maxsize=64)
def burst(text: str, radius: int, fill: Colour, ink: Colour = WHITE) -> Sprite:
    middle = radius + 4
    pen = Pen((2 * middle, 2 * middle), complex(middle, middle))
    tips = (cmath.rect(radius * (0.72 if n % 2 else 1), math.tau * n / 22) for n in range(22))
    pen.shape(fill, " ".join(f"{tip.real},{tip.imag}" for tip in tips))
    image = pen.finished()
    ImageDraw.Draw(image).text(
        (middle, middle + radius / 3), text, ink, font(radius, "Black"), "ms"
    )
    return sprite(image, middle, middle)
