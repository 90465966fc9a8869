"""Posting and editing outside an interaction. A final refusal is an answer, not an error."""

import logging

import discord

from cogs.ui.card import Card
from cogs.ui.reply import in_time

logger = logging.getLogger(__name__)

_EDITS_CAPPED = 30046


def is_final(error: BaseException) -> bool:
    """Whether Discord would say the same again. Repeating such calls gets a bot banned."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == _EDITS_CAPPED or (400 <= error.status < 500 and error.status != 429)


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        channel = self._client.get_partial_messageable(channel_id)
        try:
            async with in_time():
                await channel.get_partial_message(message_id).edit(**card.to_edit())
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return False
        return True

    async def post(self, channel_id: int, card: Card, nonce: str | None) -> discord.Message | None:
        channel = self._client.get_partial_messageable(channel_id)
        try:
            async with in_time():
                message: discord.Message = await channel.send(**card.to_send(nonce))
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            logger.warning("cannot post in channel %s: %s", channel_id, error)
            return None
        return message

    async def send_direct(
        self, user_id: int, card: Card, nonce: str | None
    ) -> discord.Message | None:
        try:
            async with in_time():
                channel = await self._client.create_dm(discord.Object(user_id))
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return None
        return await self.post(channel.id, card, nonce)
