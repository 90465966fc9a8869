"""Ratings, and the rated games behind them."""

from collections.abc import Collection
from functools import cache

from sqlalchemy import BigInteger, Connection, Select, and_, bindparam, func, select

from store.database import Record, rows, upsert
from store.tables import games, ratings, results, seats


def lock_guild(connection: Connection, guild_id: int) -> None:
    """Until the transaction ends, no other changes the guild's ratings, records or seasons."""
    if connection.dialect.name == "postgresql":  # SQLite has only one writer anyway.
        connection.execute(select(func.pg_advisory_xact_lock(guild_id)))


def note_result(
    connection: Connection, guild_id: int, game_id: str, ladder: str, winner: int | None
) -> None:
    lock_guild(connection, guild_id)
    row = {"guild_id": guild_id, "game_id": game_id, "ladder": ladder, "winner": winner}
    connection.execute(results.insert(), row)


def of_players(
    connection: Connection, guild_id: int, ladder: str, user_ids: Collection[int]
) -> dict[int, Record]:
    query = select(ratings).where(
        ratings.c.guild_id == guild_id, ratings.c.ladder == ladder, ratings.c.user_id.in_(user_ids)
    )
    return {row.user_id: row for row in connection.execute(query)}


def put(connection: Connection, **row: object) -> None:
    upsert(connection, ratings, **row)


def of_guild(connection: Connection, guild_id: int) -> list[Record]:
    return rows(connection, select(ratings).where(ratings.c.guild_id == guild_id))


def meetings(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    """One row for each opponent in each of the player's rated games."""
    mine, theirs = seats.alias("mine"), seats.alias("theirs")
    query = (
        select(theirs.c.user_id, theirs.c.name, theirs.c.seat, results.c.winner, results.c.game_id)
        .add_columns(mine.c.seat.label("own_seat"))
        .select_from(mine)
        .join(results, and_(results.c.guild_id == guild_id, results.c.game_id == mine.c.game_id))
        .join(theirs, and_(theirs.c.guild_id == guild_id, theirs.c.game_id == mine.c.game_id))
        .where(mine.c.guild_id == guild_id, mine.c.user_id == user_id, theirs.c.seat != mine.c.seat)
    )
    return rows(connection, query)


def times_ended_so(
    connection: Connection,
    guild_id: int,
    user_ids: Collection[int],
    winner: int | None,
    since: float,
) -> int:
    """How many rated games between all these people that user has won; with None, were drawn."""
    values = {"guild": guild_id, "users": list(user_ids), "people": len(user_ids), "since": since}
    query = _count_of_like_endings(is_draw=winner is None)
    return connection.execute(query, values | {"victor": winner}).scalar_one()


@cache  # Building it takes several times as long as running it.
def _count_of_like_endings(is_draw: bool) -> Select[int]:
    guild_id = bindparam("guild", type_=BigInteger)
    together = (
        select(seats.c.game_id)
        .where(
            seats.c.guild_id == guild_id, seats.c.user_id.in_(bindparam("users", expanding=True))
        )
        .group_by(seats.c.game_id)
        .having(func.count() == bindparam("people"))
        .correlate(None)
    )
    rated = results.join(
        games, and_(games.c.guild_id == results.c.guild_id, games.c.id == results.c.game_id)
    )
    recent = results.c.guild_id == guild_id, games.c.updated_at >= bindparam("since")
    theirs = seats.c.guild_id == guild_id, seats.c.game_id == results.c.game_id
    won = (
        select(seats.c.seat)
        .where(*theirs, seats.c.user_id == bindparam("victor"))
        .scalar_subquery()
    )
    alike = results.c.winner.is_(None) if is_draw else results.c.winner == won
    query = select(func.count()).select_from(rated).where(*recent, alike)
    return query.where(results.c.game_id.in_(together))
