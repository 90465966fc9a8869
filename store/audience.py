"""Spectators: the mirrors of a game's card, and their calls of the winner."""

from sqlalchemy import Connection, select

from store.database import Record, rows, upsert
from store.games import of_game
from store.tables import predictions, watchers


def mirrors(connection: Connection, guild_id: int, game_id: str) -> list[Record]:
    return rows(connection, select(watchers).where(of_game(watchers, guild_id, game_id)))


def mirrors_asked_for(connection: Connection, guild_id: int, user_id: int) -> list[Record]:
    theirs = watchers.c.guild_id == guild_id, watchers.c.user_id == user_id
    return rows(connection, select(watchers).where(*theirs))


def put_mirror(
    connection: Connection,
    guild_id: int,
    game_id: str,
    channel_id: int,
    user_id: int,
    message_id: int,
) -> None:
    row = {"channel_id": channel_id, "user_id": user_id, "message_id": message_id}
    upsert(connection, watchers, guild_id=guild_id, game_id=game_id, **row)


def remove_mirror(connection: Connection, guild_id: int, game_id: str, channel_id: int) -> None:
    here = watchers.c.channel_id == channel_id
    connection.execute(watchers.delete().where(of_game(watchers, guild_id, game_id), here))


def calls(connection: Connection, guild_id: int, game_id: str) -> list[Record]:
    return rows(connection, select(predictions).where(of_game(predictions, guild_id, game_id)))


def add_call(
    connection: Connection, guild_id: int, game_id: str, user_id: int, name: str, seat: int
) -> None:
    row = {"guild_id": guild_id, "game_id": game_id, "user_id": user_id, "name": name, "seat": seat}
    connection.execute(predictions.insert().values(row))
