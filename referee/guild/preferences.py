"""What a guild, or one of its players, has chosen."""

from msgspec import Struct

from referee.game import Pace
from rules.duel.state import Mode
from store.database import Database
from store.documents import Document


class GuildSettings(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()
    """Where games may be played. None listed means anywhere."""
    results_channel: int | None = None
    pace: Pace = "days"
    mode: Mode = "epic"


GUILD = Document("settings", GuildSettings)
REACH = Document("reach", str)


async def of_guild(database: Database, guild_id: int) -> GuildSettings:
    return await GUILD.get(database, guild_id) or GuildSettings()


async def reach_of(database: Database, guild_id: int, user_id: int) -> str:
    return await REACH.get(database, guild_id, user_id) or "channel"
