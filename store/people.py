"""People's display names, wherever they are kept."""

from sqlalchemy import Connection

from store.tables import awards, predictions, ratings, season_ratings, seats


def rename(connection: Connection, guild_id: int, user_id: int, name: str, unless: str) -> None:
    """Rows that already have the name `unless` keep it."""
    for table in (seats, ratings, predictions, season_ratings, awards):
        theirs = table.c.guild_id == guild_id, table.c.user_id == user_id
        outdated = table.c.name.not_in((name, unless))
        connection.execute(table.update().where(*theirs, outdated).values(name=name))
