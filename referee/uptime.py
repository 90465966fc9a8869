"""Making sure that time during which the bot was down counts against nobody."""

from sqlalchemy import Connection

from referee.storage import Storage
from store import games, tournaments
from store.documents import HOST, Document
from store.shards import Shards

BEAT = 60.0
"""The least time between notes that the bot is up."""


class Uptime:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._noted_at = 0.0
        self.is_up = False

    async def came_up(self) -> None:
        """Moves every deadline back by the time since each shard was last known to be served."""
        if not self.is_up:
            for shard in self._storage.shards.ids:
                await self._storage.database.write(self._make_up_for, shard, self._storage.clock())
            self.is_up = True

    async def went_down(self) -> None:
        was_up, self.is_up = self.is_up, False
        if was_up:
            await self._note()

    async def beat(self) -> None:
        if self._storage.clock() >= self._noted_at + BEAT:
            await self._note()

    def _make_up_for(self, connection: Connection, shard: int, now: float) -> None:
        last = self._heartbeat(shard).get(connection, HOST) or _ANY.get(connection, HOST)
        if last is not None and last < now:
            own = Shards(self._storage.shards.total, (shard,))
            games.postpone_all(connection, own, now - last)
            tournaments.stop_clocks(connection, own, now - last, now)
        self._heartbeat(shard).put(connection, now, HOST)

    async def _note(self) -> None:
        self._noted_at = now = self._storage.clock()

        def write(connection: Connection) -> None:
            for document in (_ANY, *map(self._heartbeat, self._storage.shards.ids)):
                document.put(connection, now, HOST)

        await self._storage.database.write(write)

    def _heartbeat(self, shard: int) -> Document[float]:
        return Document(f"up:{shard}/{self._storage.shards.total}", float)


_ANY = Document("up", float)
"""For a shard that is new because the number of shards has changed."""
