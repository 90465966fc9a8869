"""The map of a skirmish between three players who each play alone (K5).

In corners, two of them would be neighbours and the third left in peace. Here every spot is given
for the southern player, and turned by thirds about the centre for the other two.
"""

from rules.rts import teams
from rules.rts.geometry import INCH, Shape
from rules.rts.map.layouts import Landmark, Layout, Spot
from rules.rts.state import Setup

CENTRE: Spot = (36, 20)
"""North of the board's own, so that the largest triangle fits."""
HOME: Spot = (31, 44)
AGE_BUILDING: Spot = (26, 36)
_TURNS = ((-500, 866), (-500, -866), (1000, 0))
"""Each seat's cosine and sine, in thousandths: north-west, north-east and south."""


def is_used(setup: Setup) -> bool:
    return setup.skirmish and len(setup.armies) == len(_TURNS) and not teams.has_allies(setup)


def thirds(spot: Spot) -> list[Spot]:
    """The spot for each seat, to the nearest inch, less any that fall together."""
    x, y = spot[0] - CENTRE[0], spot[1] - CENTRE[1]
    turned = (((x * cos - y * sin) / 1000, (x * sin + y * cos) / 1000) for cos, sin in _TURNS)
    spots = ((CENTRE[0] + round(across), CENTRE[1] + round(down)) for across, down in turned)
    return list(dict.fromkeys(spots))


def point(spot: Spot) -> Shape:
    return Shape(spot[0] * INCH, spot[1] * INCH)


LAYOUT = Layout(
    "Triangle",
    "Three starts, equally far apart, with a mine between each two",
    ((38, 8),),
    (Landmark("wood", (34, 29), 2), Landmark("rock", CENTRE, 2)),
    home_mine=(41, 44),
    copies=thirds,
)
