"""What a moderator can impose on a game. Each is announced."""

from referee.game import Game
from referee.notices import Announce
from referee.seating import Participant
from referee.timing import clocks
from referee.timing.offers import require_active, unpause
from rules.errors import Refusal


def pause(game: Game, moderator: int) -> None:
    require_active(game)
    game.timing.paused_by = "moderator"
    clocks.wind(game, afresh=True)
    game.notices.append(Announce("paused", moderator=moderator))


def resume(game: Game, moderator: int) -> None:
    require_active(game)
    game.notices.append(Announce("resumed", moderator=moderator))
    unpause(game)


def end(game: Game, moderator: int) -> None:
    if game.status not in ("open", "active"):
        raise Refusal("That game is already over.")
    game.close("ended")
    game.notices.append(Announce("ended", moderator=moderator))


def reseat(game: Game, moderator: int, leaver: int, newcomer: Participant | None) -> None:
    """Gives the leaver's seat to someone else, or with None to the computer."""
    require_active(game)
    seat = game.seat_of(leaver)
    if seat is None:
        raise Refusal("That person is not playing in this game.")
    if newcomer and newcomer.user_id and game.seat_of(newcomer.user_id) is not None:
        raise Refusal("The replacement already has a seat in this game.")
    game.players[seat] = newcomer or Participant(None, "Computer")
    for leftovers in (game.computers, game.timing.misses, game.timing.active_at):
        leftovers.pop(seat, None)
    game.kind.forget_seat(game, seat)
    if newcomer is None:
        game.computers[seat] = game.kind.stand_in
    game.unrated, game.timing.offers = True, {}
    game.notices.append(Announce("reseated", seat, moderator))
    clocks.wind(game, afresh=True)
