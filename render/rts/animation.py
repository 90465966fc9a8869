"""A whole campaign as one animated map."""

import io
from collections.abc import Sequence
from typing import TypeVar

from PIL import Image, ImageDraw

from render.canvas import INK, PAPER, font
from render.rts import map_image
from rules.rts.game import RtsView

T = TypeVar("T")

MOST_FRAMES = 120
SIZE_LIMIT = 8 * 2**20
"""Leaves room under Discord's 10 MiB."""
_WIDTH, _CAPTION = 792, 44


def animate(views: Sequence[RtsView], names: Sequence[str], size_limit: int = SIZE_LIMIT) -> bytes:
    frames = [_frame(view, names) for view in thinned(views, MOST_FRAMES)]
    while True:
        output = io.BytesIO()
        durations = [350] * (len(frames) - 1) + [3000]
        frames[0].save(
            output, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )
        if output.tell() <= size_limit or len(frames) <= 2:
            return output.getvalue()
        frames = thinned(frames, max(2, len(frames) // 2))


def thinned(things: Sequence[T], most: int) -> list[T]:
    """Evenly spaced, and always with the first and the last."""
    if len(things) <= most:
        return list(things)
    return [things[n * (len(things) - 1) // (most - 1)] for n in range(most)]


def _frame(view: RtsView, names: Sequence[str]) -> Image.Image:
    board = map_image(view, names)
    board = board.resize((_WIDTH, board.height * _WIDTH // board.width), Image.Resampling.BILINEAR)
    frame = Image.new("RGB", (_WIDTH, board.height + _CAPTION), PAPER)
    frame.paste(board, (0, _CAPTION))
    caption = f"Turn {view.world.turn}"
    ImageDraw.Draw(frame).text((_WIDTH / 2, _CAPTION / 2), caption, INK, font(32, "Bold"), "mm")
    return frame.quantize(128, Image.Quantize.FASTOCTREE)
