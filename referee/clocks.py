"""What happens when a game's deadline passes."""

from referee.game import Game


def ring(game: Game) -> None:
    game.due_at = None
    if game.status == "open":
        game.close("expired")
