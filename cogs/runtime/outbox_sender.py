"""Delivering the outbox, with retries that always come to an end."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from cogs.ui.calls import UNREACHABLE
from referee.errors import NewerGame, NoSuchGame, StorageError
from referee.game import Game
from referee.notices import OutboxItem
from referee.outbox import MOST_ATTEMPTS, Outbox
from referee.storage import Storage
from rules.errors import Refusal

logger = logging.getLogger(__name__)

SendItem = Callable[[OutboxItem], Awaitable[bool]]


class OutboxSender:
    def __init__(
        self, storage: Storage, send: Callable[[Game, OutboxItem], Awaitable[bool]]
    ) -> None:
        """`send` says whether it posted a new message."""
        self._storage, self._send = storage, send
        self.outbox = Outbox(storage)
        self.topics: dict[str, SendItem] = {}
        """What sends the items that are about no game, such as a season's. Features add to it."""

    async def deliver(self, game: Game, items: Iterable[OutboxItem]) -> None:
        """The caller holds the game. Whatever cannot be sent now stays in the outbox."""
        for item in items:
            await self._attempt(partial(self._send, game), item)

    async def deliver_due(self) -> None:
        await self.outbox.strike_off()
        for item in await self.outbox.lease_due():
            if send := self.topics.get(item.game_id.partition(":")[0]):
                await self._attempt(send, item)
                continue
            try:
                async with self._storage.hold(item.guild_id, item.game_id) as game:
                    await self.deliver(game, [item])
            except NoSuchGame:
                self.outbox.mark_done(item)
            except NewerGame:
                await self.outbox.put_off(item)
        await self.outbox.strike_off()

    async def _attempt(self, send: SendItem, item: OutboxItem) -> None:
        try:
            if await send(item):  # Unlike an edit, a post would show if made again after a crash.
                await self.outbox.strike_off_now(item)
            else:
                self.outbox.mark_done(item)
        except Exception as error:
            await self._failed(item, error)

    async def _failed(self, item: OutboxItem, error: Exception) -> None:
        where = f"guild={item.guild_id} game={item.game_id}"
        may_pass = isinstance(error, (*UNREACHABLE, StorageError, Refusal))
        if may_pass and item.attempts < MOST_ATTEMPTS:
            logger.warning("%s a message will be tried again: %r", where, error)
            await self.outbox.put_off(item)
        else:
            logger.error("%s gave up on a message", where, exc_info=error)
            self.outbox.mark_done(item)
