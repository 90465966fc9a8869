"""Playing the turns that wait on nobody: a computer's, or an autopilot's."""

from referee.game import Game, Solved
from referee.timing import clocks, offers
from store.games import MOMENTARY

LONGEST_THOUGHT = MOMENTARY
"""Seconds for which a computer waits for its odds, before it moves without them."""
MOST_AT_ONCE = 60
"""Orders in one go, so that computers left to themselves cannot hold a worker for long."""


def due(game: Game) -> int | None:
    if game.timing.paused_by:
        return None
    seats = [seat for seat in range(len(game.players)) if game.kind.plays_itself(game, seat)]
    return next((seat for seat in game.waiting if seat in seats), None) if seats else None


def thinker(game: Game) -> int | None:
    """The seat of a computer that is due, but waiting for its odds."""
    seat = due(game)
    return seat if seat is not None and game.kind.waits_for_solution(game, seat) else None


def is_out_of_time(game: Game) -> bool:
    return _must_move_at(game) <= game.now


def play_on(game: Game, solved: Solved = None) -> None:
    for _ in range(MOST_AT_ONCE):
        seat, logged = due(game), game.log.length
        if seat is None or (solved is None and game.kind.waits_for_solution(game, seat)):
            return
        game.kind.play_for(game, seat, solved)
        game.card_is_current &= game.log.length == logged


def schedule(game: Game) -> None:
    """Sets the game's next alarm. The last step before saving it."""
    if game.timing.offers:
        offers.settle(game)
    if due(game) is None:
        clocks.wind(game)
    else:
        game.due_at = game.now if thinker(game) is None else _must_move_at(game)
        game.timing.decision = 0


def _must_move_at(game: Game) -> float:
    """Saving the game again, as the opponent's order does, buys the computer no more time."""
    afresh = game.now + LONGEST_THOUGHT
    was_thinking = game.timing.decision == 0
    return min(afresh, game.due_at) if was_thinking and game.due_at is not None else afresh
