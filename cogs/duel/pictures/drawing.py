"""Getting a picture drawn for a card, off the event loop and at most once."""

from typing import NamedTuple

from cachetools import LRUCache

from cogs.app import App
from cogs.duel.pictures.staging import alt_text
from cogs.ui.card import Card
from referee.game import Game
from render.duel.posters import Outcome, Versus, draw_outcome, draw_versus
from render.duel.scene import Scene, draw_scene

Shown = Versus | Scene | Outcome

_drawn: LRUCache[Shown, bytes] = LRUCache(128)
"""The first secret choice of a round leaves the scene as it was."""


class Picture(NamedTuple):
    png: bytes
    alt: str


async def for_card(app: App, game: Game, shown: Shown) -> Picture | None:
    """None if the bot is too busy. The card is shown again, with it, once the bot is not."""
    png = _drawn.get(shown) or await app.draw_for_card(game, draw, shown)
    if png is None:
        return None
    _drawn[shown] = png
    return Picture(png, alt_text(shown))


def draw(shown: Shown) -> bytes:
    if isinstance(shown, Scene):
        return draw_scene(shown)
    return draw_versus(shown) if isinstance(shown, Versus) else draw_outcome(shown)


def add_picture(card: Card, picture: Picture | None) -> None:
    """The text holds every fact, so a card that lacks its picture need not say so."""
    if picture:
        card.lasting_picture(*picture)
