"""A campaign's pictures, drawn to be read 300 pixels wide."""

from collections.abc import Sequence

from PIL import Image

from render.canvas import as_png
from render.rts.crowding import is_crowded
from render.rts.drawing.sides import SIDE_MARKS
from render.rts.drawing.window import WHOLE, round_about
from render.rts.fights import find_fight
from render.rts.graves import find_graves
from render.rts.picture import close_up_page, map_scene, page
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
    events: Sequence[object] = (),
) -> bytes:
    """A palette PNG. With no options it is the whole board, with the main fight framed.

    `zoom` shows the twelve squares round a point, `squad` how far that squad can move and shoot,
    and `site` a building that has only been proposed. `events` run up to the view, and tell
    where the last turn's losses were.
    """
    if zoom is None and squad is None and site is None:
        return as_png(map_image(view, names, events))
    window, graves = round_about(zoom) if zoom else WHOLE, find_graves(view, events)
    return as_png(page(map_scene(view, window, squad, site, graves=graves), view, names))


def map_image(view: RtsView, names: Sequence[str], events: Sequence[object] = ()) -> Image.Image:
    """The whole board, in RGB."""
    fight, graves = find_fight(view, events), find_graves(view, events)
    return page(map_scene(view, WHOLE, fight=fight, graves=graves), view, names)


def draw_close_up(view: RtsView, events: Sequence[object] = ()) -> bytes | None:
    """The main fight as a palette PNG, or None if there is no fighting."""
    window = find_fight(view, events)
    if window is None:
        return None
    graves = find_graves(view, events)
    scene = map_scene(view, window, graves=graves, has_orders=not is_crowded(view.world))
    return as_png(close_up_page(scene, view))
