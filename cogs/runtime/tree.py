"""The way in for every slash command, and telling Discord which there are."""

import hashlib
import logging

import discord
import msgspec
from discord import app_commands

from cogs.runtime.limits import Limits
from cogs.ui.reply import Reply
from referee import host_notes
from referee.storage import Storage
from rules.errors import Refusal

logger = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    limits: Limits

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py runs each command in a task of its own, which begins with this."""
        try:
            self.limits.admit(interaction.guild_id or 0, interaction.user.id)
        except Refusal:
            if interaction.type is not discord.InteractionType.autocomplete:
                async with Reply(interaction):
                    raise
            return False
        return True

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

    async def sync_if_changed(self, storage: Storage) -> None:
        commands = [command.to_dict(self) for command in self.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(commands, order="sorted")).hexdigest()
        if await host_notes.synced_commands(storage) == digest:
            # The same database may have been pointed at another Discord application.
            known = {command.name for command in await self.fetch_commands()}
            if known == {command["name"] for command in commands}:
                return
        await self.sync()
        await host_notes.note_synced_commands(storage, digest)
