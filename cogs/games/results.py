"""A finished game's result post, and the words for records and ratings."""

from collections.abc import Mapping

from cogs.app import App
from cogs.games import access
from cogs.games.status import verdict
from cogs.games.words import fixture_name, link_to, name_of, rules_name
from cogs.presenter import FinalScore
from cogs.ui.card import GREEN, Card, link
from cogs.ui.text import plain
from referee.careers import performances
from referee.careers.performances import Performance
from referee.game import Game
from referee.guild import ladder, preferences
from referee.guild.ladder import RatingChange, WinRecord
from rules.names import count


def ladder_title(name: str) -> str:
    return name.replace("-", " ").title()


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
    presenter = app.presenter(game)
    score, lines = presenter.final_score(game), [f"**{verdict(game)}**"]
    for seat in _best_first(game):
        lines.append(f"**{name_of(game, seat)}** · {_fared(game, score, seat)}")
        lines.append(_ratings(by_seat[seat]) if seat in by_seat else "")
    rated_on = ladder.ladder_of(game)
    about = (
        fixture_name(game),
        f"{game.kind.name.title()} of {count(score.turns, 'turn')}",
        rules_name(game),
        f"{ladder_title(rated_on)} ladder" if rated_on else "unrated",
    )
    lines += [presenter.aftermath(game), f"-# {' · '.join(filter(None, about))}"]
    return Card(accent=GREEN).text(*lines).buttons(link("See the game", link_to(game)))


async def in_brief(app: App, game: Game) -> list[str]:
    """A line for each seat, under the ping that says that a game is over."""
    by_seat, lines = await performances.in_game(app.storage, game), []
    score = app.presenter(game).final_score(game)
    for seat in _best_first(game):
        change = by_seat[seat].change if seat in by_seat else None
        rating = f" · rating {_moved(change)}" if change else ""
        lines.append(f"-# {name_of(game, seat)}: {_fared(game, score, seat)}{rating}")
    return lines


def _best_first(game: Game) -> list[int]:
    places = game.standings.places
    return [seat for team in sorted(game.teams, key=lambda team: places[team[0]]) for seat in team]


def _fared(game: Game, score: FinalScore, seat: int) -> str:
    return f"{plain(game.kind.fielded(game, seat).name)} · {score.by_seat[seat]}"


def _ratings(performance: Performance) -> str:
    changes = {"Rating": performance.change, "this season": performance.season_change}
    told = [f"{label} {_moved(change)}" for label, change in changes.items() if change]
    return f"-# {' · '.join(told)}" if told else ""


def _moved(change: RatingChange) -> str:
    return f"{change.after} ({signed(change.gain)})"
