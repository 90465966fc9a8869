"""A thread of its own for a game that starts with no press."""

import logging

import discord

from cogs.app import App
from cogs.ui.calls import UNREACHABLE, channel_call
from referee.game import Game
from rules.names import shorten

logger = logging.getLogger(__name__)


async def open_for(app: App, game: Game) -> None:
    """If the bot may not make one, or Discord will not, the game is played in the channel.

    One of the same name is used again: after a crash it is the one that was just made, and
    otherwise that of a drawn game between the same players.
    """
    channel = await app.venues.find(game.guild_id, game.place.channel_id)
    if game.place.message_id or not (game.fixture and isinstance(channel, discord.TextChannel)):
        return
    me = channel.guild.me
    allowed = channel.permissions_for(me) if me else discord.Permissions.none()
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        return
    players = " v ".join(
        sorted((shorten(each.name, 24) for each in game.players), key=str.casefold)
    )
    name = shorten(f"{players} · {game.fixture.round} · {game.fixture.tournament}", 100)
    own = (each for each in channel.threads if each.owner_id == me.id and not each.locked)
    try:
        thread = discord.utils.get(own, name=name) or await channel_call(
            channel.create_thread(
                name=name,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080,
            )
        )
    except UNREACHABLE as error:
        logger.warning("guild=%s game=%s has no thread: %r", game.guild_id, game.id, error)
        return
    await app.storage.move(game, thread.id, None)
