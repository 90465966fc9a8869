"""The fighters that players have saved."""

from sqlalchemy import ColumnElement, Connection, and_, select

from store.database import Record, rows, upsert
from store.tables import fighters


def _owned_by(guild_id: int, user_id: int) -> ColumnElement[bool]:
    return and_(fighters.c.guild_id == guild_id, fighters.c.user_id == user_id)


def owned(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    return rows(connection, select(fighters).where(_owned_by(guild_id, user_id)))


def of_guild(connection: Connection, guild_id: int) -> list[Record]:
    return rows(connection, select(fighters).where(fighters.c.guild_id == guild_id))


def put(connection: Connection, guild_id: int, user_id: int, fighter_id: str, sheet: bytes) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "id": fighter_id, "sheet": sheet}
    upsert(connection, fighters, **row)


def remove(connection: Connection, guild_id: int, user_id: int, fighter_id: str) -> None:
    mine = _owned_by(guild_id, user_id)
    connection.execute(fighters.delete().where(mine, fighters.c.id == fighter_id))
