"""What must still reach Discord. A row that is not yet due is leased to whoever is sending it."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from store.database import Database, Record
from store.shards import Shards
from store.tables import outbox

LEASE = 30.0

_ADD = outbox.insert()


async def add(connection: AsyncConnection, rows: Sequence[Mapping[str, object]]) -> None:
    await connection.execute(_ADD, rows)


async def lease(database: Database, shards: Shards, now: float, limit: int) -> list[Record]:
    is_due = outbox.c.due_at <= now
    oldest = select(outbox.c.id).where(is_due, shards.own(outbox.c.guild_id))
    # Asking again whether it is due makes the loser of a race between processes lease nothing.
    claim = (
        outbox.update()
        .where(is_due, outbox.c.id.in_(oldest.order_by(outbox.c.due_at).limit(limit)))
        .values(due_at=now + LEASE, attempts=outbox.c.attempts + 1)
        .returning(outbox)
    )
    async with database.transaction() as connection:
        return sorted(await connection.execute(claim), key=lambda row: row.id)


async def postpone(database: Database, item_id: str, until: float) -> None:
    await database.write(outbox.update().where(outbox.c.id == item_id).values(due_at=until))


async def remove(database: Database, item_ids: Collection[str]) -> None:
    await database.write(outbox.delete().where(outbox.c.id.in_(item_ids)))


async def size(database: Database) -> int:
    return int((await database.rows(select(func.count()).select_from(outbox)))[0][0])
