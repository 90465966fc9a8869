"""Which tournament a command means, and who may run it."""

from datetime import UTC, datetime

import discord

from cogs.app import App
from cogs.feature import Suggestions, suggest
from cogs.games import access
from cogs.ui.reply import Reply
from referee.guild import preferences
from referee.seating import Place
from referee.tournaments import keeping
from referee.tournaments.keeping import TournamentListing
from referee.tournaments.model import EVERY_STAGE, UNFINISHED, Stage, Tournament
from rules import names
from rules.errors import Refusal

_STAGES: dict[Stage, str] = {
    "open": "signing up",
    "running": "being played",
    "finished": "over",
    "cancelled": "cancelled",
}


async def may_create(app: App, reply: Reply) -> bool:
    settings = await preferences.of_guild(app.storage, reply.guild_id)
    return settings.anyone_organises or access.is_organiser(reply.interaction)


async def require_may_create(app: App, reply: Reply) -> None:
    if not await may_create(app, reply):
        access.require_organiser(reply)


async def to_manage(app: App, reply: Reply, tournament_id: str) -> Tournament:
    """Where anybody may organise, those with no permission manage only their own."""
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    if not access.is_organiser(reply.interaction):
        await require_may_create(app, reply)
        if tournament.organiser_id != reply.user_id:
            raise Refusal("Only its organiser, or someone with Manage Events, can do that.")
    return tournament


async def meant(app: App, reply: Reply, typed: str | None) -> TournamentListing:
    """The one that is named; or else the newest, preferring one that is here and is not over."""
    found = await visible(app, reply.interaction, reply.guild_id)
    if not found:
        raise Refusal("There is no tournament that you can see. /tournament new announces one.")
    if typed:
        by_id = next((each for each in found if each.id == typed.strip().lower()), None)
        return by_id or names.find(typed, found, lambda each: each.name, "tournament")
    place = reply.interaction.channel
    here = reply.channel_id, place.parent_id if isinstance(place, discord.Thread) else None
    return min(found, key=lambda each: (each.status not in UNFINISHED, each.channel_id not in here))


async def suggestions(app: App, interaction: discord.Interaction, typed: str) -> Suggestions:
    found = await visible(app, interaction, interaction.guild_id or 0)
    return suggest(typed, {each.id: f"{each.name} · {about(each)}" for each in found})


async def visible(
    app: App, interaction: discord.Interaction, guild_id: int
) -> list[TournamentListing]:
    """Its entrants can see it anywhere; and so can organisers, if it has nowhere left to be."""
    found = await keeping.search(app.storage, guild_id, EVERY_STAGE)
    own = {
        each.id
        for each in await keeping.search(app.storage, guild_id, EVERY_STAGE, interaction.user.id)
    }
    is_open = {
        at: await access.can_see_place(app, interaction, guild_id, Place(at, at))
        or (access.is_organiser(interaction) and not await app.venues.find(guild_id, at))
        for at in {each.channel_id for each in found}
    }
    return [each for each in found if each.id in own or is_open[each.channel_id]]


def about(listing: TournamentListing) -> str:
    day = datetime.fromtimestamp(listing.created_at, UTC)
    return f"{_STAGES[listing.status]} · {day.day} {day:%b %Y}"
