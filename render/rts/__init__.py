"""A campaign's pictures, drawn to be read 300 pixels wide."""

from collections.abc import Sequence

from PIL import Image

from render.canvas import as_png
from render.rts.drawing.sides import SIDE_MARKS
from render.rts.drawing.window import WHOLE, round_about
from render.rts.fights import find_fight
from render.rts.graves import Grave
from render.rts.picture import bare_page, map_scene, page
from rules.rts.game import RtsView
from rules.rts.geometry import Shape
from rules.rts.orders import Construct

__all__ = ["SIDE_MARKS", "draw_close_up", "draw_map", "find_fight", "map_image"]


def draw_map(
    view: RtsView,
    names: Sequence[str],
    *,
    zoom: Shape | None = None,
    squad: int | None = None,
    site: Construct | None = None,
    graves: Sequence[Grave] = (),
) -> bytes:
    """A palette PNG. With no options it is the whole board, with the main fight framed.

    `zoom` shows the twelve squares round a point, `squad` how far that squad can move and shoot,
    and `site` a building that has only been proposed.
    """
    if zoom is None and squad is None and site is None:
        return as_png(map_image(view, names, graves))
    window = round_about(zoom) if zoom else WHOLE
    return as_png(page(map_scene(view, window, squad, site, graves=graves), view, names))


def map_image(view: RtsView, names: Sequence[str], graves: Sequence[Grave] = ()) -> Image.Image:
    """The whole board, in RGB."""
    return page(map_scene(view, WHOLE, fight=find_fight(view), graves=graves), view, names)


def draw_close_up(view: RtsView, graves: Sequence[Grave] = ()) -> bytes | None:
    """The main fight as a palette PNG, or None if there is no fighting.

    It goes under the whole map, whose key serves both.
    """
    window = find_fight(view)
    return as_png(bare_page(map_scene(view, window, graves=graves))) if window else None
