"""Carrying out a season's outbox items: its table, its bulletins and its awards."""

import asyncio

from cogs.app import App
from cogs.seasons import bulletin, cards
from referee.notices import OutboxItem, PostAwards, PostBulletin, ShowSeason
from referee.seasons import calendar, season
from referee.seasons.season import Season


def table_lock(app: App, guild_id: int) -> asyncio.Lock:
    """Held while a table is shown or moved, so that neither overtakes the other."""
    return app.storage.lock(guild_id, "season's table")


async def send(app: App, item: OutboxItem) -> bool:
    """Whether it posted a new message."""
    async with table_lock(app, item.guild_id):
        found = await season.of_item(app.storage, item)
        if found is None:  # Its guild has been erased.
            return False
        match item.notice:
            case ShowSeason() if found.shown < found.revision:
                return await _show_table(app, found, item.id)
            case PostBulletin(after, until, unless_empty):
                news = await bulletin.gather(app, found, found.channel_id, after, until)
                if unless_empty and not any(news):
                    return False
                card = bulletin.bulletin_card(found, news, after, until)
            case PostAwards():
                card = await cards.awards_card(app, found)
            case _:
                return False
        return bool(await app.channels.post(found.channel_id, card, item.id))


async def _show_table(app: App, found: Season, nonce: str) -> bool:
    """Edits the table, or posts it afresh if it has gone or can no longer be edited."""
    card = await cards.table_card(app, found)
    if found.message_id and await app.channels.edit(found.channel_id, found.message_id, card):
        await calendar.note_shown(app.storage, found, found.message_id)
        return False
    message = await app.channels.post(found.channel_id, card, nonce)
    await calendar.note_shown(app.storage, found, message.id if message else None)
    return message is not None
