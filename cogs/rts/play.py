"""Giving orders and ending turns, for the panel's controls and the slash commands alike."""

from collections.abc import Callable

from cogs.app import App
from cogs.rts.panel import Panel
from cogs.ui.reply import Reply
from referee.game import Game
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.orders import Assign, EndTurn, Order, Planned, Undo


def seat_on_turn(game: Game, reply: Reply) -> int:
    seat = game.own_seat(reply.user_id)
    if game.status != "active":
        raise Refusal("This campaign is not being played. Its card says more, or try /rts new.")
    world = game.campaign.world
    if world.players[seat].out:
        raise Refusal("You are out of this campaign, but you can still watch it.")
    if world.stage in ("answer", "duel"):
        raise Refusal("A duel has to be settled first. /rts status shows it.")
    if world.seat != seat:
        raise Refusal(f"It is {game.players[world.seat].name}'s turn. You will be called on yours.")
    return seat


def require_step(game: Game, step: int) -> None:
    if step != game.campaign.step:
        raise Refusal(
            "That panel is out of date, so nothing was done. /rts status opens a new one."
        )


async def give(
    app: App,
    reply: Reply,
    game: Game,
    intend: Callable[[Field, int], list[Planned]],
    page: str = "",
) -> None:
    seat = seat_on_turn(game, reply)
    if game.campaign.world.stage == "mines":
        raise Refusal("The mines are placed first. Press Give orders on the card.")

    def plan() -> None:
        for order in intend(campaign.view(game.campaign, seat).field(), seat):
            game.play(seat, order)

    await app.engine.run(plan)
    await _show_privately(app, reply, game, seat, page)


async def undo(app: App, reply: Reply, game: Game) -> None:
    """Takes back the last order, which for a whole army is one order for each squad."""
    seat = seat_on_turn(game, reply)
    last = game.campaign.planned[-1:]
    game.play(seat, Undo())
    while game.campaign.planned and isinstance(last[0], Assign):
        previous = game.campaign.planned[-1]
        if not (isinstance(previous, Assign) and previous.task == last[0].task):
            break
        game.play(seat, Undo())
    await _show_privately(app, reply, game, seat, "")


async def end_turn(app: App, reply: Reply, game: Game, order: Order | None = None) -> None:
    seat = seat_on_turn(game, reply)
    game.data.last_seen[seat] = game.data.logged
    if pilot := game.data.autopilots.get(seat):
        pilot.stopped = ""
    await app.engine.run(game.play, seat, order or EndTurn())
    await app.commit(reply, game, lambda: Panel(app, game, seat).page())


async def _show_privately(app: App, reply: Reply, game: Game, seat: int, page: str) -> None:
    game.card_is_current = True
    await app.commit(reply, game, lambda: Panel(app, game, seat).page(page))
