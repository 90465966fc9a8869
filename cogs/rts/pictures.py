"""A campaign's maps with their alt text. Drawing one is too slow for the event loop."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogs.ui.card import Card
from referee.game import Game
from render.rts import alt_text, draw_close_up, draw_map
from rules.names import count
from rules.rts.game import RtsView
from rules.rts.geometry import Shape, square_of
from rules.rts.orders import Construct


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt: str


def add(card: Card, pictures: Iterable[Picture]) -> Card:
    for picture in pictures:
        card.picture(*picture)
    return card


def names_on(game: Game) -> list[str]:
    """Not escaped, as a picture has no Markdown."""
    return [player.name for player in game.players]


def overview(view: RtsView, names: Sequence[str], events: Sequence[object] = ()) -> list[Picture]:
    """The whole map, and a close-up whenever there is fighting. `events` are the latest."""
    whole = Picture(
        "map.png", draw_map(view, names, events=events), _whole_map(view, names, events)
    )
    close_up, alt = draw_close_up(view, events), alt_text.of_close_up(view, names, events)
    return [whole, Picture("fight.png", close_up, alt)] if close_up and alt else [whole]


def focused(
    view: RtsView,
    names: Sequence[str],
    zoom: Shape | None = None,
    squad: int | None = None,
    site: Construct | None = None,
    events: Sequence[object] = (),
) -> list[Picture]:
    if zoom is None and squad is None and site is None:
        return overview(view, names, events)
    parts = [f"The map round {square_of(zoom)}." if zoom else _whole_map(view, names, events)]
    if chosen := view.field().squad(squad):
        parts.insert(0, f"Where {chosen.label} can move and shoot.")
    if site:
        parts.insert(0, f"A new building in {square_of(Shape(site.x, site.y))}.")
    data = draw_map(view, names, zoom=zoom, squad=squad, site=site, events=events)
    return [Picture("map.png", data, " ".join(parts))]


def _whole_map(view: RtsView, names: Sequence[str], events: Sequence[object]) -> str:
    if view.world.turn:
        return alt_text.of_map(view, names, events)
    return f"The map before the first turn, with {count(len(view.world.mines), 'mine')} placed."
