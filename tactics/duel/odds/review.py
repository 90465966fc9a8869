"""Looking back on a duel: how the chances moved, and how much of that was dice."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.duel.events import Settled
from rules.duel.state import SEATS, Choice
from tactics.duel.odds.solution import Solution


class Swing(NamedTuple):
    turn: int
    seat: int
    """Who gained by a roll, or lost by a decision."""
    size: float
    choice: Choice | None = None
    better: Choice | None = None


class Review(NamedTuple):
    scores: list[tuple[int, float]]
    """The turn, and seat 0's chance after it with a draw counting half."""
    luckiest: Swing | None
    costliest: Swing | None


def review(solution: Solution, steps: Sequence[Settled]) -> Review:
    scores = [(step.turn, solution.chances(step.position).score) for step in steps]
    rolls, decisions = [], []
    for before, step, (_, score) in zip(steps, steps[1:], scores[1:], strict=False):
        game = solution.game_at(before.position)
        if any(choice and choice not in game.choices[s] for s, choice in enumerate(step.choices)):
            continue  # An approximate solution cannot judge a choice that it left out.
        picked = [
            game.choices[s].index(choice) if (choice := step.choices[s]) else 0 for s in SEATS
        ]
        luck = score - float(game.payoffs[*picked])
        rolls.append(Swing(step.turn, int(luck < 0), abs(luck)))
        # A choice is judged against the opponent's best mix, not their actual pick.
        worths = game.payoffs @ game.mixes[1], -(game.mixes[0] @ game.payoffs)
        for seat, worth in enumerate(worths):
            if len(worth) > 1:
                cost, best = float(worth.max() - worth[picked[seat]]), int(worth.argmax())
                decisions.append(
                    Swing(step.turn, seat, cost, step.choices[seat], game.choices[seat][best])
                )
    return Review(scores, _largest(rolls), _largest(decisions))


def _largest(swings: list[Swing]) -> Swing | None:
    return max(
        (swing for swing in swings if swing.size >= 0.005), key=lambda s: s.size, default=None
    )
