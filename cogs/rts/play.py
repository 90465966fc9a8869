"""Giving orders and ending turns, for the panel's controls and the slash commands alike."""

from collections.abc import Callable

from cogs.app import App
from cogs.rts.panel import Panel
from cogs.ui.reply import Reply
from referee.game import Game
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.orders import EndTurn, Order, Planned, Undo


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
        game.data.command_starts = (*_starts_in_force(game), len(game.campaign.planned))
        for order in intend(campaign.view(game.campaign, seat).field(), seat):
            game.play(seat, order)

    await app.engine.run(plan)
    await _show_privately(app, reply, game, seat, page)


async def undo(app: App, reply: Reply, game: Game) -> None:
    """Takes back the last command, which for a whole army is one order for each squad."""
    seat = seat_on_turn(game, reply)
    start = max(_starts_in_force(game), default=0)
    game.play(seat, Undo())
    while len(game.campaign.planned) > start:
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


def _starts_in_force(game: Game) -> list[int]:
    return [start for start in game.data.command_starts if start < len(game.campaign.planned)]
