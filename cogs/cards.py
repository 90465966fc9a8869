"""The one public card of a game, whatever its kind and stage."""

from typing import TYPE_CHECKING

from cogs.duel.card import duel_card
from cogs.duel.challenge_card import challenge_card
from cogs.rts.card import campaign_card
from cogs.rts.lobby_card import lobby_card
from cogs.ui.card import Card
from referee.game import Game
from referee.lobbies import Challenge, Muster

if TYPE_CHECKING:
    from cogs.app import App


async def card_for(app: "App", game: Game) -> Card:
    lobby = game.data.lobby
    if isinstance(lobby, Challenge):
        return challenge_card(game, lobby, await app.ready_made(game.guild_id))
    if isinstance(lobby, Muster):
        return lobby_card(game, lobby, await app.codex_for(game))
    return duel_card(game) if game.kind == "duel" else await campaign_card(app, game)
