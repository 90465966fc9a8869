"""What the bot remembers about its own installation."""

from referee.storage import Storage
from store.documents import HOST, Document

_SYNCED = Document("synced-commands", str)


async def synced_commands(storage: Storage) -> str | None:
    """The digest of the commands that Discord was last given."""
    return await storage.database.read(_SYNCED.get, HOST)


async def note_synced_commands(storage: Storage, digest: str) -> None:
    await storage.database.write(_SYNCED.put, digest, HOST)
