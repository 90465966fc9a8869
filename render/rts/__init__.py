"""The campaign map, drawn to be read 400 pixels wide."""

from collections.abc import Sequence

from PIL import Image

from render.canvas import as_png
from render.rts.picture import compose
from render.rts.sides import SIDE_MARKS
from rules.rts.game import RtsView
from rules.rts.geometry import Shape
from rules.rts.orders import Construct

__all__ = ["SIDE_MARKS", "draw_map", "map_image"]


def draw_map(
    view: RtsView,
    names: Sequence[str],
    *,
    zoom: Shape | None = None,
    squad: int | None = None,
    site: Construct | None = None,
) -> bytes:
    """A palette PNG.

    `zoom` shows the nine squares round a point, `squad` how far that squad can move and shoot,
    and `site` a building that has only been proposed.
    """
    return as_png(compose(view, names, zoom, squad, site))


def map_image(view: RtsView, names: Sequence[str]) -> Image.Image:
    """The whole board, in RGB. Its size depends only on the number of players."""
    return compose(view, names, None, None, None)
