"""How each person did in each finished game."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, FromClause, and_, bindparam, func, select

from store.database import Record, rows
from store.games import of_game
from store.prepared import PreparedChange, PreparedQuery
from store.tables import games, performances, seats


def _same_seat(one: FromClause, other: FromClause) -> ColumnElement[bool]:
    return and_(*(one.c[name] == other.c[name] for name in ("guild_id", "game_id", "seat")))


def _in_game(table: FromClause) -> ColumnElement[bool]:
    return and_(games.c.guild_id == table.c.guild_id, games.c.id == table.c.game_id)


_UNRECORDED = (
    select(seats, games.c.updated_at)
    .join_from(seats, games, _in_game(seats))
    .where(games.c.status == "finished")
    .where(~select(performances.c.seat).where(_same_seat(performances, seats)).exists())
)
_OF_GUILD = performances.c.guild_id == bindparam("guild")
_IN_GAME = select(performances).where(_OF_GUILD, performances.c.game_id == bindparam("game"))
_LAST_ENDED = PreparedQuery(
    select(func.max(performances.c.ended_at).label("moment")).where(
        _OF_GUILD, performances.c.user_id == bindparam("user")
    )
)
_ADD = PreparedChange(performances.insert())


def add(connection: Connection, values: Sequence[Mapping[str, object]]) -> None:
    if values:
        _ADD.run(connection, *values)


def amend(
    connection: Connection, guild_id: int, game_id: str, seat: int | None = None, /, **values: int
) -> None:
    """With no seat, all the game's."""
    change = performances.update().where(of_game(performances, guild_id, game_id)).values(values)
    connection.execute(change if seat is None else change.where(performances.c.seat == seat))


def in_game(connection: Connection, guild_id: int, game_id: str) -> list[Record]:
    return rows(connection, _IN_GAME, guild=guild_id, game=game_id)


def of_player(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    """The oldest first."""
    columns = performances.c
    query = select(performances).where(columns.guild_id == guild_id, columns.user_id == user_id)
    return rows(connection, query.order_by(columns.ended_at, columns.game_id))


def in_season(
    connection: Connection, guild_id: int, number: int, after: float, until: float
) -> list[Record]:
    """The oldest first, each with the player's name and the channel that the game belongs to."""
    columns = performances.c
    query = (
        select(performances, seats.c.name, games.c.home_id)
        .join_from(performances, seats, _same_seat(performances, seats))
        .join(games, _in_game(performances))
        .where(columns.guild_id == guild_id, columns.season == number)
        .where(columns.ended_at > after, columns.ended_at <= until)
    )
    return rows(connection, query.order_by(columns.ended_at, columns.game_id, columns.seat))


def last_ended(connection: Connection, guild_id: int, user_id: int) -> float | None:
    latest: float | None = _LAST_ENDED.rows(connection, guild=guild_id, user=user_id)[0].moment
    return latest


def against_each(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    """For each opponent and each pair of outcomes, how many games ended so."""
    mine, theirs = performances.alias("mine"), performances.alias("theirs")
    opposed = and_(
        theirs.c.guild_id == guild_id,
        theirs.c.game_id == mine.c.game_id,
        theirs.c.team != mine.c.team,
    )
    alike = theirs.c.user_id, mine.c.outcome, theirs.c.outcome.label("their_outcome")
    query = (
        select(*alike, func.min(seats.c.name).label("name"), func.count().label("games"))
        .join_from(mine, theirs, opposed)
        .join(seats, _same_seat(theirs, seats))
        .where(mine.c.guild_id == guild_id, mine.c.user_id == user_id)
    )
    return rows(connection, query.group_by(*alike))


def unrecorded(connection: Connection, guild_id: int, user_id: int) -> list[str]:
    """The ids of the player's finished games in which they have no row."""
    theirs = _UNRECORDED.where(seats.c.guild_id == guild_id, seats.c.user_id == user_id)
    return [row.game_id for row in connection.execute(theirs)]


def unrecorded_seats(
    connection: Connection, guild_id: int, game_ids: Collection[str]
) -> list[Record]:
    """Each with its person, and when its game ended."""
    wanted = seats.c.guild_id == guild_id, seats.c.game_id.in_(list(game_ids))
    return rows(connection, _UNRECORDED.where(*wanted, seats.c.user_id.is_not(None)))


def seats_in(connection: Connection, guild_id: int, game_ids: Collection[str]) -> list[Record]:
    query = select(seats).where(seats.c.guild_id == guild_id, seats.c.game_id.in_(game_ids))
    return rows(connection, query)
