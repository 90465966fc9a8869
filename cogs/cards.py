"""The one public card of a game, whatever its kind and stage."""

from typing import TYPE_CHECKING

from cogs.duel.card import duel_card
from cogs.duel.challenge_card import challenge_card
from cogs.ui.card import Card
from referee.game import Game

if TYPE_CHECKING:
    from cogs.app import App


async def card_for(app: "App", game: Game) -> Card:
    if game.data.lobby:
        return challenge_card(game, game.data.lobby, await app.ready_made(game.guild_id))
    return duel_card(game)
