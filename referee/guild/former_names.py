"""What a player's fighters used to be called.

A game knows a fighter only by its name. This keeps a career whole when the fighter is renamed or
deleted before the game ends.
"""

from sqlalchemy import Connection

from store.documents import Document

MOST_REMEMBERED = 200

_IDS_BY_NAME = Document("former-names", dict[str, str])


def note(connection: Connection, guild_id: int, user_id: int, name: str, fighter_id: str) -> None:
    others = [pair for pair in ids(connection, guild_id, user_id).items() if pair[0] != name]
    latest = [*others, (name, fighter_id)][-MOST_REMEMBERED:]
    _IDS_BY_NAME.put(connection, dict(latest), guild_id, user_id)


def ids(connection: Connection, guild_id: int, user_id: int) -> dict[str, str]:
    """By name, the fighter that last gave it up."""
    return _IDS_BY_NAME.get(connection, guild_id, user_id) or {}
