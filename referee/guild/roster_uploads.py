"""The army list or datasheet that a player last gave. It is stored, so a restart loses nothing."""

import secrets

from msgspec import Struct

from formats.rosters.model import Roster
from referee.storage import Storage
from rules.errors import Refusal
from store.documents import Document


class Upload(Struct, frozen=True):
    token: str
    """Stops an older panel from picking out of a newer list."""
    roster: Roster


_UPLOAD = Document("roster", Upload)
_TYPED = Document("datasheet", dict[str, str])


async def keep(storage: Storage, guild_id: int, user_id: int, roster: Roster) -> Upload:
    upload = Upload(secrets.token_hex(4), roster)
    if roster.characters:
        await storage.database.write(_UPLOAD.put, upload, guild_id, user_id)
    return upload


async def fetch(storage: Storage, guild_id: int, user_id: int, token: str) -> Upload:
    upload = await storage.database.read(_UPLOAD.get, guild_id, user_id)
    if upload is None or upload.token != token:
        raise Refusal("You have brought another roster or datasheet since. Bring this one again.")
    return upload


async def keep_typed(storage: Storage, guild_id: int, user_id: int, boxes: dict[str, str]) -> None:
    await storage.database.write(_TYPED.put, boxes, guild_id, user_id)


async def last_typed(storage: Storage, guild_id: int, user_id: int) -> dict[str, str]:
    return await storage.database.read(_TYPED.get, guild_id, user_id) or {}
