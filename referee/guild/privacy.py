"""Exporting and erasing data. docs/privacy.md is the promise that this keeps."""

from collections.abc import Collection
from contextlib import suppress

import msgspec

from referee import engines, records
from referee.game import LIVE, Game, Status
from referee.kinds import rts_lobbies
from referee.lobbies import RtsLobby
from referee.storage import Referee
from rules.errors import Refusal
from store import erasure
from store.documents import HOST, Document

FORGET_AFTER = 30 * 24 * 3600
"""Seconds from finding that the bot has been removed from a guild to erasing it."""
ALL = 10**6

_OVER: tuple[Status, ...] = ("finished", "cancelled")


async def export(referee: Referee, guild_id: int, user_id: int | None) -> bytes:
    """A player's data in the guild, or with None the guild's. No live dice secret is in it."""
    tables = await erasure.rows_of(referee.database, guild_id, user_id)
    if user_id is None:  # Drafts and other private notes are their owners' alone.
        tables["documents"] = [row for row in tables["documents"] if row.user_id == 0]
    found: dict[str, object] = {
        name: [{key: _readable(key, value) for key, value in row._asdict().items()} for row in rows]
        for name, rows in tables.items()
    }
    games = await referee.find(guild_id, user_id=user_id, statuses=LIVE + _OVER, limit=ALL)
    found["games"] = [await _described(referee, game) for game in games]
    return msgspec.json.encode(found)


def withdraw(game: Game, user_id: int) -> None:
    """Takes a player out of a game that is not over, by the ordinary means."""
    seat = game.seat_of(user_id)
    if seat is None or game.status not in LIVE:
        return
    if isinstance(game.data.lobby, RtsLobby):
        rts_lobbies.leave(game, user_id)
    elif game.status == "open":
        game.close("withdrawn")
    elif seat in game.people or seat in game.data.computers:
        with suppress(Refusal):  # The computer had taken the seat over, and has since lost.
            game.play(seat, engines.resignation(game.state))


async def forget_departed(referee: Referee, present: Collection[int]) -> None:
    """Erases each guild that the bot has been out of for long enough."""
    database, now = referee.database, referee.clock()
    document = Document(f"departed:{referee.shards.ids}/{referee.shards.total}", dict[int, float])
    known = await document.get(database, HOST) or {}
    stored = await erasure.guilds(database, referee.shards)
    departed = {
        guild_id: known.get(guild_id, now) for guild_id in stored if guild_id not in present
    }
    for guild_id, since in list(departed.items()):
        if now >= since + FORGET_AFTER:
            await erasure.erase_guild(database, guild_id)
            del departed[guild_id]
    if departed != known:
        await document.put(database, departed, HOST)


async def _described(referee: Referee, game: Game) -> dict[str, object]:
    is_over = game.status in _OVER and game.data.state is not None
    record = msgspec.Raw(records.write(game, await referee.entries(game))) if is_over else None
    return {"id": game.id, "kind": game.kind, "status": game.status, "record": record}


def _readable(key: str, value: object) -> object:
    if isinstance(value, bytes):
        return msgspec.Raw(value)
    return str(value) if key.endswith("_id") and value else value  # Too long for JavaScript.
