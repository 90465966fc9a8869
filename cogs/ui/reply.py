"""Answering one interaction: always, in time, and with a reason when it cannot be done."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from types import TracebackType
from typing import Self

import discord

from cogs.ui import ids, metrics
from cogs.ui.calls import UNREACHABLE, channel_call, in_time
from cogs.ui.card import GREY, RED, Card
from cogs.ui.remedies import explained
from referee.errors import StorageError
from rules.errors import Refusal

logger = logging.getLogger(__name__)

PATIENCE = 1.5
"""Seconds before Discord is asked to wait. It allows 3, and the answer has to travel."""

LARGE_UPLOAD = 2**19
"""Bytes that a slow line might not carry within those three seconds."""

_EXPIRED, _INVALID_FORM = 10062, 50035
_NOT_MENUS = None, discord.ComponentType.button.value


class Reply:
    """Wraps every command and press: `async with Reply(interaction) as reply`."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.game_id = "-"
        """For the log."""
        self._is_command = interaction.message is None
        self._started = False
        self._menu_is_stuck = dict(interaction.data or {}).get("component_type") not in _NOT_MENUS
        """A menu keeps its pick until its message is updated, and will not send it again."""
        self._deferral: asyncio.Task[None] | None = None

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("Games are played in a server, not in direct messages. Try it there.")
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def custom_id(self) -> str:
        return ids.untagged(str(dict(self.interaction.data or {}).get("custom_id")))

    @property
    def values(self) -> list[str]:
        """What was picked in a select."""
        values = dict(self.interaction.data or {}).get("values")
        return [str(value) for value in values] if isinstance(values, list) else []

    @property
    def value(self) -> str:
        return next(iter(self.values), "")

    async def __aenter__(self) -> Self:
        self._began = time.perf_counter()
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        try:
            if isinstance(error, Exception):
                await self.private(self._explain(error))
            elif error is None and not self._started:
                await self._free_menu()
                self.defer()
                await self._is_first_answer()
        except UNREACHABLE as trouble:
            logger.warning("%s could not be answered: %r", self._where(), trouble)
        finally:
            self._timer.cancel()
            outcome = (
                "done" if error is None else "refused" if isinstance(error, Refusal) else "failed"
            )
            metrics.INTERACTIONS.labels(outcome).inc()
            metrics.SECONDS.observe(time.perf_counter() - self._began)
        return isinstance(error, Exception)

    async def private(self, card: Card | str) -> None:
        """A new message that only the user sees."""
        card = Card(card, GREY) if isinstance(card, str) else card
        answered = self._started
        await self._free_menu()
        if await self._is_first_answer(card):
            await self.interaction.response.send_message(**card.to_send(), ephemeral=True)
        elif self._is_command and not answered:
            await self.interaction.edit_original_response(**card.to_edit())
        else:
            await self.interaction.followup.send(**card.to_send(), ephemeral=True)

    async def update(self, card: Card) -> None:
        """Replaces the message whose control was used."""
        self._menu_is_stuck = False
        if await self._is_first_answer(card):
            if not await self._update_keeping_files(card):
                await self.interaction.response.edit_message(**card.to_edit())
        else:
            await self.interaction.edit_original_response(**card.to_edit())

    async def revise(self, slow: Callable[[], Awaitable[Card]]) -> None:
        """Replaces a first answer that asked for patience."""
        try:
            card = await slow()
        except Refusal as refusal:
            card = self._explain(refusal)
        await self.update(card)

    async def panel(self, card: Card | str) -> None:
        """A private message, which takes the place of the one that it was opened from."""
        card = Card(card, GREY) if isinstance(card, str) else card
        await (self.update(card) if self.on_private_message else self.private(card))

    async def public(self, card: Card, nonce: str | None = None) -> int:
        """A new message for the whole channel. Returns its id."""
        await self._free_menu()
        if card.upload_size > LARGE_UPLOAD:
            self.defer()
        if self._deferral is None and not self._started and await self._is_first_answer():
            try:
                response = await self.interaction.response.send_message(**card.to_send())
                return response.message_id or (await self.interaction.original_response()).id
            except discord.NotFound as error:
                if error.code != _EXPIRED:
                    raise
        # A deferred answer is private for good, so this has to go through the channel.
        channel = self.interaction.client.get_partial_messageable(self.channel_id)
        message = await channel_call(channel.send(**card.to_send(nonce)))
        if self._is_command and not self._started:
            with suppress(*UNREACHABLE):  # The card is up, whatever becomes of this.
                await self.private("Posted below.")
        return message.id

    async def ask(self, form: discord.ui.Modal) -> None:
        if not await self._is_first_answer():
            raise Refusal("That took too long to open. Press it once more.")
        form.stop()  # Its answer is routed by id, like a press.
        # Phones remember a form by its id, and would show what was typed in it last time.
        form.custom_id = ids.tagged(form.custom_id, secrets.randbits(24))
        await self.interaction.response.send_modal(form)
        await self._free_menu()  # Discord does not say if the form is dismissed.

    async def _update_keeping_files(self, card: Card) -> bool:
        if not card.has_same_files_as(self.interaction.message):
            return False
        try:
            await self.interaction.response.edit_message(**card.to_edit_keeping_files())
        except discord.HTTPException as error:
            if error.code != _INVALID_FORM:
                raise
            return False  # The message has lost them since it was pressed.
        return True

    async def _free_menu(self) -> None:
        """An update that changes nothing, and so cannot undo a newer one."""
        if self._menu_is_stuck:
            self._menu_is_stuck = False
            with suppress(*UNREACHABLE):
                if await self._is_first_answer():
                    await self.interaction.response.edit_message()
                else:
                    await self.interaction.edit_original_response()

    def defer(self) -> None:
        if self._deferral is None and not self._started:
            self._deferral = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        try:
            async with in_time():
                await self.interaction.response.defer(ephemeral=True, thinking=self._is_command)
        except UNREACHABLE as trouble:
            logger.warning("%s could not be deferred: %r", self._where(), trouble)

    async def _is_first_answer(self, card: Card | None = None) -> bool:
        if card and card.upload_size > LARGE_UPLOAD:
            self.defer()
        self._started = True
        if self._deferral and not self._deferral.done():
            await self._deferral
        return not self.interaction.response.is_done()

    def _explain(self, error: Exception) -> Card:
        if isinstance(error, Refusal):
            return explained(error)
        if isinstance(error, StorageError):
            logger.error("%s the database refused: %s", self._where(), error)
            return Card(
                "The bot cannot use its database just now, so nothing was changed. "
                "Try again in a moment, and tell the bot's host if it goes on.",
                RED,
            )
        reference = secrets.token_hex(3)
        logger.error("%s failed, reference %s", self._where(), reference, exc_info=error)
        return Card(
            "Something went wrong on the bot's side. Your games are safe. "
            f"If it happens again, give the bot's host this reference: `{reference}`.",
            RED,
        )

    def _where(self) -> str:
        return f"guild={self.interaction.guild_id} game={self.game_id}"
