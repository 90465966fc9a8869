"""What players can agree on: a pause, a draw, or an end with no result."""

from referee.game import Game
from referee.notices import Announce, News, OfferCall
from referee.pace import Offer
from referee.timing import calls, clocks
from rules.errors import Refusal

MOST_IN_A_DAY = 3
"""For each player in each game, since every offer pings the others."""


def agree(game: Game, seat: int, offer: Offer) -> None:
    """Makes or joins an offer, which takes effect once every person still playing is in it."""
    require_playing(game, seat)
    timing = game.timing
    if offer == "pause" and timing.paused_by:
        raise Refusal("The game is already paused.")
    asked = [other for other in game.people if other != seat]
    if game.fixture and offer != "pause" and not asked:
        raise Refusal("In a tournament the computer accepts no draw. Play on, or resign.")
    if asked and offer not in timing.offers:
        recent = [at for at in timing.offered_at.get(seat, ()) if game.now - at < clocks.DAY]
        if len(recent) >= MOST_IN_A_DAY:
            raise Refusal(
                f"You have made {MOST_IN_A_DAY} offers in this game within a day, and each one "
                "pings the others. Play on, or try again tomorrow."
            )
        timing.offered_at[seat] = [*recent, game.now]
        game.notices.append(OfferCall(offer, seat))
    timing.offers[offer] = sorted({*timing.offers.get(offer, ()), seat})


def unanswered(game: Game, seat: int | None) -> list[Offer]:
    """The offers that wait for the seat."""
    if seat not in game.people:
        return []
    return [offer for offer, agreed in game.timing.offers.items() if seat not in agreed]


def answer(game: Game, seat: int, offer: Offer, agrees: bool) -> None:
    require_playing(game, seat)
    if offer not in game.timing.offers:
        raise Refusal("That offer is no longer open.")
    if agrees:
        agree(game, seat, offer)
    elif seat not in (agreed := game.timing.offers.pop(offer)):
        game.notices.append(Announce("refused", seat, offer=offer, tell=tuple(agreed)))


def settle(game: Game) -> None:
    """Carries out each offer that everyone still playing has agreed to.

    Playing on declines an offer to end the game, or it could be kept as insurance against losing.
    """
    timing, people = game.timing, set(game.people)
    movers = game.kind.movers(game) & people
    for offer, agreed in list(timing.offers.items()):
        if game.status != "active" or (offer != "pause" and not movers <= set(agreed)):
            del timing.offers[offer]
            game.card_is_current = False
        elif people and people <= set(agreed):
            del timing.offers[offer]
            _carry_out(game, offer)


def resume(game: Game, seat: int) -> None:
    require_playing(game, seat)
    if game.timing.paused_by == "moderator":
        raise Refusal("A moderator paused this game, and only a moderator can resume it.")
    game.actor = seat
    unpause(game)


def reclaim(game: Game, seat: int) -> None:
    if game.status != "active" or game.computers.pop(seat, None) is None:
        raise Refusal("The computer is not playing your seat.")


def unpause(game: Game, moderator: int | None = None) -> None:
    if not game.timing.paused_by:
        raise Refusal("The game is not paused.")
    game.timing.paused_by = None
    clocks.wind(game, afresh=True)
    clocks.count_as_called(game, game.waiting)
    news: News = "resumed" if moderator else "unpaused"
    game.notices.append(Announce(news, game.actor, moderator, calls.others(game)))


def require_active(game: Game) -> None:
    if game.status != "active":
        raise Refusal("That game is not being played.")


def require_playing(game: Game, seat: int) -> None:
    require_active(game)
    if seat not in game.people:
        raise Refusal("Only those who are still playing can do that.")


def _carry_out(game: Game, offer: Offer) -> None:
    if offer != "pause":
        game.close("drawn" if offer == "draw" else "voided")
        return
    game.timing.paused_by = "players"
    clocks.wind(game, afresh=True)
    if seats := calls.others(game):
        game.notices.append(Announce("agreed", offer=offer, tell=seats))
