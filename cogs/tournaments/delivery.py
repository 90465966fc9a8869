"""Carrying out a tournament's outbox items: its card and its news."""

import asyncio

from cogs.app import App
from cogs.games import telling
from cogs.tournaments import news
from cogs.tournaments.card import card_for
from referee.errors import NoSuchGame
from referee.notices import OutboxItem, TournamentNews
from referee.tournaments import keeping
from referee.tournaments.model import Tournament


def card_lock(app: App, guild_id: int, tournament_id: str) -> asyncio.Lock:
    """Held from loading to showing, so that cards cannot overtake one another."""
    return app.storage.lock(guild_id, f"{keeping.TOPIC}:{tournament_id}")


async def send(app: App, item: OutboxItem) -> bool:
    """Whether it posted a new message."""
    guild_id, tournament_id = item.guild_id, item.game_id.partition(":")[2]
    try:
        if not isinstance(item.notice, TournamentNews):
            await show_card(app, guild_id, tournament_id, item.id)
            return False
        tournament = await keeping.load(app.storage, guild_id, tournament_id)
    except NoSuchGame:
        return False
    return await telling.tell_in(
        app,
        guild_id,
        [tournament.channel_id],
        news.audience(tournament, item.notice),
        news.ping(tournament, item.notice),
        item.id,
        announce=news.is_for_everyone(item.notice),
    )


async def show_card(
    app: App, guild_id: int, tournament_id: str, nonce: str | None = None
) -> Tournament:
    """Edits the card, or posts it afresh if it has gone."""
    async with card_lock(app, guild_id, tournament_id):
        tournament = await keeping.load(app.storage, guild_id, tournament_id)
        card = await card_for(app, tournament)
        channel_id, message_id = tournament.channel_id, tournament.message_id
        if not (message_id and await app.channels.edit(channel_id, message_id, card)):
            message = await app.channels.post(channel_id, card, nonce)
            await keeping.move(app.storage, tournament, channel_id, message.id if message else None)
        return tournament
