"""/settings: one panel, for those who may manage the server."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.duel.challenge_card import MODES
from cogs.feature import Feature
from cogs.games import access, rule_sets
from cogs.games.status import PACES
from cogs.ui.card import GOLD, OPTION_LIMIT, Card, Option
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import preferences
from referee.guild.preferences import GuildSettings
from rules import names
from rules.errors import Refusal

_ORGANISERS = {"managers": "Those with Manage Events or Manage Server", "anyone": "Anyone"}

routes: Routes[App] = Routes()


def settings_panel(settings: GuildSettings) -> Card:
    results = [settings.results_channel] if settings.results_channel else []
    paces = [
        Option(f"{key}: {text}", key, chosen=key == settings.pace) for key, text in PACES.items()
    ]
    modes = [Option(key, key, text, key == settings.mode) for key, text in MODES.items()]
    organisers = [
        Option(text, key, chosen=(key == "anyone") == settings.anyone_organises)
        for key, text in _ORGANISERS.items()
    ]
    card = Card("### Server settings", GOLD)
    card.text("**Where games may be played**", "-# With none chosen, anywhere.")
    card.channel_menu(control("setting", "channels"), "Anywhere", settings.channels, OPTION_LIMIT)
    card.text(
        "**Where results are posted**",
        "-# A game is left out if someone could see it there but not where it was played.",
    )
    card.channel_menu(control("setting", "results"), "Nowhere", results, 1)
    card.text("**Default pace**").menu(control("setting", "pace"), "Pace", paces)
    card.text("**Default rules**", "-# `/rules` and the fighter builder follow them too.")
    card.menu(control("setting", "rules"), "Rules", rule_sets.options(settings.rules))
    card.text("**Default duel mode**").menu(control("setting", "mode"), "Mode", modes)
    card.text("**Who may announce a tournament**")
    return card.menu(control("setting", "organisers"), "Organisers", organisers)


@routes.on("setting")
async def change(app: App, reply: Reply, which: str) -> None:
    access.require_manager(reply)
    if which in ("channels", "results"):
        _require_posting_in(reply)
    changes: dict[str, object]
    if which == "channels":
        changes = {"channels": tuple(map(int, reply.values))}
    elif which == "results":
        changes = {"results_channel": int(reply.value) if reply.value else None}
    elif which == "rules":
        changes = {"rules": names.find(reply.value, rule_sets.RULES, str, "rule set")}
    elif which == "organisers":
        choice = names.find(reply.value, _ORGANISERS, str, "choice")
        changes = {"anyone_organises": choice == "anyone"}
    elif which == "pace":
        changes = {"pace": names.find(reply.value, PACES, str, "pace")}
    else:
        changes = {"mode": names.find(reply.value, MODES, str, "mode")}
    settings = await preferences.change(app.storage, reply.guild_id, **changes)
    await reply.panel(settings_panel(settings))


def _require_posting_in(reply: Reply) -> None:
    guild = reply.interaction.guild
    for channel in (guild.get_channel(int(value)) for value in reply.values) if guild else ():
        allowed = channel.permissions_for(channel.guild.me) if channel else None
        if not (allowed and allowed.view_channel and allowed.send_messages):
            where = f"#{channel.name}" if channel else "that channel"
            raise Refusal(
                f"I cannot post in {where}, so nothing was changed. Give me View Channel and "
                "Send Messages there, or choose another."
            )


class ServerSettings(Feature):
    controls = (routes,)

    @app_commands.command(description="Choose this server's channels, pace, rules and duel mode")
    @app_commands.default_permissions(discord.Permissions(manage_guild=True))
    async def settings(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            access.require_manager(reply)
            settings = await preferences.of_guild(self.app.storage, reply.guild_id)
            await reply.private(settings_panel(settings))
