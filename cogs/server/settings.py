"""/settings: one panel, for those who may manage the server."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.duel.challenge_card import MODES
from cogs.feature import Feature
from cogs.games import access
from cogs.games.status import PACES
from cogs.ui.card import GOLD, OPTION_LIMIT, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import preferences
from referee.guild.preferences import GuildSettings
from rules import names

routes: Routes[App] = Routes()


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


@routes.on("setting")
async def change(app: App, reply: Reply, which: str) -> None:
    access.require_manager(reply)
    changes: dict[str, object]
    if which == "channels":
        changes = {"channels": tuple(map(int, reply.values))}
    elif which == "results":
        changes = {"results_channel": int(reply.value) if reply.value else None}
    elif which == "pace":
        changes = {"pace": names.find(reply.value, PACES, str, "pace")}
    else:
        changes = {"mode": names.find(reply.value, MODES, str, "mode")}
    settings = await preferences.change(app.storage, reply.guild_id, **changes)
    await reply.panel(settings_panel(settings))


class ServerSettings(Feature):
    controls = (routes,)

    @app_commands.command(description="Choose this server's channels, pace and duel mode")
    @app_commands.default_permissions(discord.Permissions(manage_guild=True))
    async def settings(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            access.require_manager(reply)
            settings = await preferences.of_guild(self.app.storage, reply.guild_id)
            await reply.private(settings_panel(settings))
