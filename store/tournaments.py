"""Tournaments, their entrants and trophies, and spectators' calls of the champion."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, Table, and_, func, select

from store import ratings
from store.database import Record, rows
from store.shards import Shards
from store.tables import awards, champion_calls, entrants, games, tournaments

_NO_SEASON, _PRIZE = 0, "tournament"
_ENTERED = tournaments.join(
    entrants,
    and_(
        entrants.c.guild_id == tournaments.c.guild_id, entrants.c.tournament_id == tournaments.c.id
    ),
)


def _of(table: Table, guild_id: int, tournament_id: str) -> ColumnElement[bool]:
    key = table.c.id if table is tournaments else table.c.tournament_id
    return and_(table.c.guild_id == guild_id, key == tournament_id)


def lock(connection: Connection, guild_id: int, tournament_id: str) -> None:
    """Until the transaction ends, no other changes it. SQLite locks only at a first write."""
    ratings.lock_guild(connection, guild_id)
    amend(connection, guild_id, tournament_id, name=tournaments.c.name)


def load(connection: Connection, guild_id: int, tournament_id: str) -> list[Record]:
    """One row for each entrant, or a single one with no `number` if there are none."""
    own = entrants.c.number, entrants.c.user_id, entrants.c.registration, entrants.c.place
    query = (
        select(tournaments, *own, entrants.c.name.label("entrant_name"))
        .select_from(tournaments.outerjoin(entrants, _ENTERED.onclause))
        .where(_of(tournaments, guild_id, tournament_id))
    )
    return rows(connection, query.order_by(entrants.c.number))


def insert(connection: Connection, values: Mapping[str, object]) -> None:
    connection.execute(tournaments.insert(), values)


def amend(connection: Connection, guild_id: int, tournament_id: str, /, **values: object) -> None:
    this = _of(tournaments, guild_id, tournament_id)
    connection.execute(tournaments.update().where(this).values(values))


def erase(connection: Connection, guild_id: int, tournament_id: str) -> None:
    for table in (tournaments, entrants, champion_calls):
        connection.execute(table.delete().where(_of(table, guild_id, tournament_id)))


def set_entrants(
    connection: Connection,
    guild_id: int,
    tournament_id: str,
    people: Sequence[Mapping[str, object]],
) -> None:
    connection.execute(entrants.delete().where(_of(entrants, guild_id, tournament_id)))
    key = {"guild_id": guild_id, "tournament_id": tournament_id}
    if people:
        values = [{**key, "number": number, **each} for number, each in enumerate(people)]
        connection.execute(entrants.insert(), values)


def search(
    connection: Connection, guild_id: int, statuses: Sequence[str], user_id: int | None = None
) -> list[Record]:
    """The newest first. With a user, those that they have entered."""
    names = "id", "name", "status", "organiser_id", "channel_id", "message_id", "created_at"
    query = select(*(tournaments.c[name] for name in names)).where(
        tournaments.c.guild_id == guild_id, tournaments.c.status.in_(statuses)
    )
    if user_id is not None:
        query = query.select_from(_ENTERED).where(entrants.c.user_id == user_id)
    return rows(connection, query.order_by(tournaments.c.created_at.desc(), tournaments.c.id))


def set_trophies(
    connection: Connection, guild_id: int, tournament_id: str, won: Sequence[Mapping[str, object]]
) -> bool:
    """Whether it has a holder, or had one."""
    key = {"guild_id": guild_id, "season": _NO_SEASON, "prize": _PRIZE, "ladder": tournament_id}
    taken_back = connection.execute(awards.delete().filter_by(**key)).rowcount
    if won:
        connection.execute(awards.insert(), [{**key, **each} for each in won])
    return bool(won or taken_back)


def trophies_of(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    """Each with its tournament's name and end."""
    its_own = and_(tournaments.c.guild_id == guild_id, tournaments.c.id == awards.c.ladder)
    query = (
        select(tournaments.c.name, tournaments.c.ended_at, awards.c.figure, awards.c.fighter_id)
        .join_from(awards, tournaments, its_own)
        .where(awards.c.guild_id == guild_id, awards.c.user_id == user_id, awards.c.prize == _PRIZE)
    )
    return rows(connection, query)


def trophies_between(
    connection: Connection, guild_id: int, after: float, until: float
) -> list[Record]:
    """The oldest first, each with its tournament's name."""
    its_own = and_(tournaments.c.guild_id == guild_id, tournaments.c.id == awards.c.ladder)
    query = (
        select(awards, tournaments.c.name.label("tournament"))
        .join_from(awards, tournaments, its_own)
        .where(awards.c.guild_id == guild_id, awards.c.prize == _PRIZE)
        .where(tournaments.c.ended_at > after, tournaments.c.ended_at <= until)
    )
    return rows(connection, query.order_by(tournaments.c.ended_at))


def first_due(connection: Connection, shards: Shards, leaving: Collection[str]) -> Record | None:
    query = select(tournaments.c.guild_id, tournaments.c.id, tournaments.c.due_at).where(
        tournaments.c.due_at.is_not(None),
        shards.own(tournaments.c.guild_id),
        tournaments.c.id.not_in(leaving),
    )
    return connection.execute(query.order_by(tournaments.c.due_at).limit(1)).first()


def stop_clocks(connection: Connection, shards: Shards, seconds: float, now: float) -> None:
    """Gives running tournaments that time back, and has each work out afresh what is due."""
    running = tournaments.update().where(
        tournaments.c.status == "running", shards.own(tournaments.c.guild_id)
    )
    connection.execute(running.values(stopped_for=tournaments.c.stopped_for + seconds, due_at=now))


def places_of_games(
    connection: Connection, guild_id: int, game_ids: Collection[str]
) -> list[Record]:
    query = select(games.c.id, games.c.home_id, games.c.channel_id, games.c.message_id)
    return rows(connection, query.where(games.c.guild_id == guild_id, games.c.id.in_(game_ids)))


def calls(connection: Connection, guild_id: int, tournament_id: str) -> list[Record]:
    query = select(champion_calls).where(_of(champion_calls, guild_id, tournament_id))
    return rows(connection, query.order_by(func.lower(champion_calls.c.name)))


def add_call(
    connection: Connection, guild_id: int, tournament_id: str, user_id: int, name: str, entrant: int
) -> None:
    key = {"guild_id": guild_id, "tournament_id": tournament_id, "user_id": user_id}
    connection.execute(champion_calls.insert(), {**key, "name": name, "entrant": entrant})
