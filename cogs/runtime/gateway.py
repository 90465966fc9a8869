"""Start-up, and the way in for every press and form."""

import hashlib
import logging
from contextlib import AbstractContextManager

import discord
import msgspec
from discord import app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.ui import routes
from cogs.ui.reply import Reply
from rules.errors import Refusal
from store.database import Database
from store.documents import HOST, Document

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

_SYNCED = Document("synced-commands", str)


class Gateway(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shards_down: set[int] = set()

    @Feature.listener()
    async def on_ready(self) -> None:
        client = self.app.client
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
        logger.info("Ready as %s. Invite it to a server with %s", client.user, invite)
        self.app.alarm.start()
        await self.on_resumed()

    @Feature.listener("on_connect")
    @Feature.listener()
    async def on_resumed(self) -> None:
        self._set_connected(True)

    @Feature.listener()
    async def on_disconnect(self) -> None:
        self._set_connected(False)

    @Feature.listener("on_shard_connect")
    @Feature.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._set_connected(True)

    @Feature.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self._set_connected(False)

    def _set_connected(self, connected: bool) -> None:
        # One shard's return must not restart the clocks of another that is still down.
        self.app.timekeeper.connected = connected and not self._shards_down
        self.app.alarm.ring_by(self.app.referee.clock())

    @Feature.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            with _serving(self.app, interaction):
                async with Reply(interaction) as reply:
                    self.app.limits.check(interaction.guild_id or 0, reply.user_id)
                    custom_id = dict(interaction.data or {}).get("custom_id")
                    await routes.dispatch(self.app, reply, str(custom_id))


def _serving(app: App, interaction: discord.Interaction) -> AbstractContextManager[None]:
    return app.limits.serving(interaction.guild_id or 0, interaction.user.id)


class Tree(app_commands.CommandTree[discord.Client]):
    app: App

    async def _call(self, interaction: discord.Interaction) -> None:
        # discord.py has no public hook that spans a whole command, as limits need.
        with _serving(self.app, interaction):
            try:
                self.app.limits.check(interaction.guild_id or 0, interaction.user.id)
            except Refusal:
                if interaction.type is not discord.InteractionType.autocomplete:
                    async with Reply(interaction):
                        raise
            else:
                await super()._call(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached only when a command could not be called: its body is inside a Reply."""
        if interaction.type is discord.InteractionType.autocomplete:
            logger.warning("guild=%s autocomplete failed: %r", interaction.guild_id, error)
            return
        async with Reply(interaction):
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            raise Refusal("I could not read that command. Pick it from the list and try again.")

    async def sync_if_changed(self, database: Database) -> None:
        commands = [command.to_dict(self) for command in self.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(commands, order="sorted")).hexdigest()
        if await _SYNCED.get(database, HOST) == digest:
            # The same database may have been pointed at another Discord application.
            known = {command.name for command in await self.fetch_commands()}
            if known == {command["name"] for command in commands}:
                return
        await self.sync()
        await _SYNCED.put(database, digest, HOST)
