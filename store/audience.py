"""Spectators: the mirrors of a game's card, and their calls of the winner."""

from sqlalchemy import select

from store.database import Database, Record, upsert
from store.games import of_game
from store.tables import predictions, watchers


async def mirrors(database: Database, guild_id: int, game_id: str) -> list[Record]:
    return await database.rows(select(watchers).where(of_game(watchers, guild_id, game_id)))


async def put_mirror(
    database: Database, guild_id: int, game_id: str, channel_id: int, user_id: int, message_id: int
) -> None:
    row = {"channel_id": channel_id, "user_id": user_id, "message_id": message_id}
    async with database.transaction() as connection:
        await connection.execute(
            upsert(connection, watchers, guild_id=guild_id, game_id=game_id, **row)
        )


async def remove_mirror(database: Database, guild_id: int, game_id: str, channel_id: int) -> None:
    here = watchers.c.channel_id == channel_id
    await database.write(watchers.delete().where(of_game(watchers, guild_id, game_id), here))


async def calls(database: Database, guild_id: int, game_id: str) -> list[Record]:
    return await database.rows(select(predictions).where(of_game(predictions, guild_id, game_id)))


async def add_call(
    database: Database, guild_id: int, game_id: str, user_id: int, name: str, seat: int
) -> None:
    row = {"guild_id": guild_id, "game_id": game_id, "user_id": user_id, "name": name, "seat": seat}
    await database.write(predictions.insert().values(row))
