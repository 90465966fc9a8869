"""A layout as the lobby shows it: the terrain, the mines and each seat's start."""

from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached

from render.canvas import as_png
from render.rts import key, strips
from render.rts.drawing.sides import emblem
from render.rts.drawing.window import WHOLE
from render.rts.layers.contested import draw_zone
from render.rts.layers.ground import framed, ground, name_mines
from rules.rts.field import Field
from rules.rts.map import layout
from rules.rts.skirmish import scoring
from rules.rts.state import Setup, World


def _looks(setup: Setup) -> Hashable:
    """All of a set-up that its preview depends on."""
    reach = setup.codex.skirmish_rules.hold_range if setup.skirmish else 0
    return (
        layout.in_use(setup),
        setup.seed,
        setup.players_place_mines,
        len(setup.armies),
        setup.teams,
        reach,
    )


@cached(LRUCache(32), key=_looks, lock=Lock())
def draw_preview(setup: Setup) -> bytes:
    """A palette PNG."""
    mines = layout.mines_of(setup)
    field = Field(setup, World([], [], 0, layout.terrain(setup, mines)))
    layout.lay_mines(field, mines)
    board = ground(WHOLE, field.world)
    for mine in scoring.contested(field.world):
        draw_zone(board, mine, scoring.reach(field))
    name_mines(board, field.world)
    for seat in range(len(setup.armies)):
        home = layout.home(setup, seat)
        board.pin(emblem(seat, 26, ringed=True), WHOLE.at(home.x, home.y))
    listed = key.entries(board.marks, setup.codex, {})
    return as_png(strips.stacked([framed(board), key.draw_key(tuple(listed), 0)]))
