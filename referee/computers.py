"""Playing the turns that wait on nobody: a computer's, or an autopilot's."""

from referee.game import Game
from referee.kinds import autopilot
from referee.timing import clocks, offers
from rules.duel import game as duel
from rules.errors import Refusal
from rules.rts import game as campaign
from tactics.duel import policies
from tactics.duel.odds.solution import Solution
from tactics.rts.computers import COMMANDERS

ASK_AGAIN_IN = 30
"""Seconds, in case a solve that was asked for is lost to a restart or a full queue."""
MOST_AT_ONCE = 60
"""Orders in one go, so that computers left to themselves cannot hold a worker for long."""


Solved = Solution | Refusal | None
"""A duel's solution, the reason that it has none, or None while it is being worked out."""


def due(game: Game) -> int | None:
    if game.data.timing.paused_by or not (game.data.computers or game.data.autopilots):
        return None
    seats = (s for s in game.waiting if s in game.data.computers or autopilot.is_flying(game, s))
    return next(seats, None)


def needs_solution(game: Game) -> bool:
    seat = due(game)
    return seat is not None and game.kind == "duel" and game.data.computers[seat] == "best"


def play_on(game: Game, solved: Solved = None) -> None:
    for _ in range(MOST_AT_ONCE):
        seat, logged = due(game), game.data.logged
        if seat is None or (solved is None and needs_solution(game)):
            return
        if seat not in game.data.computers:
            autopilot.fly(game, seat)
        elif game.kind == "duel":
            policy = _duellist(game.data.computers[seat], solved)
            game.play(seat, policy(duel.view(game.duel, seat), seat, game.computer_dice()))
        else:
            commander = COMMANDERS[game.data.computers[seat]]
            game.play(seat, commander(campaign.view(game.campaign, seat), game.computer_dice()))
        game.card_is_current &= game.data.logged == logged


def _duellist(level: str, solved: Solved) -> policies.Policy:
    if level == "best" and isinstance(solved, Solution):
        return policies.at_best(solved)
    return policies.by_habit(policies.habit_named(level) or policies.greedily)


def schedule(game: Game) -> None:
    """Sets the game's next alarm. The last step before saving it."""
    if game.data.timing.offers:
        offers.settle(game)
    if due(game) is None:
        clocks.wind(game)
    else:
        game.data.timing.decision, game.due_at = 0, game.now + ASK_AGAIN_IN * needs_solution(game)
