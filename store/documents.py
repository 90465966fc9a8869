"""Small JSON values that belong to a player, a guild or the host."""

from typing import Generic, TypeVar

import msgspec
from sqlalchemy import Connection, and_, bindparam, select

from store.database import upsert
from store.prepared import PreparedChange, PreparedQuery
from store.tables import documents

T = TypeVar("T")

HOST = 0
"""In place of a guild id."""

_THIS = and_(*(column == bindparam(column.name) for column in documents.primary_key))
_GET = PreparedQuery(select(documents.c.body).where(_THIS))
_REMOVE = PreparedChange(documents.delete().where(_THIS))


class Document(Generic[T]):
    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self._decoder = msgspec.json.Decoder(shape)

    def get(self, connection: Connection, guild_id: int, user_id: int = 0) -> T | None:
        found = _GET.rows(connection, **self._key(guild_id, user_id))
        return self._decoder.decode(found[0].body) if found else None

    def put(self, connection: Connection, value: T, guild_id: int, user_id: int = 0) -> None:
        key = self._key(guild_id, user_id)
        upsert(connection, documents, **key, body=msgspec.json.encode(value))

    def remove(self, connection: Connection, guild_id: int, user_id: int = 0) -> bool:
        return bool(_REMOVE.run(connection, self._key(guild_id, user_id)))

    def _key(self, guild_id: int, user_id: int) -> dict[str, object]:
        return {"guild_id": guild_id, "user_id": user_id, "name": self.name}
