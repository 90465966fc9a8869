"""The one palette of all duel pictures. Parts are reduced to it once, and then only pasted."""

import io
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from render.canvas import Colour, blend

BLACK: Colour = (12, 12, 18)
WHITE: Colour = (252, 250, 244)

PAINTS: dict[str, Colour] = {
    "blue": (56, 116, 232),
    "ice": (136, 190, 226),
    "teal": (30, 186, 176),
    "green": (96, 176, 60),
    "olive": (140, 146, 76),
    "gold": (250, 196, 60),
    "orange": (244, 128, 36),
    "red": (216, 44, 48),
    "pink": (236, 100, 170),
    "violet": (146, 84, 224),
    "bone": (232, 218, 180),
    "steel": (176, 186, 200),
    "slate": (84, 92, 116),
    "leather": (140, 92, 56),
    "skin": (232, 170, 128),
    "lime": (170, 255, 90),
    "cyan": (110, 240, 255),
}
GOLD, RED, STEEL, SLATE = (PAINTS[name] for name in ("gold", "red", "steel", "slate"))
BONE, LEATHER, SKIN = (PAINTS[name] for name in ("bone", "leather", "skin"))
_SHADES = 10


def dark(colour: Colour, steps: int = 3) -> Colour:
    """Tenths of the way to black, each of which is in the palette."""
    return blend(colour, BLACK, steps / _SHADES)


def light(colour: Colour, steps: int = 1) -> Colour:
    return blend(colour, WHITE, steps / 3)


class Sprite(NamedTuple):
    """Cached and shared, so nothing may draw on it."""

    image: Image.Image
    mask: Image.Image
    left: int
    top: int
    """Where its corner is, from the point that it is placed by."""

    def put(self, picture: Image.Image, x: int, y: int) -> None:
        picture.paste(self.image, (x + self.left, y + self.top), self.mask)

    def mirrored(self) -> "Sprite":
        flip = Image.Transpose.FLIP_LEFT_RIGHT
        left = -self.left - self.image.width
        return Sprite(self.image.transpose(flip), self.mask.transpose(flip), left, self.top)


def sprite(drawing: Image.Image, x: int, y: int) -> Sprite:
    """Its edge is hard, so the drawing should be outlined in black. (x, y) is what places it."""
    box = drawing.getbbox() or (0, 0, 1, 1)
    drawing = drawing.crop(box)
    flat = Image.new("RGB", drawing.size, BLACK)
    flat.paste(drawing, mask=drawing)
    mask = drawing.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return Sprite(paletted(flat), mask, box[0] - x, box[1] - y)


def paletted(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def index(colour: Colour) -> int:
    """The number that paints this colour on a paletted picture."""
    return paletted(Image.new("RGB", (1, 1), colour)).tobytes()[0]


def blank(size: tuple[int, int]) -> Image.Image:
    return _palette().resize(size)


def png(picture: Image.Image) -> bytes:
    output = io.BytesIO()
    picture.save(output, "PNG", compress_level=2)
    return output.getvalue()


def gif(frames: Sequence[Image.Image], milliseconds: Sequence[int]) -> bytes:
    output = io.BytesIO()
    first, *rest = frames
    first.save(
        output,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=milliseconds,
        loop=0,
        optimize=False,
    )
    return output.getvalue()


@cache
def _palette() -> Image.Image:
    colours = [blend(BLACK, WHITE, step / 15) for step in range(16)]
    for paint in PAINTS.values():
        colours += [dark(paint, steps) for steps in range(_SHADES)]
        colours += [light(paint, 1), light(paint, 2)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image
