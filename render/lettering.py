"""People's names, in the room that a picture has for them."""

import math

from PIL import ImageFont

from render.canvas import fitted, font

SMALLEST = 20
"""In a picture 600 pixels wide, which a phone shows at half that."""


def legible(text: str) -> str:
    """As one line; or nothing if the font lacks its script, and the card's text must give it."""
    text = fitted(text, font(SMALLEST), math.inf)
    return "" if 2 * text.count("?") > len(text) else text


def squeezed(text: str, size: int, weight: str, room: float) -> tuple[str, ImageFont.FreeTypeFont]:
    """Shrunk by up to a third to fit, and then cut."""
    smallest = max(SMALLEST, size * 2 // 3)
    while size > smallest and font(size, weight).getlength(text) > room:
        size -= 2
    return fitted(text, font(size, weight), room), font(size, weight)
