"""What must still reach Discord. A row that is not yet due is leased to whoever is sending it."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, bindparam, func, select

from store.database import Record
from store.prepared import PreparedChange
from store.shards import Shards
from store.tables import outbox

LEASE = 30.0

_ADD = PreparedChange(outbox.insert())
_REMOVE = outbox.delete().where(outbox.c.id.in_(bindparam("items", expanding=True)))


def add(connection: Connection, items: Sequence[Mapping[str, object]]) -> None:
    _ADD.run(connection, *items)


def lease(connection: Connection, shards: Shards, now: float, limit: int) -> list[Record]:
    is_due = outbox.c.due_at <= now
    oldest = select(outbox.c.id).where(is_due, shards.own(outbox.c.guild_id))
    # Asking again whether it is due makes the loser of a race between processes lease nothing.
    claim = (
        outbox.update()
        .where(is_due, outbox.c.id.in_(oldest.order_by(outbox.c.due_at).limit(limit)))
        .values(due_at=now + LEASE, attempts=outbox.c.attempts + 1)
        .returning(outbox)
    )
    return sorted(connection.execute(claim), key=lambda row: row.id)


def postpone(connection: Connection, item_id: str, until: float) -> None:
    connection.execute(outbox.update().where(outbox.c.id == item_id).values(due_at=until))


def remove(connection: Connection, item_ids: Collection[str]) -> None:
    # One statement, because a thread waits for the interpreter again after each.
    connection.execute(_REMOVE, {"items": list(item_ids)})


def withdraw(connection: Connection, guild_id: int, subject: str, notice: bytes) -> list[float]:
    """Removes such rows as nobody has tried to send yet. Returns when each was due."""
    alike = outbox.c.guild_id == guild_id, outbox.c.game_id == subject, outbox.c.notice == notice
    untried = outbox.delete().where(*alike, outbox.c.attempts == 0)
    return list(connection.scalars(untried.returning(outbox.c.due_at)))


def next_due(connection: Connection, shards: Shards) -> float | None:
    query = select(func.min(outbox.c.due_at)).where(shards.own(outbox.c.guild_id))
    earliest: float | None = connection.scalar(query)
    return earliest


def size(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(outbox)).scalar_one()
