"""Finding a guild's channels and threads. discord.py forgets a thread once it is archived."""

import discord
from cachetools import TTLCache

from cogs.ui.calls import channel_call

Venue = discord.abc.GuildChannel | discord.Thread

_REMEMBERED_FOR = 3600


class Venues:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._fetched: TTLCache[int, Venue | None] = TTLCache(5000, _REMEMBERED_FOR)

    async def find(self, guild_id: int, channel_id: int) -> Venue | None:
        """None if it is gone, hidden from the bot, or no part of the guild."""
        guild = self._client.get_guild(guild_id)
        if guild is None:
            return None
        venue = guild.get_channel_or_thread(channel_id) or await self._fetch(channel_id)
        return None if isinstance(venue, discord.Thread) and venue.parent is None else venue

    async def _fetch(self, channel_id: int) -> Venue | None:
        if channel_id not in self._fetched:
            try:
                found = await channel_call(self._client.fetch_channel(channel_id))
            except (discord.NotFound, discord.Forbidden):
                found = None
            self._fetched[channel_id] = found if isinstance(found, Venue) else None
        return self._fetched[channel_id]
