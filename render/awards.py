"""The picture that ends a season."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, as_png, blend
from render.lettering import legible, squeezed
from render.rts.drawing.brush import stamp
from render.rts.drawing.icons import icon

WIDTH = 600
"""Twice what a phone shows."""
_HEADER, _HEIGHT, _GAP = 112, 100, 8
_MOST_WIDE = 3
_UNPRINTABLE = "(named below)"


class Plaque(NamedTuple):
    icon: str
    title: str
    holders: Sequence[str]
    feat: str
    is_major: bool


def draw_awards(season: str, subtitle: str, plaques: Sequence[Plaque]) -> bytes:
    """The major plaques come first, and a few have a row each. The rest go two to a row."""
    majors = sum(plaque.is_major for plaque in plaques)
    alone = majors if majors <= _MOST_WIDE else len(plaques) % 2
    wide, rest = plaques[:alone], plaques[alone:]
    rows = [*([each] for each in wide), *(rest[at : at + 2] for at in range(0, len(rest), 2))]
    image = Image.new("RGB", (WIDTH, _HEADER + _GAP + len(rows) * (_HEIGHT + _GAP)), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, _HEADER), GOLD)
    text, face = squeezed(legible(season) or "Season awards", 52, "BlackIt", WIDTH - 40)
    pen.text((WIDTH // 2, 40), text, PAPER, face, "mm")
    text, face = squeezed(subtitle, 24, "Semibold", WIDTH - 40)
    pen.text((WIDTH // 2, 88), text, PAPER, face, "mm")
    for number, row in enumerate(rows):
        step, top = (WIDTH - _GAP) // len(row), _HEADER + _GAP + number * (_HEIGHT + _GAP)
        for column, plaque in enumerate(row):
            _draw_plaque(image, plaque, _GAP + column * step, top, step - _GAP)
    return as_png(image)


def _draw_plaque(image: Image.Image, plaque: Plaque, left: int, top: int, width: int) -> None:
    pen, is_wide = ImageDraw.Draw(image), width > WIDTH // 2
    fill, edge = (blend(PANEL, GOLD, 0.14), GOLD) if plaque.is_major else (PANEL, None)
    pen.rounded_rectangle((left, top, left + width, top + _HEIGHT), 8, fill, edge, 2)
    size = 68 if is_wide else 40
    stamp(image, icon(plaque.icon, size, GOLD), (left + 10 + size // 2, top + _HEIGHT // 2))
    start, room = left + size + 20, width - size - 26
    lines = (
        (plaque.title, 22, "Semibold", GOLD, 18),
        (_holders(plaque.holders), 36 if is_wide else 30, "Bold", INK, 49),
        (plaque.feat, 22, "Regular", MUTED, 81),
    )
    for words, height, weight, colour, down in lines:
        text, face = squeezed(words, height, weight, room)
        pen.text((start, top + down), text, colour, face, "lm")


def _holders(names: Sequence[str]) -> str:
    if len(names) > 2:
        return f"Shared by {len(names)}"
    return " & ".join(legible(name) or _UNPRINTABLE for name in names)
