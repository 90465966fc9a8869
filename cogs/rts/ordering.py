"""Giving orders and ending turns, for the panel's controls and the slash commands alike."""

from cogs.app import App
from cogs.games import showing
from cogs.rts.panel import panel_for, warning
from cogs.rts.panel.desk import WAITING, Desk
from cogs.ui.calls import in_time
from cogs.ui.reply import Reply
from referee.game import Game
from referee.kinds.rts import turns
from rules.rts.orders import Order
from tactics.rts import regrets


async def give(app: App, reply: Reply, game: Game, command: turns.Command, page: str = "") -> None:
    seat = turns.seat_on_turn(game, reply.user_id)
    await app.referee.act(game, turns.give, seat, command)
    await commit(app, reply, game, seat, page)


async def undo(app: App, reply: Reply, game: Game) -> None:
    """The last thing that the player did may have been to end the turn."""
    if turns.has_ended(game, seat := game.own_seat(reply.user_id)):
        await reopen(app, reply, game, seat)
        return
    turns.undo(game, turns.seat_on_turn(game, reply.user_id))
    await commit(app, reply, game, seat)


async def reopen(app: App, reply: Reply, game: Game, seat: int) -> None:
    turns.reopen(game, seat)
    await commit(app, reply, game, seat)


async def end_turn(app: App, reply: Reply, game: Game, order: Order | None = None) -> None:
    seat = turns.seat_on_turn(game, reply.user_id)
    await app.referee.act(game, turns.end, seat, order)
    await commit(app, reply, game, seat, WAITING)


async def end_with_care(app: App, reply: Reply, game: Game, warned_at: int | None = None) -> None:
    """Ends the turn, unless the player should first be warned of something.

    `warned_at` is the step at which they have been. Any order since then is looked at afresh.
    """
    desk = Desk(game, turns.seat_on_turn(game, reply.user_id))
    if desk.on_turn:
        found = await app.referee.turns.run(game.guild_id, regrets.regrets, desk.view, desk.seat)
        waved = turns.notes_of(game).waved_through
        news = regrets.unheard(found, waved.get(desk.seat, {}))
        # A waiting player may have taken the button for that of the turn that is being played.
        is_blind = desk.is_ahead and not desk.view.planned
        if (news or is_blind) and warned_at != desk.view.step:
            async with in_time():
                await reply.panel(warning.page(desk, news))
            return
        if still_waved := regrets.waved_through(found, waved.pop(desk.seat, {})):
            waved[desk.seat] = still_waved
    await end_turn(app, reply, game)


async def commit(app: App, reply: Reply, game: Game, seat: int, page: str = "") -> None:
    await showing.commit(app, reply, game, lambda: panel_for(app, game, seat, page))
