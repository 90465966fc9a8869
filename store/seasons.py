"""Seasons, their ladders and their awards."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, literal, select

from store.database import Record, rows, upsert
from store.shards import Shards
from store.tables import awards, season_ratings, seasons

_OWN_AWARDS = awards, literal("").label("tournament")
"""In the shape that a tournament's trophies have."""
_RUNNING = select(seasons).where(
    seasons.c.guild_id == bindparam("guild"), seasons.c.ended_at.is_(None)
)


def _this(guild_id: int, number: int) -> ColumnElement[bool]:
    return and_(seasons.c.guild_id == guild_id, seasons.c.number == number)


def of_guild(connection: Connection, guild_id: int) -> list[Record]:
    """The latest first."""
    query = select(seasons).where(seasons.c.guild_id == guild_id)
    return rows(connection, query.order_by(seasons.c.number.desc()))


def numbered(connection: Connection, guild_id: int, number: int) -> Record | None:
    return connection.execute(select(seasons).where(_this(guild_id, number))).first()


def running(connection: Connection, guild_id: int) -> Record | None:
    return connection.execute(_RUNNING, {"guild": guild_id}).first()


def put(connection: Connection, /, **row: object) -> None:
    upsert(connection, seasons, **row)


def amend(connection: Connection, /, guild_id: int, number: int, **values: object) -> None:
    connection.execute(seasons.update().where(_this(guild_id, number)).values(values))


def due(connection: Connection, shards: Shards, now: float, limit: int) -> list[Record]:
    query = select(seasons).where(seasons.c.due_at <= now, shards.own(seasons.c.guild_id))
    return rows(connection, query.order_by(seasons.c.due_at).limit(limit))


def next_due(connection: Connection, shards: Shards) -> float | None:
    query = select(func.min(seasons.c.due_at)).where(shards.own(seasons.c.guild_id))
    earliest: float | None = connection.scalar(query)
    return earliest


def ratings(connection: Connection, guild_id: int, number: int) -> list[Record]:
    columns = season_ratings.c
    query = select(season_ratings).where(columns.guild_id == guild_id, columns.season == number)
    return rows(connection, query)


def ratings_of(
    connection: Connection, guild_id: int, number: int, ladder: str, user_ids: Collection[int]
) -> dict[int, Record]:
    columns = season_ratings.c
    query = select(season_ratings).where(columns.guild_id == guild_id, columns.season == number)
    theirs = query.where(columns.ladder == ladder, columns.user_id.in_(user_ids))
    return {row.user_id: row for row in connection.execute(theirs)}


def put_rating(connection: Connection, /, **row: object) -> None:
    upsert(connection, season_ratings, **row)


def add_awards(connection: Connection, values: Sequence[Mapping[str, object]]) -> None:
    if values:
        connection.execute(awards.insert(), values)


def awards_in(connection: Connection, guild_id: int, number: int) -> list[Record]:
    query = select(*_OWN_AWARDS).where(awards.c.guild_id == guild_id, awards.c.season == number)
    return rows(connection, query)


def awards_of(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    """Each with its season's name and end."""
    same_season = and_(seasons.c.guild_id == guild_id, seasons.c.number == awards.c.season)
    query = (
        select(*_OWN_AWARDS, seasons.c.name.label("season_name"), seasons.c.ended_at)
        .join_from(awards, seasons, same_season)
        .where(awards.c.guild_id == guild_id, awards.c.user_id == user_id)
    )
    return rows(connection, query)
