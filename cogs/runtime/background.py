"""The work that no press asks for: deadlines, the outbox, tournaments, and follow-ups."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.runtime.alarm import Alarm
from cogs.runtime.follow_ups import FollowUps, Visit
from cogs.runtime.outbox_sender import OutboxSender
from cogs.runtime.strain import Strain
from cogs.ui.calls import global_limit
from referee.errors import Busy, StorageError
from referee.scheduler import Scheduler
from referee.service import Referee
from referee.tournaments.director import Director

logger = logging.getLogger(__name__)

RETRY_IN = 5.0
PUT_OFF_FOR = 1.0
"""Seconds for which work may wait for more, while presses are brisk."""
FINISH_WITHIN = 20.0
"""Seconds that work in flight is given when the bot is stopped."""


class Background:
    def __init__(
        self,
        client: discord.Client,
        referee: Referee,
        sender: OutboxSender,
        strain: Strain,
        refresh: Visit,
    ) -> None:
        self._client, self._referee, self._sender = client, referee, sender
        self._strain, clock = strain, referee.storage.clock
        self.scheduler = Scheduler(referee, sender.deliver)
        self.alarm = Alarm(client, clock, self.do_what_is_due)
        self.follow_ups = FollowUps(client, clock, strain, refresh, self.scheduler.ring)
        self.director = Director(referee, sender.deliver)
        self.tournament_alarm = Alarm(client, clock, self._direct)
        """Its own, so that starting a round holds up no deadline."""
        self.connected = False
        self._finishing = False
        referee.wake_by, referee.move_by = self._wake_by, self.follow_ups.move_by
        referee.wake_tournaments = self._wake_tournaments
        referee.odds.on_arrival = self.follow_ups.show_again
        referee.odds.is_strained, referee.odds.is_allowed = strain.is_high, strain.allows_odds

    def start(self) -> None:
        self.alarm.start()
        self.follow_ups.alarm.start()
        self.tournament_alarm.start()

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
        following_up = self.follow_ups.stop()
        self._referee.close_processes()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                work = also(), self.alarm.stop(), self.tournament_alarm.stop(), following_up
                await asyncio.gather(*work, return_exceptions=True)

    async def close(self) -> None:
        try:
            await self.scheduler.uptime.went_down()
            await self._sender.outbox.strike_off()
            await self._sender.outbox.add_cards(self.follow_ups.owed)
            self.follow_ups.owed.clear()
        except StorageError as error:
            logger.warning("some cards will be shown again at the next start: %s", error)

    def _wake_by(self, moment: float | None) -> None:
        """Every game that ends asks for this, and looking for what is due costs a press or two."""
        if moment is not None and self._strain.is_brisk():
            moment = max(moment, self._referee.storage.clock() + PUT_OFF_FOR)
        self.alarm.ring_by(moment)

    def _wake_tournaments(self) -> None:
        """After a change to one, which may also have left something in the outbox."""
        for alarm in (self.tournament_alarm, self.alarm):
            alarm.ring_by(self._referee.storage.clock())

    async def _direct(self) -> float | None:
        """Not until the time that the bot was down has been given back."""
        if not self.scheduler.uptime.is_up:
            return None
        try:
            return await self.director.ring()
        except Busy:
            return self._referee.storage.clock() + RETRY_IN

    async def _work(self) -> float | None:
        scheduler = self.scheduler
        muted_for = global_limit.seconds_left  # Nobody can be called or warned meanwhile.
        if not self.connected or muted_for:
            await scheduler.uptime.went_down()
            return self._referee.storage.clock() + muted_for if muted_for else None
        if not scheduler.uptime.is_up:
            await scheduler.uptime.came_up()
            self.tournament_alarm.ring_by(self._referee.storage.clock())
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
