"""Ratings, and the rated games behind them."""

from collections.abc import Collection

from sqlalchemy import and_, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from store.database import Database, Record, upsert
from store.tables import ratings, results, seats


async def note_result(
    connection: AsyncConnection, guild_id: int, game_id: str, ladder: str, winner: int | None
) -> None:
    if connection.dialect.name == "postgresql":  # SQLite has only one writer anyway.
        await connection.execute(select(func.pg_advisory_xact_lock(guild_id)))
    row = {"guild_id": guild_id, "game_id": game_id, "ladder": ladder, "winner": winner}
    await connection.execute(results.insert(), row)


async def of_players(
    connection: AsyncConnection, guild_id: int, ladder: str, user_ids: Collection[int]
) -> dict[int, Record]:
    query = select(ratings).where(
        ratings.c.guild_id == guild_id, ratings.c.ladder == ladder, ratings.c.user_id.in_(user_ids)
    )
    return {row.user_id: row for row in await connection.execute(query)}


async def put(connection: AsyncConnection, **row: object) -> None:
    await connection.execute(upsert(connection, ratings, **row))


async def of_guild(database: Database, guild_id: int) -> list[Record]:
    return await database.rows(select(ratings).where(ratings.c.guild_id == guild_id))


async def meetings(database: Database, guild_id: int, user_id: int) -> list[Record]:
    """One row for each opponent in each of the player's rated games."""
    mine, theirs = seats.alias("mine"), seats.alias("theirs")
    query = (
        select(theirs.c.user_id, theirs.c.name, theirs.c.seat, results.c.winner)
        .add_columns(mine.c.seat.label("own_seat"))
        .select_from(mine)
        .join(results, and_(results.c.guild_id == guild_id, results.c.game_id == mine.c.game_id))
        .join(theirs, and_(theirs.c.guild_id == guild_id, theirs.c.game_id == mine.c.game_id))
        .where(mine.c.guild_id == guild_id, mine.c.user_id == user_id, theirs.c.seat != mine.c.seat)
    )
    return await database.rows(query)
