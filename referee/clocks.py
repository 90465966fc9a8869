"""What happens when a game's deadline passes."""

from referee.game import Game


def ring(game: Game) -> None:
    game.close("expired")
