"""Small JSON values that belong to a player, a guild or the host."""

from typing import Generic, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, and_, select

from store.database import upsert
from store.tables import documents

T = TypeVar("T")

HOST = 0
"""In place of a guild id."""


class Document(Generic[T]):
    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self._decoder = msgspec.json.Decoder(shape)

    def get(self, connection: Connection, guild_id: int, user_id: int = 0) -> T | None:
        body = connection.scalar(select(documents.c.body).where(self._at(guild_id, user_id)))
        return None if body is None else self._decoder.decode(body)

    def put(self, connection: Connection, value: T, guild_id: int, user_id: int = 0) -> None:
        key = {"guild_id": guild_id, "user_id": user_id, "name": self.name}
        upsert(connection, documents, **key, body=msgspec.json.encode(value))

    def remove(self, connection: Connection, guild_id: int, user_id: int = 0) -> bool:
        found = documents.delete().where(self._at(guild_id, user_id))
        return bool(connection.execute(found).rowcount)

    def _at(self, guild_id: int, user_id: int) -> ColumnElement[bool]:
        columns = documents.c
        return and_(
            columns.guild_id == guild_id, columns.user_id == user_id, columns.name == self.name
        )
