"""Games, their seats and their logs."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, func, select

from store.database import Record, rows
from store.prepared import PreparedChange, PreparedQuery
from store.shards import Shards
from store.tables import games, log, seats

MOMENTARY = 2.0
"""Seconds. An alarm set no further ahead than this is a computer's, which is owed no downtime."""

_SEATED = games.join(
    seats, and_(seats.c.guild_id == games.c.guild_id, seats.c.game_id == games.c.id)
)
_WITH_SEATS = select(games, seats.c.seat, seats.c.user_id, seats.c.name).select_from(_SEATED)
_THIS_GAME = and_(games.c.guild_id == bindparam("guild"), games.c.id == bindparam("game"))

_LOAD = PreparedQuery(_WITH_SEATS.where(_THIS_GAME))
_UPDATE = PreparedChange(
    games.update().where(_THIS_GAME, games.c.revision == bindparam("loaded_revision"))
)
_APPEND = PreparedChange(log.insert())
_ENTRIES = PreparedQuery(
    select(log.c.entry)
    .where(log.c.guild_id == bindparam("guild"), log.c.game_id == bindparam("game"))
    .where(log.c.number >= bindparam("first"), log.c.number < bindparam("end"))
    .order_by(log.c.number)
)


def of_game(table: Table, guild_id: int, game_id: str) -> ColumnElement[bool]:
    key = table.c.id if table is games else table.c.game_id
    return and_(table.c.guild_id == guild_id, key == game_id)


def load(connection: Connection, guild_id: int, game_id: str) -> Sequence[Record]:
    """One row for each seat."""
    return _LOAD.rows(connection, guild=guild_id, game=game_id)


def search(
    connection: Connection,
    guild_id: int,
    statuses: Sequence[str],
    *,
    user_id: int | None = None,
    kind: str | None = None,
    channel_id: int | None = None,
) -> list[str]:
    """The ids of all the games that match, the most recently played first."""
    wanted = select(games.c.id).where(games.c.guild_id == guild_id, games.c.status.in_(statuses))
    if kind is not None:
        wanted = wanted.where(games.c.kind == kind)
    if channel_id is not None:
        wanted = wanted.where(games.c.channel_id == channel_id)
    if user_id is not None:
        theirs = seats.c.guild_id == guild_id, seats.c.user_id == user_id
        wanted = wanted.where(games.c.id.in_(select(seats.c.game_id).where(*theirs)))
    return list(connection.scalars(wanted.order_by(games.c.updated_at.desc(), games.c.id)))


def places(
    connection: Connection, guild_id: int, statuses: Sequence[str], user_id: int
) -> list[Record]:
    """Where each such game is, and whether the user is in it; the most recently played first."""
    theirs = select(seats.c.game_id).where(seats.c.guild_id == guild_id, seats.c.user_id == user_id)
    is_theirs = games.c.id.in_(theirs).label("is_theirs")
    query = select(games.c.id, games.c.home_id, games.c.channel_id, is_theirs)
    wanted = query.where(games.c.guild_id == guild_id, games.c.status.in_(statuses))
    return rows(connection, wanted.order_by(games.c.updated_at.desc(), games.c.id))


def load_many(connection: Connection, guild_id: int, game_ids: Sequence[str]) -> list[list[Record]]:
    """Each game's rows, in the order asked for."""
    by_id: dict[str, list[Record]] = {game_id: [] for game_id in game_ids}
    wanted = _WITH_SEATS.where(games.c.guild_id == guild_id, games.c.id.in_(game_ids))
    for row in connection.execute(wanted):
        by_id[row.id].append(row)
    return [found for found in by_id.values() if found]


def count_open(connection: Connection, guild_id: int, user_id: int) -> tuple[int, int]:
    """The guild's games that are not over, and how many of those the user began."""
    query = select(func.count(), func.count().filter(seats.c.user_id == user_id)).select_from(
        _SEATED
    )
    live = games.c.guild_id == guild_id, games.c.status.in_(("open", "active")), seats.c.seat == 0
    [(total, own)] = rows(connection, query.where(*live))
    return total, own


def insert(connection: Connection, values: Mapping[str, object]) -> None:
    connection.execute(games.insert(), values)


def update(
    connection: Connection,
    guild_id: int,
    game_id: str,
    loaded_revision: int,
    values: Mapping[str, object],
) -> bool:
    """False if someone else has saved the game since it was loaded."""
    key = {"guild": guild_id, "game": game_id, "loaded_revision": loaded_revision}
    return _UPDATE.run(connection, {**key, **values}) == 1


def amend(connection: Connection, /, guild_id: int, game_id: str, **values: object) -> None:
    """Changes columns that are no part of play, such as where the card is."""
    connection.execute(games.update().where(of_game(games, guild_id, game_id)).values(values))


def set_seats(
    connection: Connection,
    guild_id: int,
    game_id: str,
    people: Iterable[tuple[int | None, str]],
) -> None:
    connection.execute(seats.delete().where(of_game(seats, guild_id, game_id)))
    values = [
        {"guild_id": guild_id, "game_id": game_id, "seat": seat, "user_id": user_id, "name": name}
        for seat, (user_id, name) in enumerate(people)
    ]
    connection.execute(seats.insert(), values)


def append(
    connection: Connection, guild_id: int, game_id: str, first: int, entries: Sequence[bytes]
) -> None:
    values = [
        {"guild_id": guild_id, "game_id": game_id, "number": number, "entry": entry}
        for number, entry in enumerate(entries, first)
    ]
    _APPEND.run(connection, *values)


def entries(
    connection: Connection, guild_id: int, game_id: str, first: int = 0, end: int | None = None
) -> list[bytes]:
    span = {"first": first, "end": 2**31 - 1 if end is None else end}
    return [row.entry for row in _ENTRIES.rows(connection, guild=guild_id, game=game_id, **span)]


def due(
    connection: Connection, shards: Shards, now: float, limit: int, leaving: Collection[str] = ()
) -> list[Record]:
    query = select(games.c.guild_id, games.c.id).where(
        games.c.due_at <= now, *_ours(shards, leaving)
    )
    return rows(connection, query.order_by(games.c.due_at).limit(limit))


def next_due(connection: Connection, shards: Shards, leaving: Collection[str] = ()) -> float | None:
    earliest: float | None = connection.scalar(
        select(func.min(games.c.due_at)).where(*_ours(shards, leaving))
    )
    return earliest


def _ours(shards: Shards, leaving: Collection[str]) -> list[ColumnElement[bool]]:
    own = shards.own(games.c.guild_id)
    return [own, games.c.id.not_in(leaving)] if leaving else [own]


def postpone_all(connection: Connection, shards: Shards, seconds: float) -> None:
    is_for_a_person = games.c.due_at > games.c.updated_at + MOMENTARY
    waiting = games.update().where(is_for_a_person, shards.own(games.c.guild_id))
    connection.execute(waiting.values(due_at=games.c.due_at + seconds))


def erase(connection: Connection, guild_id: int, game_id: str) -> None:
    for table in (games, *(t for t in games.metadata.sorted_tables if "game_id" in t.c)):
        connection.execute(table.delete().where(of_game(table, guild_id, game_id)))
