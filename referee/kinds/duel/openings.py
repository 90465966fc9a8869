"""A challenge that takes up a game on a real table, with its wounds and its charge (H10)."""

from referee.game import Game
from referee.kinds.duel.challenges import CHALLENGER, notes_of, open_challenge
from rules.duel import game as duel
from rules.duel.state import USUAL_OPENING, Opening, Terms
from rules.errors import Refusal


def may_be_set(game: Game) -> bool:
    return notes_of(game).match is None


def require_challenger(seat: int) -> None:
    if seat != CHALLENGER:
        raise Refusal(
            "The challenger sets the wounds and the charge. Ask them, or decline if they are wrong."
        )


def change(game: Game, seat: int, opening: Opening) -> None:
    """Wounds may be more than a fighter has, since its player may yet pick another."""
    challenge = open_challenge(game)
    require_challenger(seat)
    duel.check(Terms(challenge.fighters, challenge.mode).opened(opening.within(challenge.fighters)))
    if opening != USUAL_OPENING and not may_be_set(game):
        raise Refusal(
            "In a match each duel starts unhurt, and you take turns to charge. Leave out best_of."
        )
    if opening != challenge.opening:
        challenge.opening, challenge.agreed = opening, (False, False)
        challenge.version += 1
