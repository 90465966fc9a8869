"""A match: several duels between the same fighters, each starting as the last one ends.

Each duel's dice secret is the hash of the next one's. So the first commitment binds them all, and
a secret that has been revealed tells nothing of those to come.
"""

import hashlib
from typing import NamedTuple

from msgspec.structs import replace

from referee.game import Game
from referee.kinds.duel.challenges import notes_of
from referee.shapes import DuelNotes, Match

LENGTHS = (1, 3, 5)


class Score(NamedTuple):
    """Counting this duel, if it has finished."""

    best_of: int
    number: int
    wins: tuple[int, int]
    is_over: bool
    winner: int | None


def arrange(game: Game, best_of: int) -> None:
    """Before the challenge is posted, since it changes the commitment."""
    if best_of > 1:
        later: list[str] = []
        for _ in range(best_of - 1):
            later.insert(0, game.secret.hex())
            game.secret = hashlib.sha256(game.secret).digest()
        notes_of(game).match = Match(best_of, tuple(later))


def score(game: Game) -> Score | None:
    match = notes_of(game).match
    if match is None:
        return None
    first, second = (won + (seat in game.winners) for seat, won in enumerate(match.wins))
    left, result = len(match.later_secrets), game.duel.result if game.played else None
    is_given_up = result is not None and result.reason == "resigned"
    is_decided = game.status == "finished" and (abs(first - second) > left or not left)
    if is_given_up:
        winner: int | None = game.winners[0]
    else:
        winner = int(second > first) if is_decided and first != second else None
    is_over = is_given_up or is_decided or game.status == "cancelled"
    return Score(match.best_of, match.best_of - left, (first, second), is_over, winner)


def next_duel(finished: Game) -> Game | None:
    """The players change seats, so that each has the challenger's part in turn."""
    notes, standing = notes_of(finished), score(finished)
    if not (notes.match and standing and finished.status == "finished") or standing.is_over:
        return None
    if finished.fixture and finished.absent:  # A walkover is of the whole match.
        return None
    secret, *later = notes.match.later_secrets
    place, terms = finished.place, finished.duel.terms
    game = Game.create(
        finished.guild_id, place.home_id, finished.kind, finished.players[::-1], finished.now
    )
    game.secret, game.place = bytes.fromhex(secret), place._replace(message_id=None)
    game.pack, game.unrated = finished.pack, finished.unrated
    game.fixture = finished.fixture and finished.fixture.with_seats_swapped()
    game.computers = {1 - seat: level for seat, level in finished.computers.items()}
    game.timing.pace = finished.timing.pace
    game.timing.active_at = {1 - seat: at for seat, at in finished.timing.active_at.items()}
    game.notes = DuelNotes(
        hints=notes.hints,
        rules=notes.rules,
        plans={1 - seat: plan for seat, plan in notes.plans.items()},
        match=Match(standing.best_of, tuple(later), (standing.wins[1], standing.wins[0])),
    )
    game.start(replace(terms, fighters=(terms.fighters[1], terms.fighters[0])), finished.log.salt)
    finished.rematch = game.id
    return game
