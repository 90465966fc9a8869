"""The small pictures in the legend, drawn by the same code as the things that they explain."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import PAPER, SIDES, blend
from render.rts import buildings, lines
from render.rts.brush import ALARM, stamp
from render.rts.models import base
from render.rts.reach import MOVE, MOVE_OPACITY, RANGE
from render.rts.scenery import GROUND, feature
from render.rts.tags import sign

ICON = 36


@lru_cache(maxsize=96)
def icon(name: str, seat: int) -> Image.Image:
    image = Image.new("RGB", (ICON, ICON), PAPER)
    pen, half = ImageDraw.Draw(image, "RGBA"), ICON // 2
    middle, start, end = (half, half), (0, half), (ICON - 1, half)
    match name:
        case "fighter" | "miner":
            stamp(image, base(seat, name, 12), middle)
        case "engaged" | "fleeing":
            stamp(image, sign(name, 15), middle)
        case "moved":
            lines.move(pen, start, end, SIDES[seat])
        case "fired":
            lines.fire(pen, start, end)
        case "charged":
            lines.charge(pen, start, end)
        case "order":
            lines.order(pen, start, (ICON - 9, half))
        case "garrison":
            stamp(image, buildings.garrison_badge(2, 24), middle)
        case "unfinished":
            stamp(image, buildings.roof(seat, 15, True), middle)
        case "hull":
            buildings.draw_bar(pen, (0, 10, ICON - 1, 26), 2, 3, buildings.SOUND, ALARM)
        case "site":
            stamp(image, buildings.ghost(9), middle)
        case "reach":
            pen.rectangle(
                (2, 2, ICON - 3, ICON - 3), blend(GROUND, MOVE, MOVE_OPACITY / 255), MOVE, 2
            )
        case "range":
            pen.circle(middle, 15, outline=RANGE, width=4)
        case _:
            stamp(image, feature(name, 16), middle)
    return image
