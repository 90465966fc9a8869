"""Frames into a GIF. They share one palette, so that only what changes is stored."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, SIDES, blend
from render.rts.drawing.badges import SOUND
from render.rts.drawing.brush import ALARM, DARK, WHITE

_GROUND = (43, 45, 42)
_BRIGHT = (*SIDES, GOLD, INK, ALARM, SOUND, (255, 96, 84))
_DULL = ((52, 88, 54), (80, 110, 70), (96, 102, 112), (110, 104, 96), (94, 62, 48), (70, 57, 38))


def as_frame(image: Image.Image) -> Image.Image:
    """Two thirds of the size, which is still over twice what a phone shows."""
    size = image.width * 2 // 3, image.height * 2 // 3
    small = image.resize(size, Image.Resampling.BILINEAR)
    return small.quantize(palette=_palette(), dither=Image.Dither.NONE)


def as_gif(frames: Sequence[Image.Image], milliseconds: Sequence[int]) -> bytes:
    output = io.BytesIO()
    frames[0].save(
        output, "GIF", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0
    )
    return output.getvalue()


@cache
def _palette() -> Image.Image:
    colours = [PAPER, PANEL, MUTED, _GROUND, blend(_GROUND, PAPER, 0.32)]
    colours += [blend(DARK, WHITE, n / 23) for n in range(24)]
    for colour in _BRIGHT:
        colours += [blend(colour, DARK, n / 10) for n in range(10)]
        colours += [blend(colour, _GROUND, share) for share in (0.35, 0.5, 0.65, 0.8)]
        colours += [blend(colour, WHITE, share) for share in (0.3, 0.6)]
    for colour in _DULL:
        colours += [blend(colour, DARK, n / 8) for n in range(6)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image
