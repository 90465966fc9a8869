"""A whole duel as a GIF: the fighters meet, each step is acted out, and one is left standing."""

from collections.abc import Sequence

from PIL import Image

from render.duel.palette import gif
from render.duel.posters import ResultPoster, VersusPoster, compose_outcome, compose_versus
from render.duel.scene import DuelScene, compose

MOST_SCENES = 40
_POSTER, _WIND_UP, _QUIET, _WOUND = 1800, 350, 800, 1400
"""Milliseconds."""


def animate(versus: VersusPoster, scenes: Sequence[DuelScene], outcome: ResultPoster) -> bytes:
    frames: list[tuple[Image.Image, int]] = [(compose_versus(versus), _POSTER)]
    for scene in scenes:
        frames.append((compose(_just_before(scene)), _WIND_UP))
        frames.append((compose(scene), _WOUND if _harm(scene) else _QUIET))
    frames.append((compose_outcome(outcome), 2 * _POSTER))
    return gif([image for image, _ in frames], [time for _, time in frames])


def highlights(scenes: Sequence[DuelScene]) -> list[DuelScene]:
    """A long duel keeps its wounds and its end, and loses the quiet steps in between."""
    last = len(scenes) - 1
    ranked = sorted(range(len(scenes)), key=lambda at: (at != last, not _harm(scenes[at]), at))
    return [scenes[at] for at in sorted(ranked[:MOST_SCENES])]


def _harm(scene: DuelScene) -> int:
    return sum(corner.lost for corner in scene.corners)


def _just_before(scene: DuelScene) -> DuelScene:
    """The choices are known, and the blows have yet to land."""
    first, second = (
        corner._replace(
            pose="charge" if corner.pose == "strike" else "guard",
            wounds=corner.wounds + corner.lost,
            lost=0,
            conditions=(),
        )
        for corner in scene.corners
    )
    return scene._replace(corners=(first, second))
