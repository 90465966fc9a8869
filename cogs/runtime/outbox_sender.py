"""Delivering the outbox: cards and messages, with retries that always come to an end."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

import discord
import msgspec

from cogs.games import access, messages
from cogs.games.cards import card_for, mirror_card
from cogs.ui.card import Card, button
from cogs.ui.reply import UNREACHABLE, in_time
from cogs.ui.routes import control
from referee.game import Game
from referee.guild import preferences
from referee.notices import Announce, Call, Notice, OutboxItem, ShowCard, ShowMirrors
from referee.storage import NoSuchGame
from rules.errors import Refusal
from store import audience, outbox
from store.database import StorageError

if TYPE_CHECKING:
    from cogs.app import App

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 12
LONGEST_WAIT = 3600.0
BATCH = 20
_EDITS_CAPPED = 30046

_decode = msgspec.json.Decoder(Notice).decode


def is_final(error: BaseException) -> bool:
    """Whether Discord would say the same again. Repeating such calls gets a bot banned."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == _EDITS_CAPPED or (400 <= error.status < 500 and error.status != 429)


class Courier:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._shown: set[str] = set()

    def mark_shown(self, item: OutboxItem) -> None:
        """Strikes a card's row off later, in a batch: showing a card twice is harmless."""
        self._shown.add(item.id)

    async def deliver(self, game: Game, items: Iterable[OutboxItem]) -> None:
        """The caller holds the game. Whatever cannot be sent now stays in the outbox."""
        for item in items:
            try:
                await self._send(game, item)
            except Exception as error:
                await self._failed(item, error)

    async def deliver_due(self) -> None:
        referee = self._app.referee
        await self.strike_off()
        for row in await outbox.lease(referee.database, referee.shards, referee.clock(), BATCH):
            try:
                item = OutboxItem(
                    row.id, row.guild_id, row.game_id, _decode(row.notice), row.attempts
                )
                async with referee.hold(row.guild_id, row.game_id) as game:
                    await self.deliver(game, [item])
            except (NoSuchGame, msgspec.DecodeError):
                self._shown.add(row.id)
        await self.strike_off()

    async def strike_off(self) -> None:
        while batch := list(self._shown)[:500]:
            await outbox.remove(self._app.referee.database, batch)
            self._shown.difference_update(batch)

    async def show_card(self, game: Game, nonce: str | None = None) -> None:
        """Edits the card, or posts it afresh if it has gone or can no longer be edited."""
        card = await card_for(self._app, game)
        place = game.place
        if place.message_id and await self.edit(place.channel_id, place.message_id, card):
            return
        message = await self.post(game, card, nonce)
        channel_id = message.channel.id if message else place.home_id
        await self._app.referee.move(game, channel_id, message.id if message else None)

    async def edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        channel = self._app.client.get_partial_messageable(channel_id)
        try:
            async with in_time():
                await channel.get_partial_message(message_id).edit(**card.to_edit())
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return False
        return True

    async def post(self, game: Game, card: Card, nonce: str | None) -> discord.Message | None:
        """Posts where the game is played, or failing that where it was asked for."""
        for channel_id in dict.fromkeys((game.place.channel_id, game.place.home_id)):
            if message := await self.post_in(channel_id, card, nonce):
                return message
        logger.warning("guild=%s game=%s has nowhere to post", game.guild_id, game.id)
        return None

    async def post_in(
        self, channel_id: int, card: Card, nonce: str | None
    ) -> discord.Message | None:
        channel = self._app.client.get_partial_messageable(channel_id)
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
                channel = await self._app.client.create_dm(discord.Object(user_id))
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return None
        return await self.post_in(channel.id, card, nonce)

    async def _send(self, game: Game, item: OutboxItem) -> None:
        notice, posted = item.notice, None
        if isinstance(notice, ShowCard):
            await self.show_card(game, item.id)
        elif isinstance(notice, ShowMirrors):
            await self._show_mirrors(game)
        elif isinstance(notice, Call):
            posted = await self._call(game, notice, item.id)
        elif isinstance(notice, Announce):
            posted = await self.post(game, messages.announcement(game, notice), item.id)
        else:
            posted = await self._post_result(game, item.id)
        self.mark_shown(item)
        if posted:  # Unlike an edit, a post would show if it were made again after a crash.
            await self.strike_off()

    async def _call(self, game: Game, call: Call, nonce: str) -> discord.Message | None:
        user_id = game.players[call.seat].user_id
        if user_id is None or game.status != "active" or game.state.decision != call.decision:
            return None
        reach = await preferences.reach_of(self._app.database, game.guild_id, user_id)
        if reach == "dm":
            if sent := await self.send_direct(
                user_id, messages.call_card(game, call, False), nonce
            ):
                return sent
        return (
            None
            if reach == "silence"
            else await self.post(game, messages.call_card(game, call, True), nonce)
        )

    async def _post_result(self, game: Game, nonce: str) -> discord.Message | None:
        channel_id = (await preferences.of_guild(self._app.database, game.guild_id)).results_channel
        if channel_id and access.is_public(self._app.client.get_guild(game.guild_id), game):
            return await self.post_in(channel_id, messages.result_card(game), nonce)
        return None

    async def _show_mirrors(self, game: Game) -> None:
        app, key = self._app, (game.guild_id, game.id)
        mirrors = await audience.mirrors(app.database, *key)
        shared = await mirror_card(app, game) if mirrors else Card()
        shared.buttons(button("Stop mirroring", control("unwatch", game.id)))
        guild = app.client.get_guild(game.guild_id)
        for row in mirrors:
            in_guild = guild is not None and guild.get_channel_or_thread(row.channel_id) is not None
            card = shared if in_guild else await mirror_card(app, game, in_guild=False)
            if not await self.edit(row.channel_id, row.message_id, card):
                await audience.remove_mirror(app.database, *key, row.channel_id)

    async def _failed(self, item: OutboxItem, error: Exception) -> None:
        where = f"guild={item.guild_id} game={item.game_id}"
        if (
            not isinstance(error, (*UNREACHABLE, StorageError, Refusal))
            or item.attempts >= MOST_ATTEMPTS
        ):
            logger.error("%s gave up on a message", where, exc_info=error)
            self._shown.add(item.id)
            return
        logger.warning("%s a message will be tried again: %r", where, error)
        if item.attempts:
            wait = min(LONGEST_WAIT, outbox.LEASE * 2**item.attempts)
            referee = self._app.referee
            await outbox.postpone(referee.database, item.id, referee.clock() + wait)
