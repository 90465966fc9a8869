"""Where a game may be played, who may see it, and who may moderate it."""

import discord

from cogs.ui.reply import Reply
from cogs.ui.text import listed
from referee.game import Game
from referee.guild import preferences
from referee.storage import Storage
from rules.errors import Refusal

Venue = discord.abc.GuildChannel | discord.Thread


def is_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def require_manager(reply: Reply) -> None:
    if reply.guild_id and not reply.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it.")


async def require_allowed(
    storage: Storage, reply: Reply, channel: discord.TextChannel | None = None
) -> None:
    """That the guild's settings allow games in that channel; by default this one."""
    settings = await preferences.of_guild(storage, reply.guild_id)
    place, guild = channel or reply.interaction.channel, reply.interaction.guild
    ids = {place.id, place.parent_id} if isinstance(place, discord.Thread) else {place and place.id}
    allowed = [each for each in map(guild.get_channel, settings.channels) if each] if guild else []
    if allowed and all(each.id not in ids for each in allowed):
        names = listed(f"#{each.name}" for each in allowed)
        raise Refusal(f"In this server, games are played in {names}.")


def require_posting(reply: Reply) -> None:
    allowed = reply.interaction.app_permissions
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = {
        "View Channel": allowed.view_channel,
        "Send Messages": allowed.send_messages_in_threads if in_thread else allowed.send_messages,
        "Attach Files": allowed.attach_files,
    }
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refusal(
            f"I cannot post in this channel: I lack the permission {listed(missing)}. "
            "Ask a moderator for it, or play in another channel."
        )


def can_see(interaction: discord.Interaction, game: Game) -> bool:
    """Where that cannot be told, as for a private thread, only those who are in it can."""
    member, venue = interaction.user, _venue(interaction.guild, game)
    if game.seat_of(member.id) is not None or interaction.channel_id == game.place.channel_id:
        return True
    if venue is None or not isinstance(member, discord.Member):
        return False
    allowed = venue.permissions_for(member)
    return allowed.view_channel and (allowed.manage_threads or not _is_private_thread(venue))


def is_public(guild: discord.Guild | None, game: Game) -> bool:
    venue = _venue(guild, game)
    if guild is None or venue is None or _is_private_thread(venue):
        return False
    return venue.permissions_for(guild.default_role).view_channel


def _venue(guild: discord.Guild | None, game: Game) -> Venue | None:
    """Where the game was asked for. A thread that the bot made there is just as open."""
    venue = guild.get_channel_or_thread(game.place.home_id) if guild else None
    return None if isinstance(venue, discord.Thread) and venue.parent is None else venue


def _is_private_thread(venue: Venue) -> bool:
    return isinstance(venue, discord.Thread) and venue.is_private()
