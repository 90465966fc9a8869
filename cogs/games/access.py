"""Where a game may be played, who may see it, and who may moderate it."""

import discord

from cogs.app import App
from cogs.runtime.venues import Venue
from cogs.ui.calls import channel_call
from cogs.ui.reply import Reply
from cogs.ui.text import listed
from referee.game import Game
from referee.guild import preferences
from referee.seating import Place
from referee.storage import Storage
from rules.errors import Refusal


def is_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def require_moderator(reply: Reply) -> None:
    if not is_moderator(reply.interaction):
        raise Refusal("That needs the Manage Messages permission.")


def is_organiser(interaction: discord.Interaction) -> bool:
    """Whether they may run seasons and tournaments."""
    return interaction.permissions.manage_events or interaction.permissions.manage_guild


def require_organiser(reply: Reply) -> None:
    if reply.guild_id and not is_organiser(reply.interaction):
        raise Refusal(
            "That needs the Manage Events or Manage Server permission. Ask someone who has one."
        )


def require_manager(reply: Reply) -> None:
    if reply.guild_id and not reply.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it.")


async def require_allowed(storage: Storage, reply: Reply) -> None:
    """That the guild's settings allow games in this channel."""
    settings = await preferences.of_guild(storage, reply.guild_id)
    place, guild = reply.interaction.channel, reply.interaction.guild
    ids = {reply.channel_id, place.parent_id if isinstance(place, discord.Thread) else None}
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


async def require_reachable(reply: Reply) -> None:
    """That the bot will still be able to post here when it is not answering a command."""
    require_posting(reply)
    thread = reply.interaction.channel
    if not isinstance(thread, discord.Thread) or reply.interaction.app_permissions.manage_threads:
        return
    if thread.locked:
        raise Refusal("This thread is locked, so I could not call anyone in it. Play elsewhere.")
    if thread.is_private():
        try:
            await channel_call(reply.interaction.client.fetch_channel(thread.id))
        except (discord.Forbidden, discord.NotFound):
            raise Refusal(
                "I am not in this private thread, so I could not call anyone in it. "
                "Mention me here to add me, then try again."
            ) from None


async def can_see(app: App, interaction: discord.Interaction, game: Game) -> bool:
    """Where that cannot be told, as for a private thread, only those who are in it can."""
    is_seated = game.seat_of(interaction.user.id) is not None
    return is_seated or await can_see_place(app, interaction, game.guild_id, game.place)


async def can_see_place(
    app: App, interaction: discord.Interaction, guild_id: int, place: Place
) -> bool:
    if interaction.channel_id == place.channel_id:
        return True
    # Where the game was asked for. A thread that the bot made there is just as open.
    member, venue = interaction.user, await app.venues.find(guild_id, place.home_id)
    if venue is None or not isinstance(member, discord.Member):
        return False
    allowed = venue.permissions_for(member)
    return allowed.view_channel and (allowed.manage_threads or not _is_private_thread(venue))


async def may_show_in(app: App, game: Game, channel_id: int) -> bool:
    """Whether all who can see that channel could see the game anyway."""
    home = await app.venues.find(game.guild_id, game.place.home_id)
    target = await app.venues.find(game.guild_id, channel_id)
    return is_as_open(home, target)


def is_as_open(venue: Venue | None, other: Venue | None) -> bool:
    """Judged by roles and by the exceptions for single members, since members are not known."""
    if venue is None or other is None or _is_private_thread(venue):
        return False
    guild = venue.guild
    if venue.permissions_for(guild.default_role).view_channel:
        return True
    roles = (role for role in guild.roles if not role.is_bot_managed())
    if any(
        other.permissions_for(role).view_channel and not venue.permissions_for(role).view_channel
        for role in roles
    ):
        return False
    return _members_let_in(other) <= _members_let_in(venue) | {guild.me.id}


def _members_let_in(venue: Venue) -> set[int]:
    channel = venue.parent if isinstance(venue, discord.Thread) else venue
    overwrites = channel.overwrites.items() if channel else ()
    return {
        who.id
        for who, rule in overwrites
        if rule.view_channel and not isinstance(who, discord.Role)
    }


def _is_private_thread(venue: Venue) -> bool:
    return isinstance(venue, discord.Thread) and venue.is_private()
