"""Staying in touch with Discord, and the way in for every press and form."""

import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext.commands import Cog

from cogs.runtime.background import Background
from cogs.runtime.limits import Limits
from cogs.ui.reply import Reply

logger = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


class Gateway(Cog):
    def __init__(
        self,
        client: discord.Client,
        background: Background,
        limits: Limits,
        dispatch: Callable[[Reply], Awaitable[None]],
    ) -> None:
        self._client, self._background = client, background
        self._limits, self._dispatch = limits, dispatch
        self._shards_down: set[int] = set()

    @Cog.listener()
    async def on_ready(self) -> None:
        invite = discord.utils.oauth_url(self._client.application_id or 0, permissions=PERMISSIONS)
        logger.info("Ready as %s. Invite it to a server with %s", self._client.user, invite)
        self._background.start()
        await self.on_resumed()

    @Cog.listener("on_connect")
    @Cog.listener()
    async def on_resumed(self) -> None:
        # One shard's return must not restart the clocks of another that is still down.
        self._background.set_connected(not self._shards_down)

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._background.set_connected(False)

    @Cog.listener("on_shard_connect")
    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        await self.on_resumed()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        await self.on_disconnect()

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            async with Reply(interaction) as reply:
                self._limits.admit(interaction.guild_id or 0, reply.user_id)
                await self._limits.wait_in_line()
                await self._dispatch(reply)
