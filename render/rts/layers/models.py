"""Every model's base, in its side's shape. A zoom has room to say more about each."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from render.canvas import GOLD, SIDES, blend
from render.rts.drawing.board import Board
from render.rts.drawing.brush import ALARM, DARK, WHITE, Brush, stamp
from render.rts.drawing.sides import paint_shape
from render.rts.drawing.window import Window
from rules.rts.field import Field
from rules.rts.kit import Kit
from rules.rts.state import FULL_LOAD, Model, Squad

_HEADINGS = 16


def draw_models(board: Board, field: Field, only: Sequence[Squad] | None = None) -> None:
    window = board.window
    for squad in field.world.squads if only is None else only:
        for model in filter(window.shows, squad.models if squad.inside is None else ()):
            look = _look(model, field.kit(squad, model)) if window.zoomed else "model"
            heading = _heading(model) if look == "facing" else 0
            sprite = base(squad.seat, look, window.length(model.radius), heading)
            stamp(board.image, sprite, window.at(model.x, model.y))
            board.marks.add(look)


def looks_in(window: Window, field: Field) -> set[str]:
    """The marks that `draw_models` would make in that zoom."""
    outside = (squad for squad in field.world.squads if squad.inside is None)
    return {_look(m, field.kit(s, m)) for s in outside for m in s.models if window.shows(m)}


def _look(model: Model, kit: Kit) -> str:
    if kit.hull:
        return "facing"
    if model.wounds < kit.profile.w:
        return "wounded"
    return "hauling" if model.load == FULL_LOAD else "model"


def _heading(model: Model) -> int:
    return round(math.atan2(model.facing[1], model.facing[0]) / math.tau * _HEADINGS) % _HEADINGS


@lru_cache(maxsize=256)
def base(seat: int, look: str, radius: int, heading: int = 0) -> Image.Image:
    colour, brush = blend(SIDES[seat], DARK, 0.15), Brush(radius, 1.5)
    if look == "facing":
        paint_shape(brush, seat, 0.42, colour, rim=0.16)
        # The hull turns but the side's shape must not, or a square would pass for a diamond.
        return Image.alpha_composite(_hull(seat, radius, heading), brush.sprite())
    paint_shape(brush, seat, 0.85, colour, rim=min(0.25, 3.5 / radius))
    if look == "wounded":
        brush.disc(0, 0, 0.58, WHITE)
        brush.disc(0, 0, 0.44, ALARM)
    elif look == "hauling":
        brush.disc(0, 0, 0.55, DARK)
        brush.disc(0, 0, 0.3, blend(GOLD, WHITE, 0.4))
    return brush.sprite()


def _hull(seat: int, radius: int, heading: int) -> Image.Image:
    """Facing matters, because armour is thinner at the sides and rear."""
    brush = Brush(radius, 1.5, heading * math.tau / _HEADINGS)
    outline = ((-0.9, -0.72), (0.4, -0.72), (1.15, 0), (0.4, 0.72), (-0.9, 0.72))
    brush.polygon([(x * 1.1, y * 1.12) for x, y in outline], DARK)
    brush.polygon(outline, blend(SIDES[seat], DARK, 0.4))
    brush.line(((0.36, -0.62), (1.0, 0), (0.36, 0.62)), 0.2, WHITE)
    return brush.sprite()
