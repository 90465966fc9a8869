"""/play: every way to begin, as buttons. A server that has just added the bot gets it once."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.duel.challenging import challenge
from cogs.feature import Feature
from cogs.games import showing
from cogs.games.words import player
from cogs.runtime.channels import unless_refused
from cogs.ui.card import GOLD, PRIMARY, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import house_rules, preferences
from referee.kinds import RTS
from referee.kinds.rts import lobbies, lobby_options
from referee.lobbies import RtsLobby
from rules.errors import Refusal
from rules.rts.presets import PRESETS, RECOMMENDED, Preset

routes: Routes[App] = Routes()


def play_card() -> Card:
    card = Card("## Warherald", GOLD).text(
        "I referee Warhammer 40,000 fan games. You need no rules, dice or models: just press."
    )
    card.text(
        "**⚔️ Duel.** Two champions, a few minutes. I lend you a fighter. "
        "`/duel table` settles one between real models."
    ).buttons(
        button("Duel the computer", "play-computer", PRIMARY),
        button("Challenge someone", "play-challenge"),
    )
    card.text(
        "**🏰 Campaign.** Lead an army on a map, alone or in teams, over days. "
        "A skirmish is the short one, and the best first game."
    ).buttons(
        button("Start a skirmish", "play-recommended", PRIMARY),
        button("Classic campaign", "play-campaign"),
    )
    card.text("**🏆 Tournament.** A cup or a league for your group, which runs itself.").buttons(
        button("Tournaments", "tournaments")
    )
    card.rule().buttons(
        button("My games", control("my-games", 0)),
        button("My fighters", "fighter-list"),
        button("My profile", "my-profile"),
        button("Help", control("help", "Start")),
    )
    return card.text("-# `/play` brings this back. An unofficial fan project.")


@routes.on("play-computer")
async def duel_the_computer(app: App, reply: Reply) -> None:
    await challenge(app, reply, None, level="greedy")


@routes.on("play-anyone")
async def challenge_anyone(app: App, reply: Reply) -> None:
    await challenge(app, reply, None)


@routes.on("play-challenge")
async def ask_whom(app: App, reply: Reply) -> None:
    card = Card("Whom do you challenge?", GOLD).user_menu("play-opponent", "Opponent")
    await reply.private(card.buttons(button("Anyone who will accept", "play-anyone")))


@routes.on("play-opponent")
async def challenge_picked(app: App, reply: Reply) -> None:
    guild = reply.interaction.guild
    if guild is None or not reply.value.isdecimal():
        raise Refusal("Pick a member of this server from the menu.")
    member = await unless_refused(guild.fetch_member(int(reply.value)))
    if member is None:
        raise Refusal("That person is not in this server. Challenge one of its members.")
    await challenge(app, reply, member)
    await reply.update(Card("Your challenge is posted below.", GOLD))


@routes.on("play-recommended")
async def open_recommended_lobby(app: App, reply: Reply) -> None:
    await _open_lobby(app, reply, PRESETS[RECOMMENDED])


@routes.on("play-campaign")
async def open_plain_lobby(app: App, reply: Reply) -> None:
    await _open_lobby(app, reply, None)


async def _open_lobby(app: App, reply: Reply, preset: Preset | None) -> None:
    game = await showing.new_game(app, reply, RTS, [player(reply.interaction.user)])
    ruleset = await house_rules.of_guild(app.storage, reply.guild_id)
    lobbies.host(game, RtsLobby(server_pace=game.timing.pace), ruleset, None, "")
    if preset:
        lobby_options.use_preset(game, preset, ruleset)
    await showing.open_game(app, reply, game)


def _may_post(channel: discord.TextChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages


class Play(Feature):
    controls = (routes,)

    @app_commands.command(description="Start here: a duel, a campaign, your games or help")
    async def play(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(play_card())

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = (each for each in (guild.system_channel, *guild.text_channels) if each)
        channel = next(filter(_may_post, channels), None)
        if channel and await preferences.claim_welcome(self.app.storage, guild.id):
            await self.app.channels.post(channel.id, play_card(), None)
