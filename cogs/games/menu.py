"""The private menu behind More: pauses and draws for players, calling the winner for others."""

from cogs.app import App
from cogs.games import showing
from cogs.games.status import OFFERS, clock_terms
from cogs.games.words import carrying_on, matchup, player, team_name
from cogs.ui.card import DANGER, GREY, PRIMARY, Button, Card, Option, button, way_back
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.guild import ladder, preferences, spectators
from referee.pace import Offer
from referee.timing import offers
from rules import names
from rules.errors import Refusal

_OFFERS: tuple[Offer, ...] = ("pause", "draw")
_REACHES = {
    "channel": "Ping me in the game's channel",
    "dm": "Ping me by direct message",
    "silence": "Never ping me",
}

routes: Routes[App] = Routes()


async def add_reach_menu(app: App, reply: Reply, card: Card) -> Card:
    chosen = await preferences.reach_of(app.storage, reply.guild_id, reply.user_id)
    options = [Option(label, key, chosen=key == chosen) for key, label in _REACHES.items()]
    return card.menu("reach", "When it is my move", options)


@routes.on("reach")
async def set_reach(app: App, reply: Reply) -> None:
    reach = names.find(reply.value, _REACHES, str, "choice")
    await preferences.set_reach(app.storage, reply.guild_id, reply.user_id, reach)
    note = " Clocks run all the same." if reach == "silence" else ""
    await reply.panel(f"Noted for all your games in this server: **{_REACHES[reach]}**.{note}")


@routes.on("more")
async def show_more(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    if game.status != "active":
        raise Refusal("This game is not being played.")
    rated = ladder.ladder_of(game)
    terms = (
        f"-# {clock_terms(game)} · {f'rated: {rated}' if rated else 'unrated'} · game `{game.id}`"
    )
    card, seat = Card(f"**{matchup(game)}**\n{terms}", GREY), game.seat_of(reply.user_id)
    if seat is None:
        await reply.private(card.text("Who will win? You get one call.").buttons(*_calls(game)))
        return
    paused = game.timing.paused_by
    card.buttons(
        button("Resume", control("resume", game.id), PRIMARY) if paused else None,
        None if paused else button("Offer a pause", control("offer", game.id, "pause")),
        button("Offer a draw", control("offer", game.id, "draw")),
        button("Resign", control("resign", game.id)),
        button("Take my seat back", control("reclaim", game.id))
        if seat in game.computers
        else None,
    )
    await reply.private(await add_reach_menu(app, reply, card))


def _calls(game: Game) -> list[Button]:
    """One for each team that can still win."""
    return [
        button(" & ".join(game.players[s].name for s in team), control("predict", game.id, team[0]))
        for team in game.teams
        if set(team) & set(game.playing)
    ]


@routes.on("offer")
async def make_offer(app: App, reply: Reply, game_id: str, offer: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    if (
        offer == "draw"
        and game.status == "active"
        and not game.fixture
        and game.people == [game.own_seat(reply.user_id)]
    ):
        sure = button("End it as a draw", control("offer-sure", game_id, offer), DANGER)
        card = Card("The computer accepts any draw, so this ends the game at once.", GREY)
        await reply.panel(card.buttons(sure, way_back("Play on")))
    else:
        await make_sure_offer(app, reply, game_id, offer)


@routes.on("offer-sure")
async def make_sure_offer(app: App, reply: Reply, game_id: str, offer: str) -> None:
    async with app.hold(reply, game_id) as game:
        offers.agree(game, game.own_seat(reply.user_id), names.find(offer, _OFFERS, str, "offer"))
        await showing.commit(app, reply, game, lambda: offer_made(game))


async def offer_made(game: Game) -> Card:
    """For after the game is saved, which is when an offer that all have made takes effect."""
    if game.timing.offers:
        return Card("Your offer is on the card, and the others have been asked.", GREY)
    return Card("Everyone has agreed, so it is done.", GREY)


@routes.on("resign")
async def ask_to_resign(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    cost = cost_of_resigning(game, reply.user_id)
    card = Card(f"Give up the {game.kind.name} {matchup(game)}? {cost}", GREY)
    sure = button("Resign", control("resign-sure", game_id), DANGER)
    await reply.panel(card.buttons(sure, way_back("Play on")))


def cost_of_resigning(game: Game, user_id: int) -> str:
    seat = game.seat_of(user_id)
    if seat is None or len(game.team_of(seat)) == 1:
        return "It counts as a loss."
    if for_the_team := carrying_on(game, seat):
        return f"Only you leave, with your forces. {for_the_team}"
    return "You are the last of your team, so it counts as a loss for all of it."


@routes.on("resign-sure")
async def resign(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        game.resign(game.own_seat(reply.user_id))
        done = f"You have resigned {matchup(game)}." if game.played else "The challenge is off."
        await showing.commit(app, reply, game, done)


@routes.on("offer-answer")
async def answer_offer(app: App, reply: Reply, game_id: str, offer: str, agrees: int) -> None:
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        offers.answer(game, seat, names.find(offer, OFFERS, str, "offer"), bool(agrees))
        await showing.commit(app, reply, game)


@routes.on("resume")
async def resume(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        offers.resume(game, game.own_seat(reply.user_id))
        await showing.commit(app, reply, game, "The game is on again, with a full clock.")


@routes.on("reclaim")
async def reclaim(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        offers.reclaim(game, game.own_seat(reply.user_id))
        await showing.commit(app, reply, game, "The seat is yours again. The game stays unrated.")


@routes.on("predict")
async def predict(app: App, reply: Reply, game_id: str, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        name, caller = team_name(game, seat), player(reply.interaction.user).name
        await spectators.predict(app.storage, game, reply.user_id, caller, seat)
        await reply.panel(f"You call it for **{name}**. If you are right, the card will say so.")
