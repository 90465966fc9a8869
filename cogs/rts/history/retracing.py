"""A finished campaign, played through once for both its summary and its replay."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from cogs.app import App
from cogs.rts import pictures
from cogs.rts.history import film
from cogs.rts.history.film import Retraced
from referee.game import Game


async def if_ready(app: App, game: Game) -> Retraced | None:
    """Otherwise it is begun, and the game's card is shown again once it is ready."""
    drawings, key = app.referee.drawings, _key(game)
    known = drawings.known(key)
    if known is None and drawings.would_start(game.guild_id, key):
        show_again = partial(app.referee.odds.on_arrival, game.guild_id, game.id)
        material = await _material(app, game)
        drawings.ask(game.guild_id, key, game.id, show_again, film.retrace, *material)
    return known if isinstance(known, Retraced) else None


async def when_ready(app: App, game: Game) -> Retraced:
    drawings, key = app.referee.drawings, _key(game)
    if isinstance(known := drawings.known(key), Retraced):
        return known
    return await drawings.answer(game.guild_id, key, film.retrace, *await _material(app, game))


def _key(game: Game) -> Hashable:
    return "retraced", game.guild_id, game.id, tuple(pictures.names_on(game))


async def _material(app: App, game: Game) -> tuple[Any, ...]:
    stored = await app.storage.stored_entries(game)
    return game.campaign, game.secret, game.log.salt, stored, pictures.names_on(game)
