"""People's display names, wherever they are kept."""

from sqlalchemy import Connection, select

from store.tables import (
    awards,
    champion_calls,
    entrants,
    predictions,
    ratings,
    season_ratings,
    seats,
)


def rename(connection: Connection, guild_id: int, user_id: int, name: str, unless: str) -> None:
    """Rows that already have the name `unless` keep it."""
    for table in (seats, ratings, predictions, season_ratings, awards, entrants, champion_calls):
        theirs = table.c.guild_id == guild_id, table.c.user_id == user_id
        outdated = table.c.name.not_in((name, unless))
        connection.execute(table.update().where(*theirs, outdated).values(name=name))


def name_of(connection: Connection, guild_id: int, user_id: int) -> str | None:
    theirs = seats.c.guild_id == guild_id, seats.c.user_id == user_id
    name: str | None = connection.scalar(select(seats.c.name).where(*theirs).limit(1))
    return name
