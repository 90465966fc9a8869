"""The one public card of a game, whatever its kind and stage."""

from typing import TYPE_CHECKING

from cogs.duel.card import duel_card
from cogs.duel.challenge_card import challenge_card
from cogs.duel.odds import solution_for
from cogs.games.proof import add_proof
from cogs.rts.card import campaign_card
from cogs.rts.lobby_card import lobby_card
from cogs.ui.card import Card, button, link
from cogs.ui.routes import control
from cogs.ui.text import link_to, listed, plain
from referee.game import Game
from referee.kinds import challenges
from referee.lobbies import DuelLobby, RtsLobby
from store import audience

if TYPE_CHECKING:
    from cogs.app import App


async def card_for(app: "App", game: Game) -> Card:
    lobby = game.data.lobby
    if isinstance(lobby, DuelLobby):
        if (
            game.data.computers and game.status == "open"
        ):  # It is sure to be fought, so start early.
            solution_for(app, game, challenges.terms_of(lobby))
        return challenge_card(game, lobby, app.rules_for(game).ready_made)
    if isinstance(lobby, RtsLobby):
        return lobby_card(game, lobby, await app.codex_for(game))
    card = await (duel_card if game.kind == "duel" else campaign_card)(app, game)
    if game.status != "active":
        await add_proof(app, card, game)
    if game.data.predicted and game.winner is not None:
        calls = await audience.calls(app.database, game.guild_id, game.id)
        seers = [plain(call.name) for call in calls if call.seat == game.winner]
        named = listed(seers[:10] + [f"{len(seers) - 10} more"] * (len(seers) > 10))
        card.text(f"-# 🔮 Called it: {named or 'nobody'}")
    return card


async def mirror_card(app: "App", game: Game, in_guild: bool = True) -> Card:
    """The card as a spectator sees it, with nothing on it that plays."""
    card = (await card_for(app, game)).without_controls()
    can_call = in_guild and game.status == "active"
    return card.buttons(
        link("Go to the game", link_to(game)),
        button("Call the winner", control("more", game.id)) if can_call else None,
    )
