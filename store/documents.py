"""Small JSON values that belong to a player, a guild or the host."""

from typing import Generic, TypeVar

import msgspec
from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from store.database import Database, upsert
from store.tables import documents

T = TypeVar("T")

HOST = 0
"""In place of a guild id."""


class Document(Generic[T]):
    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self._decoder = msgspec.json.Decoder(shape)

    async def get(self, database: Database, guild_id: int, user_id: int = 0) -> T | None:
        rows = await database.rows(select(documents.c.body).where(self._at(guild_id, user_id)))
        return self._decoder.decode(rows[0].body) if rows else None

    async def put(self, database: Database, value: T, guild_id: int, user_id: int = 0) -> None:
        async with database.transaction() as connection:
            await self.put_in(connection, value, guild_id, user_id)

    async def put_in(
        self, connection: AsyncConnection, value: T, guild_id: int, user_id: int = 0
    ) -> None:
        key = {"guild_id": guild_id, "user_id": user_id, "name": self.name}
        await connection.execute(
            upsert(connection, documents, **key, body=msgspec.json.encode(value))
        )

    async def remove(self, database: Database, guild_id: int, user_id: int = 0) -> bool:
        return bool(await database.write(documents.delete().where(self._at(guild_id, user_id))))

    def _at(self, guild_id: int, user_id: int) -> ColumnElement[bool]:
        columns = documents.c
        return and_(
            columns.guild_id == guild_id, columns.user_id == user_id, columns.name == self.name
        )
