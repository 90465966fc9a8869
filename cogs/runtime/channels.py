"""Posting and editing outside an interaction. A final refusal is an answer, not an error."""

import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

import discord

from cogs.ui.calls import channel_call
from cogs.ui.card import Card
from cogs.ui.ping import Ping

logger = logging.getLogger(__name__)

T = TypeVar("T")

_EDITS_CAPPED_FOR_NOW = 30046


def is_final(error: BaseException) -> bool:
    """Whether Discord would say the same again. Repeating such calls gets a bot banned."""
    if not isinstance(error, discord.HTTPException) or error.code == _EDITS_CAPPED_FOR_NOW:
        return False
    return 400 <= error.status < 500 and error.status != 429


async def unless_refused(call: Coroutine[Any, Any, T]) -> T | None:
    try:
        return await channel_call(call)
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        logger.warning("Discord refused a call: %s", error)
        return None


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        return await unless_refused(message.edit(**card.to_edit())) is not None

    async def post(
        self, channel_id: int, card: Card | Ping, nonce: str | None
    ) -> discord.Message | None:
        channel = self._client.get_partial_messageable(channel_id)
        return await unless_refused(channel.send(**card.to_send(nonce)))

    async def send_direct(
        self, user_id: int, card: Card | Ping, nonce: str | None
    ) -> discord.Message | None:
        channel = await unless_refused(self._client.create_dm(discord.Object(user_id)))
        return await self.post(channel.id, card, nonce) if channel else None
