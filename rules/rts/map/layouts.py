"""The named layouts (K5). Each gives the north-west quarter, and the rest is its mirror image."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rules import names
from rules.rts.lattice import COLUMNS, ROWS
from rules.rts.state import LayoutKey

FeatureKind = Literal["rock", "wood", "ruin"]
Spot = tuple[int, int]
"""In inches from the north-west corner."""


class Landmark(NamedTuple):
    kind: FeatureKind
    at: Spot
    extent: int
    """From its middle to its edge, in inches."""


def images(spot: Spot) -> list[Spot]:
    """The spot, then its opposite and its two reflections, less any that fall together."""
    x, y = spot
    far_x, far_y = COLUMNS - x, ROWS - y
    return list(dict.fromkeys([(x, y), (far_x, far_y), (far_x, y), (x, far_y)]))


class Layout(NamedTuple):
    name: str
    summary: str
    middle: tuple[Spot, ...] = ()
    """The mines that are nobody's own. With none, the game's seed lays out the whole board."""
    landmarks: tuple[Landmark, ...] = ()
    home_mine: Spot = (16, 6)
    copies: Callable[[Spot], list[Spot]] = images
    """Where each of those spots is repeated, so that every start has the same before it."""

    @property
    def contested(self) -> int:
        """How many mines there are in the middle."""
        return len({image for spot in self.middle for image in self.copies(spot)}) or 2


DEFAULT: LayoutKey = "open"
LAYOUTS: dict[LayoutKey, Layout] = {
    "open": Layout("Open ground", "Two mines in the middle, and fresh terrain every game"),
    "motherlode": Layout(
        "Motherlode",
        "One mine in the very middle, ringed by ruins",
        ((36, 24),),
        (
            Landmark("ruin", (27, 17), 2),
            Landmark("wood", (36, 7), 3),
            Landmark("rock", (14, 24), 3),
        ),
    ),
    "front": Layout(
        "Front line",
        "Three mines in a row down the middle, with woods before them",
        ((36, 24), (36, 9)),
        (Landmark("wood", (26, 17), 3), Landmark("rock", (15, 24), 3)),
    ),
    "crossfire": Layout(
        "Crossfire",
        "Four mines round a great rock that blocks the view",
        ((36, 11), (23, 24)),
        (
            Landmark("rock", (36, 24), 4),
            Landmark("ruin", (27, 15), 2),
            Landmark("wood", (9, 24), 3),
        ),
    ),
}


def named(name: str) -> LayoutKey:
    """By its key or its name."""
    keys = {layout.name: key for key, layout in LAYOUTS.items()} | {key: key for key in LAYOUTS}
    return keys[names.find(name, keys, str, "layout")]
