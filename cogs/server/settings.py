"""/settings: one panel, for those who may manage the server."""

import discord
from discord import Interaction, app_commands
from msgspec.structs import replace

from cogs.app import App
from cogs.duel.challenge_card import MODES
from cogs.feature import Feature
from cogs.games import access
from cogs.games.status import PACES
from cogs.ui.card import GOLD, OPTION_LIMIT, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from referee.guild import preferences
from referee.guild.preferences import GuildSettings
from rules import names


def settings_panel(settings: GuildSettings) -> Card:
    results = [settings.results_channel] if settings.results_channel else []
    paces = [
        Option(f"{key}: {text}", key, chosen=key == settings.pace) for key, text in PACES.items()
    ]
    modes = [Option(key, key, text, key == settings.mode) for key, text in MODES.items()]
    card = Card("### Server settings", GOLD)
    card.text("**Where games may be played**", "-# With none chosen, anywhere.")
    card.channel_menu(control("setting", "channels"), "Anywhere", settings.channels, OPTION_LIMIT)
    card.text("**Where results are posted**", "-# Games in private channels are left out.")
    card.channel_menu(control("setting", "results"), "Nowhere", results, 1)
    card.text("**Default pace**").menu(control("setting", "pace"), "Pace", paces)
    return card.text("**Default duel mode**").menu(control("setting", "mode"), "Mode", modes)


@route("setting")
async def change(app: App, reply: Reply, which: str) -> None:
    access.require_manager(reply)
    async with app.referee.lock(reply.guild_id, "settings"):
        settings = await preferences.of_guild(app.database, reply.guild_id)
        if which == "channels":
            settings = replace(settings, channels=tuple(map(int, reply.values)))
        elif which == "results":
            settings = replace(settings, results_channel=int(reply.value) if reply.value else None)
        elif which == "pace":
            settings = replace(settings, pace=names.find(reply.value, PACES, str, "pace"))
        else:
            settings = replace(settings, mode=names.find(reply.value, MODES, str, "mode"))
        await preferences.GUILD.put(app.database, settings, reply.guild_id)
    await reply.panel(settings_panel(settings))


class ServerSettings(Feature):
    @app_commands.command(description="Choose this server's channels, pace and duel mode")
    @app_commands.default_permissions(discord.Permissions(manage_guild=True))
    async def settings(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            access.require_manager(reply)
            settings = await preferences.of_guild(self.app.database, reply.guild_id)
            await reply.private(settings_panel(settings))
