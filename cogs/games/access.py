"""Who may see a game, and who may moderate one."""

import discord

from cogs.ui.reply import Reply
from referee.game import Game
from rules.errors import Refusal

Venue = discord.abc.GuildChannel | discord.Thread


def is_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def require_manager(reply: Reply) -> None:
    if reply.guild_id and not reply.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it.")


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
