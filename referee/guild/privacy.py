"""Exporting and erasing data. docs/privacy.md is the promise that this keeps."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress

import msgspec

from referee import histories
from referee.breaks import with_breaks
from referee.game import LIVE, OVER, Game
from referee.storage import Storage
from rules.errors import Refusal
from store import erasure
from store.documents import HOST, Document

FORGET_AFTER = 30 * 24 * 3600
"""Seconds from finding that the bot has been removed from a guild to erasing it."""


async def export(storage: Storage, guild_id: int, user_id: int | None) -> AsyncIterator[bytes]:
    """A player's data in the guild, or with None the guild's. No live dice secret is in it.

    It is JSON, given a table or a game at a time, as a guild's can be too large to hold.
    """
    tables = await storage.database.read(erasure.rows_of, guild_id, user_id)
    if user_id is None:  # Drafts and other private notes are their owners' alone.
        tables["documents"] = [row for row in tables["documents"] if row.user_id == 0]
    yield b"{"
    for name, rows in tables.items():
        readable = [
            {key: _readable(key, value) for key, value in row._asdict().items()}
            async for row in with_breaks(rows)
        ]
        yield b'"%b":%b,' % (name.encode(), msgspec.json.encode(readable))
    yield b'"games":['
    comma = b""
    async for game in storage.each(guild_id, user_id=user_id, statuses=LIVE + OVER):
        yield comma + msgspec.json.encode(await _described(storage, game))
        comma = b","
    yield b"]}"


def withdraw(game: Game, user_id: int) -> None:
    """Takes a player out of a game that is not over, by the ordinary means."""
    seat = game.seat_of(user_id)
    if seat is None or game.status not in LIVE:
        return
    game.actor = seat  # So that they are not pinged with the news.
    with suppress(Refusal):  # They are out already, or their challenge has expired.
        game.resign(seat)


async def erase(storage: Storage, guild_id: int, user_id: int | None) -> None:
    """A player's data, once they are withdrawn from their games; or with None the guild's."""
    if user_id is None:
        await storage.database.write(erasure.erase_guild, guild_id)
    else:
        await storage.database.write(erasure.erase_player, guild_id, user_id)


async def forget_departed(storage: Storage, present: Collection[int]) -> None:
    """Erases each guild that the bot has been out of for long enough."""
    database, now = storage.database, storage.clock()
    document = Document(f"departed:{storage.shards.ids}/{storage.shards.total}", dict[int, float])
    known = await database.read(document.get, HOST) or {}
    stored = await database.read(erasure.guilds, storage.shards)
    departed = {
        guild_id: known.get(guild_id, now) for guild_id in stored if guild_id not in present
    }
    for guild_id, since in list(departed.items()):
        if now >= since + FORGET_AFTER:
            await erase(storage, guild_id, None)
            del departed[guild_id]
    if departed != known:
        await database.write(document.put, departed, HOST)


async def _described(storage: Storage, game: Game) -> dict[str, object]:
    is_over = game.status in OVER and game.played is not None
    record = msgspec.Raw(await histories.record(storage, game)) if is_over else None
    return {"id": game.id, "kind": game.kind.name, "status": game.status, "record": record}


def _readable(key: str, value: object) -> object:
    if isinstance(value, bytes):
        return msgspec.Raw(value)
    return str(value) if key.endswith("_id") and value else value  # Too long for JavaScript.
