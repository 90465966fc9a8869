"""Working out which game a command means."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

import discord

from cogs.app import App
from cogs.feature import Suggestions
from cogs.games import access
from cogs.games.captions import caption, captions
from cogs.ui.card import OPTION_LIMIT
from cogs.ui.reply import Reply
from referee.errors import NoSuchGame
from referee.game import LIVE, Game, Kind, Status
from rules import names
from rules.errors import Refusal

_LONGEST_SEARCH = 2.0
"""Seconds. Suggestions cannot be deferred, and Discord gives them three."""


async def own_game(app: App, reply: Reply, kind: Kind, game_id: str | None, sure: bool) -> Game:
    """The named game; else the player's game in this channel; else their latest.

    With `sure`, it refuses to guess between several.
    """
    found = await app.storage.find(reply.guild_id, user_id=reply.user_id, kind=kind)
    if game_id:
        found = [game for game in found if game.id == game_id.strip().lower()]
    found = [game for game in found if game.seat_of(reply.user_id) in game.people] or found
    found = [game for game in found if game.place.channel_id == reply.channel_id] or found
    if not found:
        which = f"no such {kind.name}" if game_id else f"no {kind.name}"
        raise Refusal(f"You have {which} going. Start one with {kind.how_to_start}.")
    if sure and len(found) > 1:
        raise Refusal(
            f"You have several {kind.name}s going. Use the command in that game's thread, use the "
            "buttons on its card, or name it with the game option if the command has one."
        )
    return found[0]


async def suggest_games(
    app: App, interaction: discord.Interaction, typed: str, kind: Kind
) -> Suggestions:
    own = app.storage.each(interaction.guild_id or 0, user_id=interaction.user.id, kind=kind)
    return await _suggest(app, interaction, typed, own)


async def visible_game(
    app: App, reply: Reply, game_id: str | None, statuses: Sequence[Status] = ("active",)
) -> Game:
    """The named game, or else the latest. One that the asker cannot see does not exist."""
    if game_id:
        with suppress(NoSuchGame):
            game = await app.storage.load(reply.guild_id, game_id.strip().lower()[:20])
            if await access.can_see(app, reply.interaction, game):
                return game
        raise Refusal("There is no such game that you can see. Pick one from the list.")
    async for game in app.storage.each(reply.guild_id, statuses=statuses):
        if _is_worth_seeing(game) and await access.can_see(app, reply.interaction, game):
            return game
    raise Refusal("There is no game that you can see. Start one with /duel challenge.")


async def suggest_visible(
    app: App, interaction: discord.Interaction, typed: str, statuses: Sequence[Status] = LIVE
) -> Suggestions:
    games = app.storage.each(interaction.guild_id or 0, statuses=statuses)
    return await _suggest(app, interaction, typed, games)


async def game_in_view(app: App, reply: Reply, kind: Kind) -> Game:
    """For looking at: the game in this channel, one's own first; else one's latest."""
    for user_id in (reply.user_id, None):
        async for game in app.storage.each(
            reply.guild_id,
            user_id=user_id,
            kind=kind,
            channel_id=reply.channel_id,
            statuses=["active"],
        ):
            return game
    return await own_game(app, reply, kind, None, sure=False)


async def _suggest(
    app: App, interaction: discord.Interaction, typed: str, games: AsyncIterator[Game]
) -> Suggestions:
    """The latest games that the asker can see, and that have every word typed."""
    words, found = [names.fold(word) for word in typed.split()], []
    with suppress(TimeoutError):
        async with asyncio.timeout(_LONGEST_SEARCH):
            async for game in games:
                text = names.fold(f"{caption(app, game, limit=1000)} {game.id}") if words else ""
                is_wanted = _is_worth_seeing(game) and all(word in text for word in words)
                if is_wanted and await access.can_see(app, interaction, game):
                    found.append(game)
                if len(found) == OPTION_LIMIT:
                    break
    labels = captions(app, found).items()
    return [discord.app_commands.Choice(name=label, value=game_id) for game_id, label in labels]


def _is_worth_seeing(game: Game) -> bool:
    return game.status == "open" or game.played is not None
