"""A squad's tag. Its ends echo its side's shape, which takes less room than an emblem would."""

from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from render.canvas import SIDES, blend
from render.rts.brush import ALARM, DARK, WHITE, Brush, Spot, lettering, overlay, polar

State = Literal["", "engaged", "fleeing"]
_FINENESS = 3


@lru_cache(maxsize=512)
def tag(seat: int, text: str, size: int, state: State = "", chosen: bool = False) -> Image.Image:
    # Dark, because a tag in the side's own colour is lost among its models.
    ink = DARK if chosen else blend(SIDES[seat], WHITE, 0.3)
    words, height = lettering(text, size, ink), size + 2
    width = words.width + (12, 18, 8, 16)[seat] * size // 28
    plate = Image.new("RGBA", (width * _FINENESS, height * _FINENESS))
    pen = ImageDraw.Draw(plate)
    for inset, colour in ((0, SIDES[seat]), (size * _FINENESS // 14, WHITE if chosen else DARK)):
        pen.polygon(_plate(seat, plate.width - 1, plate.height - 1, inset), colour)
    lead = height - 4 if state else 0
    image = Image.new("RGBA", (lead + width, height))
    image.paste(plate.reduce(_FINENESS), (lead, 0))
    overlay(image, words, (lead + width // 2, height // 2))
    if state:
        overlay(image, sign(state, height // 2), (height // 2, height // 2))
    return image


def _plate(seat: int, width: int, height: int, inset: int) -> list[Spot]:
    half = height / 2 - inset
    ends: tuple[list[Spot], ...] = (
        [(half + x, y) for x, y in (polar(half, 0.25 + n / 24) for n in range(13))],
        [(half * 0.8, half), (0, 0), (half * 0.8, -half)],
        [(0, half), (0, -half)],
        [(0, half), (half * 0.8, -half)],
    )
    left = [(inset + x, height / 2 + y) for x, y in ends[seat]]
    return [*left, *((width - x, y) for x, y in reversed(left))]


@lru_cache(maxsize=16)
def sign(state: State, radius: int) -> Image.Image:
    """Crossed swords, or a white flag."""
    brush = Brush(radius)
    brush.disc(0, 0, 1, DARK if state == "engaged" else WHITE)
    brush.disc(0, 0, 0.9, ALARM if state == "engaged" else DARK)
    if state == "engaged":
        for way in (1, -1):
            brush.line(((-0.52 * way, 0.52), (0.52 * way, -0.52)), 0.2, WHITE)
            brush.line(((-0.52 * way, 0.1), (-0.1 * way, 0.52)), 0.13, WHITE)
    else:
        brush.line(((-0.35, -0.58), (-0.35, 0.62)), 0.16, WHITE)
        brush.polygon(((-0.35, -0.58), (0.58, -0.48), (0.58, 0.18), (-0.35, 0.08)), WHITE)
    return brush.sprite()
