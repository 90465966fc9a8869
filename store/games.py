"""Games, their seats and their logs."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, Table, and_, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from store.database import Database, Record
from store.shards import Shards
from store.tables import games, log, seats

_SEATED = games.join(
    seats, and_(seats.c.guild_id == games.c.guild_id, seats.c.game_id == games.c.id)
)
_WITH_SEATS = select(games, seats.c.seat, seats.c.user_id, seats.c.name).select_from(_SEATED)
_THIS_GAME = and_(games.c.guild_id == bindparam("guild"), games.c.id == bindparam("game"))

# Built once, because every press runs them.
_LOAD = _WITH_SEATS.where(_THIS_GAME)
_UPDATE = games.update().where(_THIS_GAME, games.c.revision == bindparam("loaded_revision"))
_APPEND = log.insert()


def of_game(table: Table, guild_id: int, game_id: str) -> ColumnElement[bool]:
    key = table.c.id if table is games else table.c.game_id
    return and_(table.c.guild_id == guild_id, key == game_id)


async def load(database: Database, guild_id: int, game_id: str) -> list[Record]:
    """One row for each seat."""
    return await database.rows(_LOAD, guild=guild_id, game=game_id)


async def search(
    database: Database,
    guild_id: int,
    statuses: Sequence[str],
    *,
    user_id: int | None = None,
    kind: str | None = None,
    limit: int,
) -> list[Record]:
    """One row for each seat of the most recently played games that match."""
    wanted = select(games.c.id).where(games.c.guild_id == guild_id, games.c.status.in_(statuses))
    if kind is not None:
        wanted = wanted.where(games.c.kind == kind)
    if user_id is not None:
        own = select(seats.c.game_id).where(
            seats.c.guild_id == guild_id, seats.c.user_id == user_id
        )
        wanted = wanted.where(games.c.id.in_(own.correlate(None)))
    wanted = wanted.order_by(games.c.updated_at.desc()).limit(limit).correlate(None)
    query = _WITH_SEATS.where(games.c.guild_id == guild_id, games.c.id.in_(wanted))
    return await database.rows(query.order_by(games.c.updated_at.desc(), games.c.id))


async def count_open(database: Database, guild_id: int, user_id: int) -> tuple[int, int]:
    """The guild's games that are not over, and how many of those the user began."""
    query = select(func.count(), func.count().filter(seats.c.user_id == user_id)).select_from(
        _SEATED
    )
    live = games.c.guild_id == guild_id, games.c.status.in_(("open", "active")), seats.c.seat == 0
    [(total, own)] = await database.rows(query.where(*live))
    return total, own


async def insert(connection: AsyncConnection, values: Mapping[str, object]) -> None:
    await connection.execute(games.insert(), values)


async def update(
    connection: AsyncConnection,
    guild_id: int,
    game_id: str,
    loaded_revision: int,
    values: Mapping[str, object],
) -> bool:
    """False if someone else has saved the game since it was loaded."""
    key = {"guild": guild_id, "game": game_id, "loaded_revision": loaded_revision}
    return (await connection.execute(_UPDATE, {**key, **values})).rowcount == 1


async def amend(database: Database, guild_id: int, game_id: str, **values: object) -> None:
    """Changes columns that are no part of play, such as where the card is."""
    await database.write(games.update().where(of_game(games, guild_id, game_id)).values(values))


async def set_seats(
    connection: AsyncConnection,
    guild_id: int,
    game_id: str,
    people: Iterable[tuple[int | None, str]],
) -> None:
    await connection.execute(seats.delete().where(of_game(seats, guild_id, game_id)))
    rows = [
        {"guild_id": guild_id, "game_id": game_id, "seat": seat, "user_id": user_id, "name": name}
        for seat, (user_id, name) in enumerate(people)
    ]
    await connection.execute(seats.insert(), rows)


async def append(
    connection: AsyncConnection, guild_id: int, game_id: str, first: int, entries: Sequence[bytes]
) -> None:
    rows = [
        {"guild_id": guild_id, "game_id": game_id, "number": number, "entry": entry}
        for number, entry in enumerate(entries, first)
    ]
    await connection.execute(_APPEND, rows)


async def entries(database: Database, guild_id: int, game_id: str, first: int = 0) -> list[bytes]:
    query = select(log.c.entry).where(of_game(log, guild_id, game_id), log.c.number >= first)
    return [row.entry for row in await database.rows(query.order_by(log.c.number))]


async def due(database: Database, shards: Shards, now: float, limit: int) -> list[Record]:
    query = select(games.c.guild_id, games.c.id).where(
        games.c.due_at <= now, shards.own(games.c.guild_id)
    )
    return await database.rows(query.order_by(games.c.due_at).limit(limit))


async def postpone_all(connection: AsyncConnection, shards: Shards, seconds: float) -> None:
    waiting = games.update().where(games.c.due_at.is_not(None), shards.own(games.c.guild_id))
    await connection.execute(waiting.values(due_at=games.c.due_at + seconds))


async def next_due(database: Database, table: Table, shards: Shards) -> float | None:
    query = select(func.min(table.c.due_at)).where(shards.own(table.c.guild_id))
    earliest: float | None = (await database.rows(query))[0][0]
    return earliest


async def erase(connection: AsyncConnection, guild_id: int, game_id: str) -> None:
    for table in (games, *(t for t in games.metadata.sorted_tables if "game_id" in t.c)):
        await connection.execute(table.delete().where(of_game(table, guild_id, game_id)))
