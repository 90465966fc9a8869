"""Putting the layers of the map together."""

from collections.abc import Sequence

from PIL import Image

from render.canvas import GOLD, blend
from render.rts import buildings, labels, lines, reach
from render.rts.brush import WHITE, stamp
from render.rts.ground import BORDER, framed, ground
from render.rts.legend import Entry, legend, reach_notes
from render.rts.models import draw_models
from render.rts.window import WHOLE, Box, Window, round_about
from rules.rts.economy.construction import PREFIXES
from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.geometry import INCH, Shape, square_of
from rules.rts.orders import Construct


def compose(
    view: RtsView,
    names: Sequence[str],
    zoom: Shape | None,
    squad: int | None,
    site: Construct | None,
) -> Image.Image:
    field, window = view.field(), round_about(zoom) if zoom else WHOLE
    board = ground(window, view.world)
    notes: list[Entry] = []
    # A squad that has died since it was asked about gets the plain map.
    if chosen := field.squad(squad):
        found = reach.reach_of(field, chosen)
        reach.shade(board, window, found.cells)
        reach.outline_range(board, window, field, found)
        notes += reach_notes(found)

    lines.draw_under_models(board, window, field, view.viewer)
    buildings.draw_buildings(board, window, field)
    draw_models(board, window, field)
    lines.draw_over_models(board, window, field)

    taken = buildings.label_buildings(board, window, field)
    size, colour = 60 if window.zoomed else 32, blend(GOLD, WHITE, 0.5)
    for mine in filter(window.shows, view.world.mines):
        taken.append(buildings.name_on(board, window, mine, mine.label, size, colour))
    if site:
        taken += _draw_site(board, window, field, site)
        name = field.codex.building(site.kind).name
        notes.append(("site", f"Proposed: {name} in {square_of(Shape(site.x, site.y))}"))
    placed, left_out = labels.place(window, field, taken, squad)
    labels.draw_labels(board, window, placed, left_out)

    strips = legend(view, names, notes, len(left_out), window.zoomed)
    image, y = framed(board, window, sum(strip.height for strip in strips)), BORDER + board.height
    for strip in strips:
        image.paste(strip, (0, y))
        y += strip.height
    return image


def _draw_site(board: Image.Image, window: Window, field: Field, site: Construct) -> list[Box]:
    shape = Shape(site.x, site.y, half=field.codex.building(site.kind).size * INCH // 2)
    if not window.shows(shape):
        return []
    half = window.length(shape.half)
    stamp(board, buildings.ghost(half), window.at(site.x, site.y))
    buildings.name_on(board, window, shape, f"{PREFIXES[site.kind]}?", 60 if window.zoomed else 28)
    return [window.box(shape, min(half, 42) * 3 // 4)]
