"""What players can agree on, and what a moderator can impose."""

from referee.game import Game, Offer, Participant
from referee.notices import Announce
from referee.timing import clocks
from rules.errors import Refusal


def agree(game: Game, seat: int, offer: Offer) -> None:
    """Makes or joins an offer, which takes effect once every person still playing is in it."""
    _require_playing(game, seat)
    timing = game.data.timing
    if offer == "pause" and timing.paused_by:
        raise Refusal("The game is already paused.")
    timing.offers[offer] = sorted({*timing.offers.get(offer, ()), seat})


def settle(game: Game) -> None:
    """Carries out each offer that everyone still playing has agreed to.

    Playing on declines a draw, or it could be kept as insurance against losing.
    """
    timing, people = game.data.timing, set(game.people)
    movers = {entry.seat for entry in game.new_entries if entry.events} & people
    for offer, agreed in list(timing.offers.items()):
        if game.status != "active" or (offer == "draw" and not movers <= set(agreed)):
            del timing.offers[offer]
        elif people and people <= set(agreed):
            del timing.offers[offer]
            if offer == "draw":
                game.close("drawn")
            else:
                timing.paused_by = "players"
                clocks.wind(game, afresh=True)


def answer(game: Game, seat: int, offer: Offer, agrees: bool) -> None:
    _require_playing(game, seat)
    if offer not in game.data.timing.offers:
        raise Refusal("That offer is no longer open.")
    if agrees:
        agree(game, seat, offer)
    else:
        del game.data.timing.offers[offer]


def resume(game: Game, seat: int) -> None:
    _require_playing(game, seat)
    if game.data.timing.paused_by == "moderator":
        raise Refusal("A moderator paused this game, and only a moderator can resume it.")
    _resume(game)


def reclaim(game: Game, seat: int) -> None:
    if game.status != "active" or game.data.computers.pop(seat, None) is None:
        raise Refusal("The computer is not playing your seat.")


def moderator_pauses(game: Game, moderator: int) -> None:
    _require_active(game)
    game.data.timing.paused_by = "moderator"
    clocks.wind(game, afresh=True)
    game.notices.append(Announce("paused", moderator=moderator))


def moderator_resumes(game: Game, moderator: int) -> None:
    _require_active(game)
    game.notices.append(Announce("resumed", moderator=moderator))
    _resume(game)


def moderator_ends(game: Game, moderator: int) -> None:
    if game.status not in ("open", "active"):
        raise Refusal("That game is already over.")
    game.close("ended")
    game.notices.append(Announce("ended", moderator=moderator))


def moderator_reseats(
    game: Game, moderator: int, leaver: int, newcomer: Participant | None
) -> None:
    """Gives the leaver's seat to someone else, or with None to the computer."""
    _require_active(game)
    seat = game.seat_of(leaver)
    if seat is None:
        raise Refusal("That person is not playing in this game.")
    if newcomer and newcomer.user_id and game.seat_of(newcomer.user_id) is not None:
        raise Refusal("The replacement already has a seat in this game.")
    data = game.data
    game.players[seat] = newcomer or Participant(None, "Computer")
    for leftovers in (data.computers, data.autopilots, data.timing.misses, data.timing.active_at):
        leftovers.pop(seat, None)
    if newcomer is None:
        data.computers[seat] = clocks.STAND_IN if game.kind == "campaign" else "greedy"
    data.unrated, data.timing.offers = True, {}
    game.notices.append(Announce("reseated", seat, moderator))
    clocks.wind(game, afresh=True)


def _resume(game: Game) -> None:
    if not game.data.timing.paused_by:
        raise Refusal("The game is not paused.")
    game.data.timing.paused_by = None
    clocks.wind(game, afresh=True)


def _require_active(game: Game) -> None:
    if game.status != "active":
        raise Refusal("That game is not being played.")


def _require_playing(game: Game, seat: int) -> None:
    _require_active(game)
    if seat not in game.people:
        raise Refusal("Only those who are still playing can do that.")
