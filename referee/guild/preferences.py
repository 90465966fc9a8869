"""What a guild, or one of its players, has chosen."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.lobbies import RulesChoice
from referee.pace import Pace
from referee.storage import Storage
from rules.duel.state import Mode
from store.documents import Document


class GuildSettings(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()
    """Where games may be played. None listed means anywhere."""
    results_channel: int | None = None
    pace: Pace = "days"
    mode: Mode = "epic"
    rules: RulesChoice = "server"
    anyone_organises: bool = False
    """Whether a member needs no permission to announce a tournament."""


_GUILD = Document("settings", GuildSettings)
_WELCOMED = Document("welcomed", bool)
_REACH = Document("reach", str)


async def of_guild(storage: Storage, guild_id: int) -> GuildSettings:
    return await storage.database.for_presses.look_up(_GUILD.get, guild_id) or GuildSettings()


async def change(storage: Storage, guild_id: int, **changes: Any) -> GuildSettings:
    async with storage.lock(guild_id, "settings"):
        settings = replace(await of_guild(storage, guild_id), **changes)
        await storage.database.write(_GUILD.put, settings, guild_id)
    return settings


async def reach_of(storage: Storage, guild_id: int, user_id: int) -> str:
    """How the player wants to be called."""
    return await storage.database.for_presses.look_up(_REACH.get, guild_id, user_id) or "channel"


async def set_reach(storage: Storage, guild_id: int, user_id: int, reach: str) -> None:
    await storage.database.write(_REACH.put, reach, guild_id, user_id)


async def claim_welcome(storage: Storage, guild_id: int) -> bool:
    """True only the first time that it is asked of a guild."""
    async with storage.lock(guild_id, "settings"):
        if await storage.database.read(_WELCOMED.get, guild_id):
            return False
        await storage.database.write(_WELCOMED.put, True, guild_id)
    return True
