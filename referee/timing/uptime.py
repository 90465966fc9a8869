"""Making sure that time during which the bot was down counts against nobody."""

from referee.storage import Referee
from store import games
from store.documents import HOST, Document
from store.shards import Shards

BEAT = 60.0
"""The least time between notes that the bot is up."""


class Uptime:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._noted_at = 0.0
        self.is_up = False

    async def came_up(self) -> None:
        """Moves every deadline back by the time since each shard was last known to be served."""
        if self.is_up:
            return
        database, shards = self._referee.database, self._referee.shards
        for shard in shards.ids:
            last = await self._heartbeat(shard).get(database, HOST) or await _ANY.get(
                database, HOST
            )
            now = self._referee.clock()
            async with database.transaction() as connection:
                if last is not None and last < now:
                    await games.postpone_all(connection, Shards(shards.total, (shard,)), now - last)
                await self._heartbeat(shard).put_in(connection, now, HOST)
        self.is_up = True

    async def went_down(self) -> None:
        was_up, self.is_up = self.is_up, False
        if was_up:
            await self._note()

    async def beat(self) -> None:
        if self._referee.clock() >= self._noted_at + BEAT:
            await self._note()

    async def _note(self) -> None:
        self._noted_at = self._referee.clock()
        async with self._referee.database.transaction() as connection:
            for document in (_ANY, *map(self._heartbeat, self._referee.shards.ids)):
                await document.put_in(connection, self._noted_at, HOST)

    def _heartbeat(self, shard: int) -> Document[float]:
        return Document(f"up:{shard}/{self._referee.shards.total}", float)


_ANY = Document("up", float)
"""For a shard that is new because the number of shards has changed."""
