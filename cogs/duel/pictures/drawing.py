"""Getting a picture drawn for a card, off the event loop and at most once."""

from typing import NamedTuple

from cachetools import LRUCache

from cogs.app import App
from cogs.duel.pictures.staging import alt_text
from cogs.ui.card import Card
from referee.game import Game
from render.duel.posters import ResultPoster, VersusPoster, draw_outcome, draw_versus
from render.duel.scene import DuelScene, draw_scene

Shown = VersusPoster | DuelScene | ResultPoster

_drawn: LRUCache[Shown, bytes] = LRUCache(128)
"""The first secret choice of a round leaves the scene as it was."""


class DuelPicture(NamedTuple):
    png: bytes
    alt: str


async def for_card(app: App, game: Game, shown: Shown) -> DuelPicture | None:
    """None if the bot is too busy. The card is shown again, with it, once the bot is not."""
    png = _drawn.get(shown) or await app.draw_for_card(game, draw, shown)
    if png is None:
        return None
    _drawn[shown] = png
    return DuelPicture(png, alt_text(shown))


def draw(shown: Shown) -> bytes:
    if isinstance(shown, DuelScene):
        return draw_scene(shown)
    return draw_versus(shown) if isinstance(shown, VersusPoster) else draw_outcome(shown)


def add_picture(card: Card, picture: DuelPicture | None) -> None:
    """The text holds every fact, so a card that lacks its picture need not say so."""
    if picture:
        card.lasting_picture(*picture)
