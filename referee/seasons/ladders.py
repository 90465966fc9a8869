"""A season's ladders. They work as the all-time ones do, and everyone starts afresh."""

from functools import partial

from sqlalchemy import Connection

from referee.game import Game
from referee.guild import ladder
from referee.guild.ladder import Rung
from referee.seasons.season import Season, running_in, save
from referee.storage import Storage
from store import performances, seasons


def count(connection: Connection, game: Game) -> None:
    """A reaction, after the one that records performances. A game counts where it ends."""
    guild_id, season = game.guild_id, running_in(connection, game.guild_id)
    if season is None or (season.ends_at is not None and game.now > season.ends_at):
        return
    performances.amend(connection, guild_id, game.id, season=season.number)
    if (name := ladder.ladder_of(game)) is None:
        return
    known = seasons.ratings_of(connection, guild_id, season.number, name, ladder.user_ids(game))
    put = partial(seasons.put_rating, connection, season=season.number, ladder=name)
    for seat, (before, after) in ladder.rate(
        connection, game, known, put, season.started_at
    ).items():
        performances.amend(
            connection, guild_id, game.id, seat, season_before=before, season_after=after
        )
    save(connection, season, game.now)


def rungs_in(connection: Connection, season: Season) -> list[Rung]:
    return ladder.ranked(seasons.ratings(connection, season.guild_id, season.number))


async def rungs(storage: Storage, season: Season) -> list[Rung]:
    """Best first."""
    return await storage.database.for_presses.read(rungs_in, season)
