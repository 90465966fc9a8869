"""The controls on a challenge, and Rematch."""

from cogs.app import App
from cogs.fighters.commands import summary
from cogs.ui.card import Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from cogs.ui.text import plain
from referee.game import Game
from referee.guild import house_rules
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import challenges
from rules import names
from rules.errors import Refusal
from rules.fighters.model import Fighter


def _require_seat(game: Game, reply: Reply, seat: int) -> None:
    if game.own_seat(reply.user_id) != seat:
        raise Refusal("That one is for your opponent to press.")


async def _barracks(app: App, reply: Reply, game_id: str) -> FighterLibrary:
    """A player's fighters, as the challenge's own rules make them."""
    game = await app.referee.load(reply.guild_id, game_id)
    game.own_seat(reply.user_id)
    return FighterLibrary(app.referee, app.rules_for(game).catalogue, reply.guild_id, reply.user_id)


@route("accept")
async def accept(app: App, reply: Reply, game_id: str, version: int, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        _require_seat(game, reply, seat)
        # Discord numbers the press, after the commitment was posted: the host cannot choose it.
        challenges.agree(game, seat, version, salt=str(reply.interaction.id))
        await app.commit(reply, game)


@route("call-off")
async def call_off(app: App, reply: Reply, game_id: str, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        _require_seat(game, reply, seat)
        challenges.call_off(game, seat)
        await app.commit(reply, game)


@route("choose-fighter")
async def choose_ready_made(app: App, reply: Reply, game_id: str) -> None:
    ready_made = app.rules_for(await app.referee.load(reply.guild_id, game_id)).ready_made
    await _choose(
        app, reply, game_id, names.find(reply.value, ready_made, lambda f: f.name, "fighter")
    )


@route("choose-own")
async def choose_own(app: App, reply: Reply, game_id: str) -> None:
    barracks = await _barracks(app, reply, game_id)
    await _choose(app, reply, game_id, barracks.fighter(await barracks.find(reply.value)))


async def _choose(app: App, reply: Reply, game_id: str, fighter: Fighter) -> None:
    async with app.hold(reply, game_id) as game:
        ready_made = app.rules_for(game).ready_made
        challenges.choose(game, game.own_seat(reply.user_id), fighter, ready_made)
        await app.commit(reply, game, f"{plain(fighter.name)} is now on the challenge card.")


@route("own-fighters")
async def offer_own(app: App, reply: Reply, game_id: str) -> None:
    barracks = await _barracks(app, reply, game_id)
    options = [
        Option(saved.name, saved.id, summary(barracks, saved)) for saved in await barracks.own()
    ]
    if not options:
        raise Refusal("You have no fighters of your own yet. /fighter create builds one.")
    await reply.private(Card("Who fights?").menu(control("choose-own", game_id), "Yours", options))


@route("strike-out")
async def strike_out(app: App, reply: Reply, game_id: str, version: int, seat: int) -> None:
    async with app.hold(reply, game_id) as game:
        _require_seat(game, reply, seat)
        challenges.strike_out(game, seat, version, reply.values)
        await app.commit(reply, game)


@route("rematch")
async def rematch(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as finished:
        seat = finished.own_seat(reply.user_id)
        if finished.status == "active":
            raise Refusal("Finish this duel first.")
        if finished.data.rematch:
            raise Refusal("A rematch has already been offered. Look for its card in this channel.")
        opponent = finished.players[1 - seat]
        if opponent.user_id is None and not finished.data.computers:
            raise Refusal("Your opponent has left. Challenge someone else with /duel challenge.")
        game = await app.new_game(reply, "duel", [finished.players[seat], opponent])
        challenges.rematch(finished, seat, game, finished.duel.terms)
        house_rules.carry_over(finished, game, await app.rules_of(reply.guild_id))
        await app.open(reply, game)
        await app.courier.deliver(finished, await app.save(finished))
