"""Animated maps: a turn's moves, fire and losses, or a whole campaign at one frame a turn."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from PIL import Image

from render.rts import strips
from render.rts.beats import Beat, beats_of_turns
from render.rts.drawing.gif import as_frame, as_gif
from render.rts.drawing.window import WHOLE
from render.rts.layers.ground import framed
from render.rts.picture import key_to, map_scene
from rules.rts.game import RtsView

T = TypeVar("T")

MOST_FRAMES = 120
MOST_TURNS = 12
_LAST_FRAME = 3000


def animate(views: Sequence[RtsView], names: Sequence[str], size_limit: int | None = None) -> bytes:
    """A whole campaign as a GIF. It drops frames to fit the limit in bytes, down to two."""
    beats = (
        Beat(view, map_scene(view, WHOLE).board, _caption(view), 350)
        for view in thinned(views, MOST_FRAMES)
    )
    return _film(beats, names, size_limit)


def animate_turns(
    views: Sequence[RtsView], names: Sequence[str], size_limit: int | None = None
) -> bytes:
    """The turn between each view and the next as a GIF: the last MOST_TURNS of them."""
    if len(views) < 2:
        raise ValueError("a turn needs the view before it and the view after it")
    return _film(beats_of_turns(views[-MOST_TURNS - 1 :], names), names, size_limit)


def thinned(things: Sequence[T], most: int) -> list[T]:
    """Evenly spaced, and always with the first and the last."""
    if len(things) <= most:
        return list(things)
    return [things[n * (len(things) - 1) // (most - 1)] for n in range(most)]


def _film(beats: Iterable[Beat], names: Sequence[str], size_limit: int | None) -> bytes:
    """One key serves every frame, so it can be added only when all are drawn."""
    frames, marks = [], set()
    for beat in beats:
        view = beat.view
        parts = strips.heading(beat.caption), framed(beat.board), strips.players(view, names)
        frames.append((as_frame(strips.stacked([*strips.scores(view), *parts])), beat.milliseconds))
        marks |= beat.board.marks | strips.marks_of(view)
    foot = as_frame(key_to(marks, view))
    for number, (frame, milliseconds) in enumerate(frames):
        frames[number] = _with_foot(frame, foot), milliseconds
    while True:
        times = [milliseconds for _, milliseconds in frames[:-1]] + [_LAST_FRAME]
        gif = as_gif([frame for frame, _ in frames], times)
        if size_limit is None or len(gif) <= size_limit or len(frames) <= 2:
            return gif
        frames = thinned(frames, max(2, len(frames) // 2))


def _with_foot(frame: Image.Image, foot: Image.Image) -> Image.Image:
    taller = frame.crop((0, 0, frame.width, frame.height + foot.height))
    taller.paste(foot, (0, frame.height))
    return taller


def _caption(view: RtsView) -> str:
    return "Placing the mines" if view.world.stage == "mines" else f"Turn {view.world.turn}"
