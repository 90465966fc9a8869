"""Reaching people, each in the way that they have chosen."""

import logging
from collections.abc import Iterable, Mapping

import discord

from cogs.app import App
from cogs.runtime.channels import unless_refused
from cogs.ui.card import Card
from cogs.ui.ping import Ping
from referee.game import Game
from referee.guild import preferences

logger = logging.getLogger(__name__)


def users_in(game: Game, seats: Iterable[int]) -> list[int]:
    present = (game.players[seat] for seat in seats if seat < len(game.players))
    return [player.user_id for player in present if player.user_id]


async def tell(
    app: App,
    game: Game,
    user_ids: Iterable[int],
    ping: Ping,
    nonce: str,
    *,
    direct: Mapping[int, Ping] | None = None,
    announce: bool = False,
) -> bool:
    """Where the game is played. See `tell_in`."""
    return await tell_in(
        app,
        game.guild_id,
        _channels_of(game),
        user_ids,
        ping,
        nonce,
        direct=direct,
        announce=announce,
    )


async def tell_in(
    app: App,
    guild_id: int,
    channel_ids: Iterable[int],
    user_ids: Iterable[int],
    ping: Ping,
    nonce: str,
    *,
    direct: Mapping[int, Ping] | None = None,
    announce: bool = False,
) -> bool:
    """Whether anything was posted. With `announce`, it goes in the channel even with no ping.

    If either way of reaching someone is closed, the other is tried.
    """

    async def by_direct_message(user_id: int) -> bool:
        own_nonce = f"{nonce}{list(reaches).index(user_id)}"
        own_ping = direct[user_id] if direct else ping
        return bool(await app.channels.send_direct(user_id, own_ping, own_nonce))

    reaches = {
        user_id: await preferences.reach_of(app.storage, guild_id, user_id) for user_id in user_ids
    }
    told = [u for u, reach in reaches.items() if reach == "dm" and await by_direct_message(u)]
    rest = [u for u, reach in reaches.items() if reach != "silence" and u not in told]
    if (rest or announce) and await _post_in(app, guild_id, channel_ids, ping.to(rest), nonce):
        return True
    told += [u for u in rest if reaches[u] != "dm" and await by_direct_message(u)]
    return bool(told)


async def post(
    app: App, game: Game, card: Card | Ping, nonce: str | None
) -> discord.Message | None:
    """Posts where the game is played, or failing that where it was asked for."""
    return await _post_in(app, game.guild_id, _channels_of(game), card, nonce)


def _channels_of(game: Game) -> Iterable[int]:
    return dict.fromkeys((game.place.channel_id, game.place.home_id))


async def _post_in(
    app: App, guild_id: int, channel_ids: Iterable[int], card: Card | Ping, nonce: str | None
) -> discord.Message | None:
    for channel_id in channel_ids:
        if message := await app.channels.post(channel_id, card, nonce):
            return message
    logger.warning("guild=%s has nowhere to post, of %s", guild_id, list(channel_ids))
    return None


async def add_to_thread(app: App, game: Game) -> None:
    """Or the game would not be among their threads. It notifies them, so silence is respected."""
    thread = await app.venues.find(game.guild_id, game.place.channel_id)
    if isinstance(thread, discord.Thread):
        for user_id in users_in(game, range(len(game.players))):
            if await preferences.reach_of(app.storage, game.guild_id, user_id) != "silence":
                await unless_refused(thread.add_user(discord.Object(user_id)))
