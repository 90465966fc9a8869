"""What players can agree on: a pause or a draw."""

from referee.game import Game
from referee.pace import Offer
from referee.timing import clocks
from rules.errors import Refusal


def agree(game: Game, seat: int, offer: Offer) -> None:
    """Makes or joins an offer, which takes effect once every person still playing is in it."""
    _require_playing(game, seat)
    timing = game.timing
    if offer == "pause" and timing.paused_by:
        raise Refusal("The game is already paused.")
    timing.offers[offer] = sorted({*timing.offers.get(offer, ()), seat})


def settle(game: Game) -> None:
    """Carries out each offer that everyone still playing has agreed to.

    Playing on declines a draw, or it could be kept as insurance against losing.
    """
    timing, people = game.timing, set(game.people)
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
    if offer not in game.timing.offers:
        raise Refusal("That offer is no longer open.")
    if agrees:
        agree(game, seat, offer)
    else:
        del game.timing.offers[offer]


def resume(game: Game, seat: int) -> None:
    _require_playing(game, seat)
    if game.timing.paused_by == "moderator":
        raise Refusal("A moderator paused this game, and only a moderator can resume it.")
    unpause(game)


def reclaim(game: Game, seat: int) -> None:
    if game.status != "active" or game.computers.pop(seat, None) is None:
        raise Refusal("The computer is not playing your seat.")


def unpause(game: Game) -> None:
    if not game.timing.paused_by:
        raise Refusal("The game is not paused.")
    game.timing.paused_by = None
    clocks.wind(game, afresh=True)


def require_active(game: Game) -> None:
    if game.status != "active":
        raise Refusal("That game is not being played.")


def _require_playing(game: Game, seat: int) -> None:
    require_active(game)
    if seat not in game.people:
        raise Refusal("Only those who are still playing can do that.")
