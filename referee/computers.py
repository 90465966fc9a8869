"""Playing the turns that wait on nobody."""

from referee import engines
from referee.game import Game
from rules.rts import game as campaign
from tactics.campaign import COMMANDERS

MOST_AT_ONCE = 40
"""Orders in one go, so that computers left to themselves cannot hold a worker for long."""


def is_due(game: Game) -> bool:
    return game.status == "active" and any(
        s in game.data.computers for s in engines.waiting(game.state)
    )


def play_on(game: Game) -> None:
    for _ in range(MOST_AT_ONCE):
        if not is_due(game):
            return
        seat = game.campaign.world.seat
        commander = COMMANDERS[game.data.computers[seat]]
        game.play(seat, commander(campaign.view(game.campaign, seat), game.whim()))
    game.due_at = game.now
