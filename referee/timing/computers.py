"""Playing the turns that wait on nobody: a computer's, or an autopilot's."""

from referee.game import Game, Solved
from referee.timing import clocks, offers

ASK_AGAIN_IN = 30
"""Seconds, in case a solve that was asked for is lost to a restart or a full queue."""
MOST_AT_ONCE = 60
"""Orders in one go, so that computers left to themselves cannot hold a worker for long."""


def due(game: Game) -> int | None:
    if game.timing.paused_by:
        return None
    seats = [seat for seat in range(len(game.players)) if game.kind.plays_itself(game, seat)]
    return next((seat for seat in game.waiting if seat in seats), None) if seats else None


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
    seat = due(game)
    if seat is None:
        clocks.wind(game)
    else:
        wait = ASK_AGAIN_IN if game.kind.waits_for_solution(game, seat) else 0
        game.timing.decision, game.due_at = 0, game.now + wait
