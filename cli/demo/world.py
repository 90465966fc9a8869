"""The simulated Discord: one server, three people, and the bot's connection to it.

It is simcord's backend without simcord's test environment, whose clock stands still and which
takes one action at a time. Here time is real, and presses overlap as they do on Discord.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime
from typing import Any

import discord
from discord.webhook.async_ import async_context
from simcord import _dpy_internals as internals
from simcord._clock import Clock
from simcord.backend import Backend, serializers
from simcord.backend.models import Message
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

PEOPLE = ("alice", "bob", "carol")
CHANNELS = ("arena", "general")

Json = dict[str, Any]


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class _TidyBackend(Backend):
    def edit_message(self, channel_id: int, message_id: int, fields: Json) -> Message:
        """Also forgets the pictures that the edit replaces, as most presses draw a new one."""
        before = {file["url"] for file in self.get_message(channel_id, message_id).attachments}
        message = super().edit_message(channel_id, message_id, fields)
        for url in before - {file["url"] for file in message.attachments}:
            self.cdn._blobs.pop(url, None)
        return message


class DemoWorld:
    def __init__(self) -> None:
        # Ids come from the clock, so those made before it starts are the same in every run.
        self.backend = backend = _TidyBackend()
        backend.bot_user.name = "Warherald"
        self.people = {name: backend.make_user(name) for name in PEOPLE}
        self.guild = backend.create_guild("Warherald demo", owner_id=self.people[PEOPLE[0]].id)
        for name in PEOPLE[1:]:
            backend.add_member(self.guild.id, self.people[name].id)
        for role in self.guild.roles.values():
            if role.managed:  # What everyone may do is all that the bot's invite asks for.
                role.permissions = 0
        self.channels = [backend.create_channel(self.guild.id, name) for name in CHANNELS]
        backend.clock = _WallClock()
        self.dismissed: set[int] = set()
        self.revision = 0
        self._changed = asyncio.Event()

    def note_change(self) -> None:
        self.revision += 1
        self._changed.set()
        self._changed = asyncio.Event()
        self.backend.transcript.clear()
        self.backend.http_requests.clear()

    async def until_changed(self, seen: int) -> None:
        """Waits if `seen` is still the revision."""
        if self.revision == seen:
            await self._changed.wait()

    async def connect(self, bot: discord.Client, *, is_new: bool) -> None:
        """Logs the bot in. A new server then adds it, as someone would with the invite link."""
        http: Any = FakeHTTPClient(self.backend, asyncio.get_running_loop())
        webhooks: Any = FakeWebhookAdapter(self.backend)
        for transport in (http, webhooks):
            transport.request = self._noted(transport.request)
        internals.install_http(bot, http)
        internals.set_guild_ready_timeout(bot, 0.01)
        router = ShardRouter(self.backend, internals.get_state(bot), bot.dispatch, 1, (0,))
        internals.install_websocket(bot, router.websockets[0])

        def feed(event: str, payload: Mapping[str, Any]) -> None:
            async_context.set(webhooks)  # The bot's handlers inherit this from whoever caused them.
            router.feed(event, payload)

        self.backend.subscribers.append(feed)
        async_context.set(webhooks)
        await bot.login("demo")
        router.identify(0)
        guild: Json = dict(serializers.guild_create_payload(self.backend, self.guild))
        if is_new:
            await bot.wait_until_ready()
            del guild["unavailable"]  # Which is how Discord tells a join from a reconnection.
        feed("GUILD_CREATE", guild)
        await bot.wait_until_ready()

    def _noted(self, request: Callable[..., Awaitable[Any]]) -> Any:
        async def noted(*arguments: Any, **options: Any) -> Any:
            try:
                return await request(*arguments, **options)
            finally:
                self.note_change()

        return noted
