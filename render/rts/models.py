"""Every model's base: solid for a fighter, hollow for a miner, and more for the big ones."""

import math
from functools import lru_cache
from typing import Literal

from PIL import Image

from render.canvas import GOLD, SIDES, blend
from render.rts.brush import ALARM, DARK, WHITE, Brush, stamp, star
from render.rts.sides import paint_shape
from render.rts.window import Window
from rules.rts.field import Field
from rules.rts.kit import Kit
from rules.rts.state import FULL_LOAD, Model

Look = Literal["fighter", "miner", "hauler", "rider", "monster", "walker", "vehicle"]
_HEADINGS = 16


def draw_models(board: Image.Image, window: Window, field: Field) -> None:
    for squad in field.world.squads:
        for model in squad.models if squad.inside is None else ():
            if not window.shows(model):
                continue
            kit = field.kit(squad, model)
            look = _look(model, kit)
            heading = _heading(model) if kit.hull else 0
            radius, (x, y) = window.length(model.radius), window.at(model.x, model.y)
            stamp(board, base(squad.seat, look, radius, heading), (x, y))
            # A one-inch base on the whole board is too small to carry a mark.
            if model.wounds < kit.profile.w and radius > 10:
                shift = radius * 2 // 3
                stamp(board, _wound(max(5, radius // 4)), (x + shift, y - shift))


def _look(model: Model, kit: Kit) -> Look:
    if kit.hull:
        return "vehicle" if kit.is_vehicle else "walker"
    if model.mining:
        return "hauler" if model.load == FULL_LOAD else "miner"
    return "monster" if "Monster" in kit.keywords else "rider" if kit.size > 1 else "fighter"


def _heading(model: Model) -> int:
    return round(math.atan2(model.facing[1], model.facing[0]) / math.tau * _HEADINGS) % _HEADINGS


@lru_cache(maxsize=256)
def base(seat: int, look: Look, radius: int, heading: int = 0) -> Image.Image:
    colour, brush = SIDES[seat], Brush(radius, 1.5)
    if look in ("vehicle", "walker"):
        paint_shape(brush, seat, 0.42, colour, rim=0.16)
        # The hull turns but the side's shape must not, or a square would pass for a diamond.
        return Image.alpha_composite(_hull(seat, look, radius, heading), brush.sprite())
    if look == "monster":
        brush.polygon(star(8, 1.4, 0.85), DARK)
        brush.polygon(star(8, 1.2, 0.7), blend(colour, WHITE, 0.35))
        paint_shape(brush, seat, 0.48, colour, rim=0.16)
        return brush.sprite()
    paint_shape(brush, seat, 0.9, colour, rim=min(0.25, 3.5 / radius))
    if look == "rider":
        brush.line(((-0.36, 0.26), (0, -0.2), (0.36, 0.26)), 0.2, DARK)
    elif look != "fighter":
        paint_shape(brush, seat, 0.52, DARK)
        if look == "hauler":
            brush.disc(0, 0, 0.26, blend(GOLD, WHITE, 0.4))
    elif radius > 10:
        paint_shape(brush, seat, 0.6, blend(colour, WHITE, 0.25))
    return brush.sprite()


def _hull(seat: int, look: Look, radius: int, heading: int) -> Image.Image:
    """Facing matters, because armour is thinner at the sides and rear."""
    brush = Brush(radius, 1.5, heading * math.tau / _HEADINGS)
    colour = SIDES[seat]
    plate = blend(colour, DARK, 0.3)
    if look == "walker":
        for y in (-0.72, 0.72):
            brush.rectangle(-0.5, y - 0.32, 1.05, y + 0.32, DARK)
            brush.rectangle(-0.4, y - 0.22, 0.95, y + 0.22, colour)
        brush.square(0.74, DARK)
        brush.square(0.64, plate)
        return brush.sprite()
    brush.rectangle(-0.96, -0.8, 0.9, 0.8, DARK)
    brush.rectangle(-0.82, -0.5, 0.76, 0.5, plate)
    for y in (-0.6, 0.6):
        brush.rectangle(-0.89, y - 0.13, 0.83, y + 0.13, colour)
    brush.rectangle(0, -0.17, 1.26, 0.17, DARK)
    brush.rectangle(0, -0.09, 1.19, 0.09, blend(colour, WHITE, 0.5))
    return brush.sprite()


@lru_cache(maxsize=8)
def _wound(radius: int) -> Image.Image:
    brush = Brush(radius, 1.3)
    brush.disc(0, 0, 1.25, WHITE)
    brush.disc(0, 0, 0.95, ALARM)
    return brush.sprite()
