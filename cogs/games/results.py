"""A finished game's result post, and the words for records and ratings."""

from collections.abc import Mapping

from cogs.app import App
from cogs.games import access
from cogs.games.status import verdict
from cogs.games.words import link_to, name_of, rules_name
from cogs.ui.card import GREEN, Card, link
from cogs.ui.text import plain
from referee.careers import performances
from referee.careers.performances import Performance
from referee.game import Game
from referee.guild import preferences
from referee.guild.ladder import RatingChange, WinRecord
from rules.names import count


def ladder_title(ladder: str) -> str:
    return ladder.replace("-", " ").title()


def record_words(tally: WinRecord) -> str:
    drawn = f", {tally.draws} drawn" if tally.draws else ""
    return f"{tally.wins} won, {tally.losses} lost{drawn}"


def signed(gain: int) -> str:
    return f"{gain:+}".replace("-", "−")


def rating_line(game: Game, by_seat: Mapping[int, Performance]) -> str:
    """For a finished game's card. Nothing if it was unrated."""
    rated = [(each, each.change) for _, each in sorted(by_seat.items()) if each.change]
    moves = (f"{name_of(game, each.seat)} {_moved(change)}" for each, change in rated)
    return f"-# 📈 Rating: {' · '.join(moves)}" if rated else ""


async def post(app: App, game: Game, nonce: str) -> bool:
    """In the guild's results channel, unless that would show the game to more people."""
    channel_id = (await preferences.of_guild(app.storage, game.guild_id)).results_channel
    if not (channel_id and await access.may_show_in(app, game, channel_id)):
        return False
    card = result_card(app, game, await performances.in_game(app.storage, game))
    return bool(await app.channels.post(channel_id, card, nonce))


def result_card(app: App, game: Game, by_seat: Mapping[int, Performance]) -> Card:
    presenter, standings = app.presenter(game), game.standings
    score, lines = presenter.final_score(game), [f"**{verdict(game)}**"]
    for team in sorted(game.teams, key=lambda team: standings.places[team[0]]):
        for seat in team:
            fielded = plain(game.kind.fielded(game, seat).name)
            lines.append(f"**{name_of(game, seat)}** · {fielded} · {score.by_seat[seat]}")
            lines.append(_ratings(by_seat[seat]) if seat in by_seat else "")
    ladder = next((each.ladder for each in by_seat.values() if each.ladder), None)
    rated = f"{ladder_title(ladder)} ladder" if ladder else "unrated"
    about = f"{game.kind.name.title()} of {count(score.turns, 'turn')} · {rules_name(game)}"
    card = Card(accent=GREEN).text(*lines, presenter.aftermath(game), f"-# {about} · {rated}")
    return card.buttons(link("See the game", link_to(game)))


def _ratings(performance: Performance) -> str:
    changes = {"Rating": performance.change, "this season": performance.season_change}
    told = [f"{label} {_moved(change)}" for label, change in changes.items() if change]
    return f"-# {' · '.join(told)}" if told else ""


def _moved(change: RatingChange) -> str:
    return f"{change.after} ({signed(change.gain)})"
