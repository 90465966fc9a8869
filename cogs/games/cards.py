"""The one public card of a game, whatever its kind and stage."""

from cogs.app import App
from cogs.games import ending
from cogs.games.words import fixture_name, link_to, matchup, short_commitment
from cogs.ui.card import GOLD, Card, button, link
from cogs.ui.routes import control
from referee.game import Game


async def card_for(app: App, game: Game) -> Card:
    presenter = app.presenter(game)
    card = presenter.card(game, await presenter.prepare(game))
    if game.played and game.status != "active":
        ending.add(card, game, await ending.prepare(app.referee, game))
    if game.fixture:
        if game.closure:  # The game has no winner, but its pairing may have.
            card.text((await app.fixture_news(game)).text)
        card.text(f"-# 🏆 {fixture_name(game)}")
        card.buttons(button("Tournament", control("tournament-status", game.fixture.tournament_id)))
    return card


async def mirror_card(app: App, game: Game, in_guild: bool = True) -> Card:
    """The card as a spectator sees it, with nothing on it that plays."""
    card = (await card_for(app, game)).without_controls()
    can_call = in_guild and game.status == "active"
    return card.buttons(
        link("Go to the game", link_to(game)),
        button("Call the winner", control("more", game.id)) if can_call else None,
    )


def mirror_ended(game: Game) -> Card:
    return Card(f"This copy of {matchup(game)} is no longer live.")


def signpost(game: Game) -> Card:
    """What is left where a card used to be."""
    text = f"**{matchup(game)}**: the {game.kind.name} has its card in <#{game.place.channel_id}>."
    return Card(text, GOLD).text(f"-# {short_commitment(game)}")
