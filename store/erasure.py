"""Finding and removing all that is stored about a player or a guild."""

from sqlalchemy import Connection, Table, case, select, union

from store.database import Record, rows
from store.documents import HOST
from store.ratings import lock_guild
from store.shards import Shards
from store.tables import (
    documents,
    entrants,
    fighters,
    games,
    metadata,
    ratings,
    seasons,
    seats,
    tournaments,
)

FORMER_PLAYER = "Former player"

_COMMUNAL = (seasons,)
"""Tables that name nobody, and belong in a guild's export."""


def _personal() -> list[Table]:
    return [table for table in metadata.sorted_tables if "user_id" in table.c]


def rows_of(connection: Connection, guild_id: int, user_id: int | None) -> dict[str, list[Record]]:
    """By table. With no user, the whole guild's; a game's own rows are left to its record."""
    found = {}
    for table in (*_personal(), *(_COMMUNAL if user_id is None else ())):
        query = select(table).where(table.c.guild_id == guild_id)
        found[table.name] = rows(
            connection, query if user_id is None else query.where(table.c.user_id == user_id)
        )
    return found | _tournament_rows(connection, guild_id, user_id)


def _tournament_rows(
    connection: Connection, guild_id: int, user_id: int | None
) -> dict[str, list[Record]]:
    """With no dice secret, and none of the registrations that are still hidden from the guild."""
    public = (column for column in tournaments.c if column.name != "secret")
    query = select(*public).where(tournaments.c.guild_id == guild_id)
    if user_id is not None:
        return {"tournaments": rows(connection, query.where(tournaments.c.organiser_id == user_id))}
    unstarted = query.with_only_columns(tournaments.c.id).where(tournaments.c.status == "open")
    shown = case((entrants.c.tournament_id.not_in(unstarted), entrants.c.registration))
    columns = (shown.label(c.name) if c.name == "registration" else c for c in entrants.c)
    entered = select(*columns).where(entrants.c.guild_id == guild_id)
    return {"tournaments": rows(connection, query), "entrants": rows(connection, entered)}


def erase_player(connection: Connection, guild_id: int, user_id: int) -> None:
    """Their seats and entries stay, without them in them, so that opponents keep their games."""
    lock_guild(connection, guild_id)
    organised = tournaments.c.guild_id == guild_id, tournaments.c.organiser_id == user_id
    connection.execute(tournaments.update().where(*organised).values(organiser_id=None))
    for table in _personal():
        theirs = table.c.guild_id == guild_id, table.c.user_id == user_id
        if table is seats:
            connection.execute(
                seats.update().where(*theirs).values(user_id=None, name=FORMER_PLAYER)
            )
        elif table is entrants:
            nobody = {"user_id": None, "name": FORMER_PLAYER, "registration": b"{}"}
            connection.execute(entrants.update().where(*theirs).values(nobody))
        else:
            connection.execute(table.delete().where(*theirs))


def erase_guild(connection: Connection, guild_id: int) -> None:
    for table in metadata.sorted_tables:
        connection.execute(table.delete().where(table.c.guild_id == guild_id))


def guilds(connection: Connection, shards: Shards) -> list[int]:
    tables = (games, fighters, ratings, documents, tournaments, *_COMMUNAL)
    query = union(*(select(t.c.guild_id).where(shards.own(t.c.guild_id)) for t in tables))
    return [row.guild_id for row in rows(connection, query) if row.guild_id != HOST]
