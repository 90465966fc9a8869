"""Placing the mines, in games where the players do that (R2)."""

from rules.dice import Dice, pick
from rules.rts import game, lattice
from rules.rts.game import RtsView
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.map import layout
from rules.rts.orders import PlaceMine

_GOOD_SITES = 6


def choose_mine(view: RtsView, own_dice: Dice) -> PlaceMine:
    """One of the sites nearest home, but not so near as to wall the building in."""
    home = layout.home(view.setup, view.world.seat)

    def distance(site: PlaceMine) -> int:
        return abs(gap(Shape(site.x, site.y, layout.MINE_RADIUS), home) - 4 * INCH)

    return pick(own_dice, sorted(sites(view), key=distance)[:_GOOD_SITES])


def sites(view: RtsView) -> list[PlaceMine]:
    anchors = game.legal(view).mine_sites
    return [PlaceMine(x, y) for x, y in lattice.centres(anchors, 2 * layout.MINE_RADIUS // INCH)]
