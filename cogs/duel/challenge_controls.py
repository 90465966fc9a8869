"""The controls on a challenge, and Rematch."""

from cogs.app import App
from cogs.ui.reply import Reply
from cogs.ui.routes import route
from referee import challenges
from referee.game import Game
from rules import names
from rules.errors import Refusal


def _require_seat(game: Game, reply: Reply, seat: int) -> None:
    if game.own_seat(reply.user_id) != seat:
        raise Refusal("That one is for your opponent to press.")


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
async def choose_fighter(app: App, reply: Reply, game_id: str) -> None:
    ready_made = await app.ready_made(reply.guild_id)
    async with app.hold(reply, game_id) as game:
        seat = game.own_seat(reply.user_id)
        fighter = names.find(reply.value, ready_made, lambda each: each.name, "fighter")
        challenges.choose(game, seat, fighter, ready_made)
        await app.commit(reply, game)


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
        if finished.status != "finished":
            raise Refusal("Finish this duel first.")
        if finished.data.rematch:
            raise Refusal("A rematch has already been offered. Look for its card in this channel.")
        opponent = finished.players[1 - seat]
        game = await app.new_game(reply, "duel", [finished.players[seat], opponent])
        challenges.rematch(finished, seat, game, finished.state.terms)
        await app.open(reply, game)
        await app.courier.deliver(finished, await app.save(finished))
