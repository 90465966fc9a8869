"""The fighters that players have saved."""

from sqlalchemy import Connection, bindparam, select

from store.database import Record, rows, upsert
from store.tables import fighters

_OWNED = select(fighters).where(
    fighters.c.guild_id == bindparam("guild"), fighters.c.user_id == bindparam("user")
)


def owned(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    return rows(connection, _OWNED, guild=guild_id, user=user_id)


def of_guild(connection: Connection, guild_id: int) -> list[Record]:
    return rows(connection, select(fighters).where(fighters.c.guild_id == guild_id))


def put(connection: Connection, guild_id: int, user_id: int, fighter_id: str, sheet: bytes) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "id": fighter_id, "sheet": sheet}
    upsert(connection, fighters, **row)


def remove(connection: Connection, guild_id: int, user_id: int, fighter_id: str) -> None:
    mine = fighters.c.guild_id == guild_id, fighters.c.user_id == user_id
    connection.execute(fighters.delete().where(*mine, fighters.c.id == fighter_id))
