"""The fighters that players have saved."""

from sqlalchemy import ColumnElement, and_, select

from store.database import Database, Record, upsert
from store.tables import fighters


def _owned_by(guild_id: int, user_id: int) -> ColumnElement[bool]:
    return and_(fighters.c.guild_id == guild_id, fighters.c.user_id == user_id)


async def owned(database: Database, guild_id: int, user_id: int) -> list[Record]:
    return await database.rows(select(fighters).where(_owned_by(guild_id, user_id)))


async def put(
    database: Database, guild_id: int, user_id: int, fighter_id: str, sheet: bytes
) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "id": fighter_id, "sheet": sheet}
    async with database.transaction() as connection:
        await connection.execute(upsert(connection, fighters, **row))


async def remove(database: Database, guild_id: int, user_id: int, fighter_id: str) -> None:
    mine = _owned_by(guild_id, user_id)
    await database.write(fighters.delete().where(mine, fighters.c.id == fighter_id))
