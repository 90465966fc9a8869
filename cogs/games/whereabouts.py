"""Showing a player where a game's card is, and moving it."""

from contextlib import suppress

from cogs.app import App
from cogs.games import access, delivery, mirrors, showing
from cogs.games.cards import card_for
from cogs.games.words import link_to
from cogs.ui.calls import UNREACHABLE
from cogs.ui.card import button, link
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.guild import spectators

routes: Routes[App] = Routes()


async def catch_up(app: App, reply: Reply, game: Game) -> None:
    """The player's private panel if the game has one, and otherwise a copy of its card."""
    seat = game.seat_of(reply.user_id)
    panel = None if seat is None else await app.presenter(game).private_panel(game, seat)
    if panel:
        await reply.panel(panel)
        await mend_card(app, reply, game.id)
    else:
        await show_status(app, reply, game.id)


async def mend_card(app: App, reply: Reply, game_id: str) -> Game | None:
    """Makes sure of a public card. None if it had nowhere left to be, and has moved here."""
    async with app.hold(reply, game_id) as game:
        with suppress(*UNREACHABLE):
            await app.referee.odds.ask_for(game)
            await delivery.show_card(app, game)
        if game.place.message_id is not None or game.seat_of(reply.user_id) is None:
            return game
        await _move_card(app, reply, game)
        return None


async def show_status(app: App, reply: Reply, game_id: str) -> None:
    """A private copy of the card."""
    if game := await mend_card(app, reply, game_id):
        card = await card_for(app, game)
        here = button("Move the card here", control("bring-here", game.id))
        await reply.private(card.buttons(link("Go to the card", link_to(game)), here))


@routes.on("bring-here")
async def bring_here(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        await _move_card(app, reply, game)


async def _move_card(app: App, reply: Reply, game: Game) -> None:
    """Spectators lose their copies if the game has gone somewhere more private."""
    old_home = game.place.home_id
    await showing.bring_here(app, reply, game)
    if game.audience.watched and not await access.may_show_in(app, game, old_home):
        for mirror in await spectators.mirrors(app.storage, game):
            if game.seat_of(mirror.user_id) is None:
                await mirrors.end(app, game, mirror)
