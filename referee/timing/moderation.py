"""What a moderator can impose on a game. Each is announced, and none on a game of their own."""

from referee.game import Game
from referee.notices import Announce, Invite
from referee.seating import Participant
from referee.timing import calls, clocks, offers
from rules.errors import Refusal

COMPUTER = Participant(None, "Computer")


def pause(game: Game, moderator: int) -> None:
    offers.require_active(game)
    if (seat := own_stake(game, moderator)) is not None:
        offers.agree(game, seat, "pause")
        return
    game.timing.paused_by, game.actor = "moderator", game.seat_of(moderator)
    clocks.wind(game, afresh=True)
    game.notices.append(Announce("paused", moderator=moderator, tell=calls.others(game)))


def resume(game: Game, moderator: int) -> None:
    offers.require_active(game)
    if game.timing.paused_by == "moderator":
        _require_no_stake(game, moderator)
    game.actor = game.seat_of(moderator)
    offers.unpause(game, moderator)


def end(game: Game, moderator: int) -> None:
    if game.status not in ("open", "active"):
        raise Refusal("That game is already over.")
    if (seat := own_stake(game, moderator)) is not None:
        offers.agree(game, seat, "void")
        return
    game.close("ended")
    game.notices.append(Announce("ended", moderator=moderator))


def reseat(game: Game, moderator: int, seat: int, newcomer: Participant | None) -> None:
    """Gives the seat to someone else, or with None to the computer."""
    offers.require_active(game)
    if game.fixture:
        raise Refusal("That game is part of a tournament. Use Substitute, in /tournament manage.")
    if _has_rivals(game, moderator):
        _require_no_stake(game, moderator)
    if seat not in game.playing:
        raise Refusal("That seat is out of the game.")
    if newcomer and newcomer.user_id and game.seat_of(newcomer.user_id) not in (None, seat):
        raise Refusal("The replacement already has a seat in this game.")
    leaver, newcomer_id = game.players[seat].user_id, newcomer and newcomer.user_id
    if leaver == newcomer_id and (newcomer is None or seat not in game.computers):
        raise Refusal("That seat is already theirs. Name a replacement.")
    game.clear_seat(seat)
    game.players[seat] = newcomer or COMPUTER
    for leftovers in (game.computers, game.timing.misses, game.timing.active_at):
        leftovers.pop(seat, None)
    if newcomer is None:
        game.computers[seat] = game.kind.stand_in
    game.unrated, game.timing.offers = True, {}
    removed = (leaver,) if leaver and leaver != newcomer_id else ()
    game.notices += [Invite(), Announce("reseated", seat, moderator, (seat,), users=removed)]
    clocks.wind(game, afresh=True)
    clocks.count_as_called(game, [seat])


def seat_to_give(game: Game, leaver: int | None, number: int | None) -> int:
    """The leaver's seat, or with None the computer's; `number` counts from 1."""
    if leaver is not None and (seat := game.seat_of(leaver)) is not None:
        return seat
    seats = [seat for seat in sorted(game.computers) if number in (None, seat + 1)]
    if leaver is not None or not seats:
        raise Refusal("That person is not playing in this game. For a computer's seat, name me.")
    if len(seats) > 1:
        numbers = ", ".join(f"{seat + 1} ({game.players[seat].name})" for seat in seats)
        raise Refusal(
            f"The computer plays several seats. Say which with the seat option: {numbers}."
        )
    return seats[0]


def own_stake(game: Game, moderator: int) -> int | None:
    """The moderator's seat, if they are playing this game with or against other people."""
    has_company = any(player.user_id not in (None, moderator) for player in game.players)
    seat = game.seat_of(moderator) if game.played and has_company else None
    if seat is not None and seat not in game.people:
        raise _their_own_game()
    return seat


def _has_rivals(game: Game, moderator: int) -> bool:
    """With only computers to beat, replacing an absent ally wrongs nobody."""
    own = game.seat_of(moderator)
    team = () if own is None else game.team_of(own)
    return any(player.user_id for seat, player in enumerate(game.players) if seat not in team)


def _require_no_stake(game: Game, moderator: int) -> None:
    if own_stake(game, moderator) is not None:
        raise _their_own_game()


def _their_own_game() -> Refusal:
    return Refusal("You have a seat in this game, so another moderator has to do that.")
