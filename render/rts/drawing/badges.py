"""Small things that go on tokens and buildings alike."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import MUTED, SIDES, Colour
from render.rts.drawing.brush import ALARM, DARK, WHITE, Brush, lettering, overlay
from render.rts.drawing.icons import icon
from render.rts.drawing.window import Box

SOUND: Colour = (170, 245, 180)
STANCES = ("guarding", "distant", "retreating", "cautious")
"""The orders that let a squad look after itself. Only its own side's view has them."""
_NARROWEST_CELL = 8


def draw_bar(pen: ImageDraw.ImageDraw, box: Box, left_over: int, whole: int) -> None:
    """Wounds or hull points, in cells if they are few enough to count. Pale is what is left."""
    left, top, right, low = box
    pen.rectangle(box, DARK)
    step = (right - left - 2) / whole
    if step >= _NARROWEST_CELL:
        for n in range(whole):
            cell = left + 2 + round(n * step), top + 2, left + round((n + 1) * step) - 1, low - 2
            pen.rectangle(cell, SOUND if n < left_over else ALARM)
        return
    pen.rectangle((left + 2, top + 2, right - 2, low - 2), SOUND)
    if left_over < whole:
        # Wide enough to see, however slight the loss.
        edge = min(right - 7, left + 2 + round(left_over * step))
        pen.rectangle((edge, top + 2, right - 2, low - 2), ALARM)


@lru_cache(maxsize=32)
def sign(state: str, radius: int) -> Image.Image:
    """In melee, fleeing, inside a building, or under one of the `STANCES`."""
    brush = Brush(radius)
    brush.disc(0, 0, 1, DARK)
    brush.disc(0, 0, 0.9, ALARM if state == "melee" else SOUND if state in STANCES else WHITE)
    image = brush.sprite()
    ink = WHITE if state == "melee" else DARK
    overlay(image, icon(state, round(radius * 1.2), ink), (radius, radius))
    return image


@lru_cache(maxsize=32)
def team_badge(number: int, radius: int, rimmed: bool) -> Image.Image:
    """White for the team whose tokens have the white rim."""
    paper, ink = (WHITE, DARK) if rimmed else (DARK, MUTED)
    brush = Brush(radius)
    brush.disc(0, 0, 1, ink)
    brush.disc(0, 0, 0.84, paper)
    image = brush.sprite()
    overlay(image, lettering(str(number), round(radius * 1.7), ink), (radius, radius))
    return image


@lru_cache(maxsize=64)
def headstone(seat: int, label: str, size: int) -> Image.Image:
    """A skull and the label of what was destroyed, in its side's colour."""
    words, height = lettering(label, size, SIDES[seat]), size + 10
    image = Image.new("RGBA", (size + words.width + 14, height))
    box = 0, 0, image.width - 1, height - 1
    ImageDraw.Draw(image).rounded_rectangle(box, 8, DARK, ALARM, 3)
    overlay(image, icon("slain", size - 4, WHITE), (size // 2 + 6, height // 2))
    image.alpha_composite(words, (size + 6, (height - words.height) // 2))
    return image


@lru_cache(maxsize=128)
def toll(kind: str, figure: str, size: int) -> Image.Image:
    """A number of models slain, or of wounds lost."""
    words, height = lettering(figure, size, WHITE), size + 8
    image = Image.new("RGBA", (size + words.width + 12, height))
    box = 0, 0, image.width - 1, height - 1
    ImageDraw.Draw(image).rounded_rectangle(box, 8, ALARM, WHITE, 2)
    overlay(image, icon(kind, size - 6, WHITE), (size // 2 + 4, height // 2))
    image.alpha_composite(words, (size + 5, (height - words.height) // 2))
    return image
