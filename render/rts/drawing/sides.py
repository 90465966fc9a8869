"""Each side has a shape as well as a colour, so that none depends on telling colours apart."""

from functools import lru_cache

from PIL import Image

from render.canvas import INK, SIDES
from render.rts.drawing.brush import DARK, Brush, Paint, Spot, polar
from rules.rts import teams
from rules.rts.state import Setup

SIDE_MARKS: tuple[str, ...] = ("🔵", "🔶", "🟨", "🔺")

_SHAPES: tuple[tuple[Spot, ...], ...] = (
    tuple(polar(0.95, n / 32) for n in range(32)),
    ((0, -1.15), (1.15, 0), (0, 1.15), (-1.15, 0)),
    ((-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82)),
    ((0, -1.25), (1.15, 0.75), (-1.15, 0.75)),
)


def team_shown(setup: Setup, seat: int) -> int:
    """Its team's number, or 0 if each side plays alone."""
    return teams.number_of(setup, seat) if teams.has_allies(setup) else 0


def rimmed_team(setup: Setup) -> int:
    """The number of the first team with allies, or 0. Among four seats, one mark is enough."""
    line_up = enumerate(teams.line_up(setup), 1)
    return next((number for number, seats in line_up if len(seats) > 1), 0)


def is_rimmed(setup: Setup, seat: int) -> bool:
    """Whether its tokens and buildings have the white rim."""
    return teams.has_allies(setup) and teams.number_of(setup, seat) == rimmed_team(setup)


def outline(seat: int, scale: float) -> list[Spot]:
    return [(x * scale, y * scale) for x, y in _SHAPES[seat]]


def paint_shape(brush: Brush, seat: int, scale: float, paint: Paint, rim: float = 0.0) -> None:
    if rim:
        brush.polygon(outline(seat, scale + rim), DARK)
    brush.polygon(outline(seat, scale), paint)


@lru_cache(maxsize=64)
def emblem(seat: int, radius: int, ringed: bool = False) -> Image.Image:
    """On the board it is ringed, so as not to be taken for a model."""
    brush = Brush(radius, 1.8)
    if ringed:
        brush.disc(0, 0, 1.75, INK)
        brush.disc(0, 0, 1.52, DARK)
    paint_shape(brush, seat, 1, SIDES[seat], rim=0 if ringed else 0.3)
    return brush.sprite()
