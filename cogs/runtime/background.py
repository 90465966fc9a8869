"""The work that no press asks for: deadlines, the outbox, and odds that have arrived."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.runtime.alarm import Alarm
from cogs.runtime.outbox_sender import OutboxSender
from cogs.ui.calls import UNREACHABLE, global_limit
from referee.errors import Busy, StorageError
from referee.scheduler import Scheduler
from referee.service import Referee
from rules.errors import Refusal

logger = logging.getLogger(__name__)

RETRY_IN = 5.0
FINISH_WITHIN = 20.0
"""Seconds that work in flight is given when the bot is stopped."""


class Background:
    def __init__(
        self,
        client: discord.Client,
        referee: Referee,
        sender: OutboxSender,
        refresh: Callable[[int, str], Awaitable[None]],
    ) -> None:
        self._client, self._referee, self._sender, self._refresh = client, referee, sender, refresh
        self.scheduler = Scheduler(referee, sender.deliver)
        self.alarm = Alarm(client, referee.storage.clock, self.do_what_is_due)
        self.connected = False
        self._refreshing: set[asyncio.Task[None]] = set()
        self._finishing = False
        referee.wake_by, referee.odds.on_arrival = self.alarm.ring_by, self._start_refresh

    def set_connected(self, connected: bool) -> None:
        """Clocks stand still while nobody can play."""
        self.connected = connected
        self.alarm.ring_by(self._referee.storage.clock())

    async def do_what_is_due(self) -> float | None:
        """Returns when more will be."""
        try:
            return await self._work()
        except StorageError:
            self.scheduler.uptime.is_up = False  # Nobody can play meanwhile.
            raise

    async def finish(self, also: Callable[[], Awaitable[None]]) -> None:
        if self._finishing:
            return
        self._finishing = True
        logger.info("Stopping, once the work in flight is done.")
        self._referee.solver.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                work = also(), self.alarm.stop(), *self._refreshing
                await asyncio.gather(*work, return_exceptions=True)

    async def close(self) -> None:
        try:
            await self.scheduler.uptime.went_down()
            await self._sender.outbox.strike_off()
        except StorageError as error:
            logger.warning("some cards will be shown again at the next start: %s", error)

    async def _work(self) -> float | None:
        scheduler = self.scheduler
        muted_for = global_limit.seconds_left  # Nobody can be called or warned meanwhile.
        if not self.connected or muted_for:
            await scheduler.uptime.went_down()
            return self._referee.storage.clock() + muted_for if muted_for else None
        await scheduler.uptime.came_up()
        await scheduler.uptime.beat()
        if self._client.is_ready():
            await scheduler.sweep(guild.id for guild in self._client.guilds)
        try:
            await scheduler.ring_due()
        except Busy:
            return self._referee.storage.clock() + RETRY_IN
        await self._sender.deliver_due()
        moments = await scheduler.next_due(), await self._sender.outbox.next_due()
        return min((moment for moment in moments if moment is not None), default=None)

    def _start_refresh(self, guild_id: int, game_id: str) -> None:
        async def refresh() -> None:
            # Odds are an extra, so if this fails the next press will do it.
            with suppress(Refusal, StorageError, *UNREACHABLE):
                await self._refresh(guild_id, game_id)

        if not self._referee.solver.closed:
            task = asyncio.create_task(refresh())
            self._refreshing.add(task)
            task.add_done_callback(self._refreshing.discard)
