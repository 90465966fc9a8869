"""What a bracket and a table share: their width, their names, and the words that mark results."""

from collections.abc import Sequence

from PIL import ImageDraw

from render.canvas import INK, MUTED, PAPER, Colour, font
from render.lettering import legible, squeezed
from rules.tournaments.model import How

WIDTH, MARGIN = 600, 8
"""Twice what a phone shows."""

LIVE = "LIVE"
UNPLAYED: dict[How, str] = {"walkover": "w/o", "awarded": "awd", "time": "time", "seed": "seed"}
"""On the winner of a pairing that was not simply played out."""
MEANINGS = {
    "w/o": "w/o: walkover",
    "awd": "awd: awarded",
    "time": "time: judged when time ran out",
    "seed": "seed: drawn, so the better seed won",
    "abs": "abs: absent",
}


def name_of(names: Sequence[str], entrant: int) -> str:
    return legible(names[entrant]) or f"Seed {entrant + 1}"


def write_name(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    name: str,
    room: float,
    size: int,
    *,
    is_bold: bool = False,
    is_faint: bool = False,
    is_struck: bool = False,
) -> None:
    """`at` is its left and middle."""
    colour: Colour = MUTED if is_faint else INK
    text, face = squeezed(name, size, "Bold" if is_bold else "Regular", room)
    pen.text(at, text, colour, face, "lm")
    if is_struck:
        pen.line((at[0], at[1] + 1, at[0] + face.getlength(text), at[1] + 1), colour, 2)


def plate(pen: ImageDraw.ImageDraw, right: float, middle: float, text: str, fill: Colour) -> float:
    """Dark words on a light ground, which stand out whatever colours one sees. Gives its left."""
    face = font(22, "Bold")
    left = right - max(26, face.getlength(text) + 10)
    pen.rounded_rectangle((left, middle - 13, right, middle + 13), 4, fill)
    pen.text(((left + right) / 2, middle), text, PAPER, face, "mm")
    return left
