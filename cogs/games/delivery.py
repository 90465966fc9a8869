"""Carrying out a game's outbox items: cards, calls, announcements and results."""

import logging

import discord

from cogs.app import App
from cogs.games import access, messages
from cogs.games.cards import card_for, mirror_card
from cogs.ui.card import Card, button
from cogs.ui.routes import control
from referee.game import Game
from referee.guild import preferences, spectators
from referee.notices import Announce, Call, OutboxItem, PostResult, ShowCard, ShowMirrors
from referee.timing import computers

logger = logging.getLogger(__name__)


async def send(app: App, game: Game, item: OutboxItem) -> bool:
    """Whether it posted a new message."""
    match item.notice:
        case ShowCard():
            await show_card(app, game, item.id)
        case ShowMirrors():
            await _show_mirrors(app, game)
        case Call() as call:
            return bool(await _call(app, game, call, item.id))
        case Announce() as notice:
            return bool(await _post(app, game, messages.announcement(game, notice), item.id))
        case PostResult():
            return bool(await _post_result(app, game, item.id))
    return False


async def refresh(app: App, guild_id: int, game_id: str) -> None:
    """Brings a game up to date with odds that have just arrived."""
    async with app.storage.hold(guild_id, game_id) as game:
        if computers.due(game) is not None:
            await app.sender.deliver(game, await app.referee.save(game))
        elif game.played and game.place.message_id:
            await app.referee.odds.ask_for(game)
            await show_card(app, game)


async def show_card(app: App, game: Game, nonce: str | None = None) -> None:
    """Edits the card, or posts it afresh if it has gone or can no longer be edited."""
    card, place = await card_for(app, game), game.place
    if place.message_id and await app.channels.edit(place.channel_id, place.message_id, card):
        return
    message = await _post(app, game, card, nonce)
    channel_id = message.channel.id if message else place.home_id
    await app.storage.move(game, channel_id, message.id if message else None)


async def _post(app: App, game: Game, card: Card, nonce: str | None) -> discord.Message | None:
    """Posts where the game is played, or failing that where it was asked for."""
    for channel_id in dict.fromkeys((game.place.channel_id, game.place.home_id)):
        if message := await app.channels.post(channel_id, card, nonce):
            return message
    logger.warning("guild=%s game=%s has nowhere to post", game.guild_id, game.id)
    return None


async def _call(app: App, game: Game, call: Call, nonce: str) -> discord.Message | None:
    user_id, presenter = game.players[call.seat].user_id, app.presenter(game)
    if user_id is None or game.status != "active" or game.state.decision != call.decision:
        return None
    reach = await preferences.reach_of(app.storage, game.guild_id, user_id)
    if reach == "silence":
        return None
    if reach == "dm":
        card = messages.call_card(game, presenter, call, in_channel=False)
        if sent := await app.channels.send_direct(user_id, card, nonce):
            return sent
    return await _post(app, game, messages.call_card(game, presenter, call, in_channel=True), nonce)


async def _post_result(app: App, game: Game, nonce: str) -> discord.Message | None:
    channel_id = (await preferences.of_guild(app.storage, game.guild_id)).results_channel
    if channel_id and access.is_public(app.client.get_guild(game.guild_id), game):
        return await app.channels.post(channel_id, messages.result_card(game), nonce)
    return None


async def _show_mirrors(app: App, game: Game) -> None:
    mirrors = await spectators.mirrors(app.storage, game)
    shared = await mirror_card(app, game) if mirrors else Card()
    shared.buttons(button("Stop mirroring", control("unwatch", game.id)))
    guild = app.client.get_guild(game.guild_id)
    for mirror in mirrors:
        in_guild = guild is not None and guild.get_channel_or_thread(mirror.channel_id) is not None
        card = shared if in_guild else await mirror_card(app, game, in_guild=False)
        if not await app.channels.edit(mirror.channel_id, mirror.message_id, card):
            await spectators.remove_mirror(app.storage, game, mirror.channel_id)
