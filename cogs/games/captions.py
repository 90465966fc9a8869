"""A game in a list, told apart from others between the same players."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from cogs.app import App
from cogs.games.words import versus
from referee.game import Game
from rules.names import shorten

LABEL_LIMIT = 100


def caption(app: App, game: Game, limit: int = LABEL_LIMIT) -> str:
    """Menus cannot show a reader's own time, so the date is in UTC."""
    players = versus(game, [player.name for player in game.players])
    day = datetime.fromtimestamp(game.dated, UTC)
    ending = f" · {day.day} {day:%b}"
    start = f"{game.kind.name.title()}: {shorten(players, limit // 2)} · "
    return start + shorten(app.presenter(game).about(game), limit - len(start + ending)) + ending


def captions(app: App, games: Sequence[Game]) -> dict[str, str]:
    """By id. Games that would still look alike get their ids as well."""
    labels = {game.id: caption(app, game) for game in games}
    times = Counter(labels.values())
    for game in games:
        if times[labels[game.id]] > 1:
            labels[game.id] = f"{caption(app, game, LABEL_LIMIT - len(game.id) - 3)} ({game.id})"
    return labels
