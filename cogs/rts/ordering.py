"""Giving orders and ending turns, for the panel's controls and the slash commands alike."""

from cogs.app import App
from cogs.games import showing
from cogs.rts.panel import panel_for
from cogs.ui.reply import Reply
from referee.game import Game
from referee.kinds.rts import turns
from rules.rts.orders import Order


async def give(app: App, reply: Reply, game: Game, command: turns.Command, page: str = "") -> None:
    seat = turns.seat_on_turn(game, reply.user_id)
    await app.referee.act(game, turns.give, seat, command)
    await commit(app, reply, game, seat, page)


async def undo(app: App, reply: Reply, game: Game) -> None:
    seat = turns.seat_on_turn(game, reply.user_id)
    turns.undo(game, seat)
    await commit(app, reply, game, seat)


async def end_turn(app: App, reply: Reply, game: Game, order: Order | None = None) -> None:
    seat = turns.seat_on_turn(game, reply.user_id)
    await app.referee.act(game, turns.end, seat, order)
    await commit(app, reply, game, seat)


async def commit(app: App, reply: Reply, game: Game, seat: int, page: str = "") -> None:
    await showing.commit(app, reply, game, lambda: panel_for(app, game, seat, page))
