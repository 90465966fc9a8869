"""The map of a skirmish between three players who each play alone (K5).

In corners, two of them would be neighbours and the third left in peace. Here every spot is given
for the southern player, and turned by thirds about the centre for the other two.
"""

from rules.rts import editions, teams
from rules.rts.geometry import INCH, Shape
from rules.rts.map.layouts import Landmark, Layout, Spot
from rules.rts.state import Setup

CENTRE: Spot = (36, 20)
"""North of the board's own, so that the largest triangle fits."""
AGE_BUILDING: Spot = (26, 36)
POSTS: tuple[Spot, ...] = ((29, 33), (30, 37), (37, 37), (33, 34))
"""Where a starting army's squads form up, in order. Left to find room, two armies lean towards
the same mine, and the third wins while they fight."""
_HOME, _FIRST_HOME = (32, 43), (31, 44)
"""Like the contested mine, it is a spot whose turned copies fall almost on whole inches."""
_NUDGED = {(44, 28): (43, 29), (25, 23): (24, 23), (39, 9): (40, 9)}
"""The contested mines. Paths and buildings are square, so exact thirds are not equally good."""
_TURNS = ((-500, 866), (-500, -866), (1000, 0))
"""Each seat's cosine and sine, in thousandths: north-west, north-east and south."""


def is_used(setup: Setup) -> bool:
    return setup.skirmish and len(setup.armies) == len(_TURNS) and not teams.has_allies(setup)


def layout(setup: Setup) -> Layout:
    return _LAYOUT if editions.triangle_is_even(setup) else _FIRST_LAYOUT


def home(setup: Setup, seat: int) -> Spot:
    return thirds(_HOME if editions.triangle_is_even(setup) else _FIRST_HOME)[seat]


def thirds(spot: Spot) -> list[Spot]:
    """The spot for each seat, to the nearest inch, less any that fall together."""
    x, y = spot[0] - CENTRE[0], spot[1] - CENTRE[1]
    turned = (((x * cos - y * sin) / 1000, (x * sin + y * cos) / 1000) for cos, sin in _TURNS)
    spots = ((CENTRE[0] + round(across), CENTRE[1] + round(down)) for across, down in turned)
    return list(dict.fromkeys(spots))


def point(spot: Spot) -> Shape:
    return Shape(spot[0] * INCH, spot[1] * INCH)


_ROCK = Landmark("rock", CENTRE, 2)
_LAYOUT = Layout(
    "Triangle",
    "Three starts, equally far apart, with a mine between each two",
    ((39, 9),),
    (Landmark("wood", (36, 28), 2), _ROCK),
    home_mine=(42, 43),
    copies=lambda spot: [_NUDGED.get(copy, copy) for copy in thirds(spot)],
)
_FIRST_LAYOUT = _LAYOUT._replace(
    middle=((38, 8),),
    landmarks=(Landmark("wood", (34, 29), 2), _ROCK),
    home_mine=(41, 44),
    copies=thirds,
)
