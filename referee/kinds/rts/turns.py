"""A person's campaign turn: giving commands, taking them back, and ending it."""

from collections.abc import Callable

from referee.game import Game, of_kind
from referee.shapes import RtsNotes
from rules.errors import Refusal, Remedy
from rules.rts import game as rts
from rules.rts.field import Field
from rules.rts.orders import Construct, EndTurn, Order, Planned, Reopen, StandingAnswer, Undo
from rules.rts.planning import is_ahead, planned_by, step_of

Command = Callable[[Field, int], list[Planned]]
"""What a player asked for, as orders. For a whole army it is one order for each squad."""

_HINDRANCES = {
    "out": "You are out of this campaign, but you can still watch it.",
    "answer": "A duel has to be settled first.",
    "duel": "A duel has to be settled first.",
    "ready": "You have ended this turn. To change its orders, press Reopen, or use /rts undo.",
    "not-on-turn": "It is {}'s turn. You will be called on yours.",
}


def notes_of(game: Game) -> RtsNotes:
    return of_kind(game.notes, RtsNotes, "campaign")


def seat_on_turn(game: Game, user_id: int) -> int:
    """The user's seat, if it has a turn to plan: this one, or its next."""
    seat = game.own_seat(user_id)
    if game.status != "active":
        raise Refusal("This campaign is not being played. Its card says more, or try /rts new.")
    world = game.campaign.world
    if refusal := _HINDRANCES.get(rts.hindrance_in(game.campaign, seat) or ""):
        raise _untimely(game, refusal.format(game.players[world.seat].name))
    return seat


def require_step(game: Game, seat: int, step: int) -> None:
    if step != step_of(game.campaign, seat):
        raise _untimely(game, "That panel is out of date, so nothing was done.")


def require_decision(game: Game, decision: int) -> None:
    if decision != game.campaign.decision:
        turn = "round" if game.campaign.setup.together else "turn"
        raise _untimely(game, f"That {turn} is already over, so nothing was done.")


def give(game: Game, seat: int, command: Command) -> None:
    if rts.hindrance(game.campaign.world, seat) == "mines":
        raise _untimely(game, "The mines are placed first.")
    notes_of(game).command_starts[seat] = (
        *_starts(game, seat),
        len(planned_by(game.campaign, seat)),
    )
    for order in command(rts.view(game.campaign, seat).field(), seat):
        game.play(seat, order)
    game.card_is_current = True


def undo(game: Game, seat: int) -> None:
    """Takes back the last command."""
    start = max(_starts(game, seat), default=0)
    game.play(seat, Undo())
    while len(planned_by(game.campaign, seat)) > start:
        game.play(seat, Undo())
    game.card_is_current = True


def take_back_building(game: Game, seat: int) -> Construct:
    """So that it can be put elsewhere."""
    last = next(reversed(planned_by(game.campaign, seat)), None)
    if not isinstance(last, Construct):
        raise Refusal("Your last order was not a building, so there is none to move.")
    game.play(seat, Undo())
    return last


def end(game: Game, seat: int, order: Order | None = None) -> None:
    """`order` is for a turn that ends otherwise than usual, by placing a mine."""
    notes = notes_of(game)
    notes.last_seen[seat] = game.log.length
    if pilot := notes.autopilots.get(seat):
        pilot.stopped = ""
    before = game.campaign
    game.play(seat, order or EndTurn())
    game.card_is_current = is_ahead(before, seat)


def has_ended(game: Game, seat: int) -> bool:
    """Whether the seat has ended a turn that is yet to be played, and so can reopen it."""
    is_playing = game.status == "active" and seat in game.playing
    return is_playing and game.campaign.world.players[seat].ready


def reopen(game: Game, seat: int) -> None:
    game.play(seat, Reopen())
    if pilot := notes_of(game).autopilots.get(seat):  # It would end the turn again at once.
        pilot.turns, pilot.stopped = 0, "You have reopened the turn." if pilot.turns else ""
    game.card_is_current = is_ahead(game.campaign, seat)


def set_standing_answer(game: Game, seat: int, accepts: bool | None) -> None:
    decision = game.campaign.decision
    game.play(seat, StandingAnswer(accepts))
    game.card_is_current = game.campaign.decision == decision


def first_unseen(game: Game, seat: int | None) -> int:
    """The log entry with which that seat last ended a turn; with None, with which anyone did."""
    seen = notes_of(game).last_seen
    return max(seen.values(), default=0) if seat is None else seen.get(seat, 0)


def first_of_round(game: Game) -> int:
    return min(notes_of(game).last_seen.values(), default=0)


def _untimely(game: Game, reason: str) -> Refusal:
    return Refusal(reason, Remedy("orders", game.id))


def _starts(game: Game, seat: int) -> list[int]:
    starts = notes_of(game).command_starts.get(seat, ())
    return [start for start in starts if start < len(planned_by(game.campaign, seat))]
