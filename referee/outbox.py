"""What must still reach Discord, and when to try it again."""

import secrets
from collections.abc import Iterable

import msgspec
from sqlalchemy import Connection

from referee.notices import Notice, OutboxItem, ShowCard
from referee.storage import Storage
from store import outbox

MOST_ATTEMPTS = 12
LONGEST_WAIT = 3600.0
BATCH = 20
_STRUCK_AT_ONCE = 500

_decode = msgspec.json.Decoder(Notice).decode


def enqueue(
    connection: Connection, guild_id: int, subject: str, notices: Iterable[Notice], now: float
) -> None:
    """Adds items that are due at once, to be sent in order. `subject` is their `game_id`."""
    stamp = f"{int(now):08x}{secrets.token_hex(6)}"
    row = {"guild_id": guild_id, "game_id": subject, "due_at": now, "attempts": 0}
    rows = [
        row | {"id": f"{stamp}{number:03x}", "notice": msgspec.json.encode(notice)}
        for number, notice in enumerate(notices)
    ]
    if rows:
        outbox.add(connection, rows)


class Outbox:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._done: set[str] = set()

    def mark_done(self, item: OutboxItem) -> None:
        """Its row is struck off later, in a batch."""
        self._done.add(item.id)

    async def strike_off_now(self, item: OutboxItem) -> None:
        """Only its own row, or in a rush every sender would strike off everyone else's too."""
        self.mark_done(item)
        await self._remove([item.id])

    async def strike_off(self) -> None:
        done = list(self._done)
        for start in range(0, len(done), _STRUCK_AT_ONCE):
            await self._remove(done[start : start + _STRUCK_AT_ONCE])

    async def add_cards(self, games: Iterable[tuple[int, str]]) -> None:
        """Has the cards of these games, given by guild and id, shown again."""
        row = {"notice": msgspec.json.encode(ShowCard()), "due_at": self._storage.clock()}
        rows = [
            row | {"id": secrets.token_hex(11), "guild_id": guild, "game_id": game, "attempts": 0}
            for guild, game in games
        ]
        if rows:
            await self._storage.database.write(outbox.add, rows)

    async def lease_due(self) -> list[OutboxItem]:
        storage, items = self._storage, []
        for row in await storage.database.for_presses.write(
            outbox.lease, storage.shards, storage.clock(), BATCH
        ):
            try:
                notice = _decode(row.notice)
            except msgspec.DecodeError:
                self._done.add(row.id)
            else:
                items.append(OutboxItem(row.id, row.guild_id, row.game_id, notice, row.attempts))
        return items

    async def put_off(self, item: OutboxItem) -> None:
        """For twice as long as last time. A first try is repeated when its lease runs out."""
        if item.attempts:
            wait = min(LONGEST_WAIT, outbox.LEASE * 2 ** min(item.attempts, MOST_ATTEMPTS))
            until = self._storage.clock() + wait
            await self._storage.database.write(outbox.postpone, item.id, until)

    async def next_due(self) -> float | None:
        return await self._storage.database.for_presses.read(outbox.next_due, self._storage.shards)

    async def size(self) -> int:
        return await self._storage.database.read(outbox.size)

    async def _remove(self, item_ids: list[str]) -> None:
        await self._storage.database.for_presses.write(outbox.remove, item_ids)
        self._done.difference_update(item_ids)
