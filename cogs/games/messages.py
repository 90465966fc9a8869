"""The short messages beside a game's card: calls, announcements and results."""

from typing import Any

from cogs.games.status import verdict
from cogs.games.words import link_to, matchup, name_of
from cogs.presenter import Presenter
from cogs.ui.card import GOLD, GREEN, GREY, RED, Card, link
from cogs.ui.text import when
from referee.game import Game
from referee.notices import Announce, Call
from referee.timing import clocks

_ANNOUNCEMENTS = {
    "forfeited": "{player} has missed three deadlines in a row, and forfeits.",
    "replaced": "{player} has missed three deadlines in a row. The computer plays on for them.",
    "abandoned": "Nobody has been playing, so the game is closed with no result.",
    "paused": "{moderator} has paused the game, as a moderator.",
    "resumed": "{moderator} has resumed the game, as a moderator.",
    "ended": "{moderator} has ended the game, as a moderator. It is unrated.",
    "reseated": "{moderator} has seated {player}, as a moderator. The game is now unrated.",
}


def call_card(game: Game, presenter: Presenter[Any], call: Call, in_channel: bool) -> Card:
    user_id, deadline = game.players[call.seat].user_id, when(clocks.deadline(game))
    if call.urgency == "turn":
        text = f"<@{user_id}>, it is your move in {matchup(game)}."
        text += f" Play {deadline}." if clocks.is_timed(game) else ""
    elif clocks.is_timed(game):
        text = f"⏰ <@{user_id}>, your time in {matchup(game)} runs out {deadline}."
    else:
        text = f"<@{user_id}>, nobody has touched {matchup(game)} for weeks. It closes {deadline}."
    card = Card(text, RED if call.urgency == "warning" else GOLD).ping([user_id])
    if clocks.is_timed(game) and (
        call.urgency == "warning" or clocks.is_last_chance(game, call.seat)
    ):
        card.text(_consequence(game, call.seat, presenter.missed_move))
    if not in_channel:
        card.text(presenter.private_news(game, call.seat))
    return card.buttons(
        presenter.call_button(game) if in_channel else None,
        link("Go to the card", link_to(game)),
    )


def _consequence(game: Game, seat: int, missed_move: str) -> str:
    fate = "the computer takes your seat" if game.timing.computer_takes_over else "you forfeit"
    if clocks.is_last_chance(game, seat):
        return f"**This would be your third miss in a row: {fate}.**"
    return f"-# Then {missed_move}. At the third miss in a row, {fate}."


def announcement(game: Game, notice: Announce) -> Card:
    player = "" if notice.seat is None else name_of(game, notice.seat)
    text = _ANNOUNCEMENTS[notice.what].format(player=player, moderator=f"<@{notice.moderator}>")
    return Card(text, GREY).text(f"-# {matchup(game)}")


def result_card(game: Game) -> Card:
    card = Card(f"**{verdict(game)}**\n-# {game.kind.name.title()}: {matchup(game)}", GREEN)
    return card.buttons(link("See the game", link_to(game)))
