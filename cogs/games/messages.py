"""The short messages beside a game's card: calls, announcements and results."""

from collections.abc import Sequence
from typing import Any

from cogs.games.status import OFFERS, verdict
from cogs.games.words import carrying_on, fixture_name, link_to, matchup, name_of
from cogs.presenter import Presenter
from cogs.ui.card import Button, link
from cogs.ui.ping import Ping
from cogs.ui.text import when
from referee.game import Game
from referee.notices import Announce, News, OfferCall, Urgency
from referee.timing import clocks

_NEWS: dict[News, str] = {
    "forfeited": "{player} has missed three deadlines in a row, and forfeits {game}.",
    "replaced": "{player} has missed three deadlines in a row, so the computer plays on for them "
    "in {game}. To take the seat back, press **More** on its card.",
    "abandoned": "Nobody has been playing {game}, so it is closed with no result.",
    "paused": "{moderator} has paused {game}, as a moderator.",
    "resumed": "{moderator} has resumed {game}, as a moderator. Its clock is running.",
    "tournament-resumed": "The tournament has resumed, and with it {game}. Its clock is running.",
    "ended": "{moderator} has ended {game}, as a moderator. It is unrated.",
    "reseated": "{moderator} has seated {player} in {game}, as a moderator. It is now unrated.",
    "out": "{player} is out of {game}.",
    "ally-late": "Your ally {player} is about to miss a third deadline in a row in {game}, and "
    "with it lose their seat.",
    "over": "{verdict}: {game} is over.",
    "resigned": "{player} has resigned {game}.",
    "unpaused": "{player} has resumed {game}, and its clock is running.",
    "removed": "{player} has taken you out of their lobby.",
    "rematch": "{player} wants a rematch of your campaign. Press Join on its card.",
    "agreed": "Everyone has agreed to {offer} in {game}. To resume, press **More** on its card.",
    "refused": "{player} has turned down {offer} in {game}.",
}
_LOBBY_FATES = {"declined": "was declined", "withdrawn": "was called off", "expired": "has expired"}


def call(
    game: Game, presenter: Presenter[Any], urgency: Urgency, seats: Sequence[int], in_channel: bool
) -> Ping:
    """Of several seats, the same must be wanted."""
    deadline, is_timed = when(clocks.deadline(game)), clocks.is_timed(game)
    if urgency == "turn":
        lines = [f"It is your move in {_named(game)}. {presenter.wanted(game, seats[0])}"]
        lines += [f"-# Time runs out {deadline}."] if is_timed else []
    elif is_timed:
        lines = [f"⏰ Your time in {_named(game)} is nearly up.", f"It runs out {deadline}."]
    else:
        lines = [f"Nobody has touched {_named(game)} for weeks.", f"It closes {deadline}."]
    if is_timed:
        lines += _consequences(game, urgency, seats, presenter.missed_move)
    if not in_channel:
        lines.append(presenter.private_news(game, seats[0]))
    short_cut = presenter.call_button(game) if in_channel else None
    return Ping("\n".join(filter(None, lines)), (short_cut, _to_the_card(game)))


def lobby_call(game: Game, presenter: Presenter[Any], seat: int) -> Ping:
    return Ping(presenter.wanted(game, seat), (_to_the_card(game),))


def offer_call(game: Game, notice: OfferCall) -> Ping:
    offer = f"{name_of(game, notice.seat)} offers {OFFERS[notice.offer]} in {_named(game)}."
    return Ping(f"{offer} Answer on its card.", (_to_the_card(game),))


def announcement(
    game: Game,
    presenter: Presenter[Any],
    notice: Announce,
    result: Sequence[str],
    sequel: Ping | None,
) -> Ping:
    """`sequel` is what follows in the game's tournament."""
    if notice.what == "over" and not game.played:
        fate = _LOBBY_FATES.get(game.closure or "", "was closed")
        return Ping(f"The {game.kind.name} {matchup(game)} {fate}.")
    text = _NEWS[notice.what].format(
        player="" if notice.seat is None else name_of(game, notice.seat),
        moderator=f"<@{notice.moderator}>",
        game=_named(game),
        verdict=verdict(game) if notice.ends_game else "",
        offer=OFFERS[notice.offer] if notice.offer else "",
    )
    if notice.what in ("out", "forfeited") and notice.seat is not None and not notice.ends_game:
        otherwise = "The others play on." if notice.what == "out" else ""
        text = f"{text} {carrying_on(game, notice.seat) or otherwise}".rstrip()
    if notice.what != "over" and notice.ends_game and game.status == "finished":
        text += f" {verdict(game)}."
    if notice.ends_game and game.played:
        text = f"{text} {presenter.aftermath(game)}".rstrip()
    sequel = sequel or Ping("")
    lines = f"{text} {sequel.text}".rstrip(), *result
    return Ping("\n".join(lines), (_to_the_card(game), *sequel.buttons))


def _named(game: Game) -> str:
    fixture = f" ({fixture_name(game)})" if game.fixture else ""
    return f"the {game.kind.name} {matchup(game)}{fixture}"


def _to_the_card(game: Game) -> Button:
    return link("Go to the card", link_to(game))


def _consequences(
    game: Game, urgency: Urgency, seats: Sequence[int], missed_move: str
) -> list[str]:
    """A last chance is always told, and by name if others read it too."""
    lines = []
    for seat in seats:
        if clocks.is_last_chance(game, seat):
            whose = f"{name_of(game, seat)}: " if len(seats) > 1 else ""
            lines.append(whose + _consequence(game, seat, missed_move))
        elif urgency == "warning":
            lines.append(_consequence(game, seat, missed_move))
    return list(dict.fromkeys(lines))


def _consequence(game: Game, seat: int, missed_move: str) -> str:
    fate = "the computer takes your seat" if game.timing.computer_takes_over else "you forfeit"
    if game.standing_allies(seat) and not game.timing.computer_takes_over:
        fate = "you are out, and your team plays on without you"
    if clocks.is_last_chance(game, seat):
        return f"**This would be your third miss in a row: {fate}.**"
    return f"-# Then {missed_move}. At the third miss in a row, {fate}."
