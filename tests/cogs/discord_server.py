"""The real bot in a simulated Discord, and people who use it."""

import asyncio
from functools import partial

import discord
from simcord import InteractionResult, ResponseMessage, UserHandle, interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot import create_bot

BUTTON, SELECT, TEXT = 2, 3, 10


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Seen:
    """A message as it is now."""

    def __init__(self, server, channel_id, message_id):
        self._server, self.channel_id, self.id = server, channel_id, message_id
        self._env = server.env

    @property
    def stored(self):
        return self._env.backend.get_message(self.channel_id, self.id)

    @property
    def parts(self):
        return list(walk(self.stored.components))

    @property
    def text(self):
        texts = (part["content"] for part in self.parts if part["type"] == TEXT)
        return self.stored.content or "\n".join(texts)

    @property
    def buttons(self):
        return {p["label"]: p.get("custom_id") for p in self.parts if p["type"] == BUTTON}

    @property
    def enabled(self):
        return [p["label"] for p in self.parts if p["type"] == BUTTON and not p.get("disabled")]

    @property
    def menus(self):
        return {part["placeholder"]: part for part in self.parts if part["type"] == SELECT}

    @property
    def private(self):
        return bool(self.stored.flags & 64)

    def menu(self, placeholder):
        [menu] = (menu for name, menu in self.menus.items() if name.startswith(placeholder))
        return menu

    def options(self, placeholder):
        return {option["label"]: option["value"] for option in self.menu(placeholder)["options"]}

    @property
    def alt_text(self):
        return [item["description"] for part in self.parts for item in part.get("items", ())]

    def file(self, index=0):
        return self._env.backend.cdn.get(self.stored.attachments[index]["url"])

    def check_limits(self):
        ids = [part["custom_id"] for part in self.parts if "custom_id" in part]
        assert len(self.text) - self.text.count("\n") <= 4000
        assert len(self.parts) <= 40
        assert len(set(ids)) == len(ids)
        assert all(len(custom_id) <= 100 for custom_id in ids)
        assert all(each["size"] <= 10 * 2**20 for each in self.stored.attachments)


class Person:
    """Each action returns the message that answered it, and must be acknowledged."""

    def __init__(self, server, actor):
        self.server, self.actor, self.id, self.name = server, actor, actor.id, actor.name
        self.last = None

    async def slash(self, command, channel=None, /, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        channel = channel or self.server.channel
        return self._answer(await self.actor.slash(channel, command, **options))

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.actor.autocomplete(self.server.channel, command, option, typed, **filled)
        assert len(found) <= 25
        return {choice["name"]: choice["value"] for choice in found}

    async def press(self, message, label):
        [custom_id] = [v for k, v in message.buttons.items() if k == label] or [
            v for k, v in message.buttons.items() if k.startswith(label)
        ]
        return self._answer(await self.actor.click(self.live(message), custom_id=custom_id))

    async def pick(self, message, placeholder, *labels):
        options = message.options(placeholder)
        values = [
            options.get(label) or next(v for k, v in options.items() if k.startswith(label))
            for label in labels
        ]
        custom_id = message.menu(placeholder)["custom_id"]
        result = await self.actor.select(self.live(message), values, custom_id=custom_id)
        return self._answer(result)

    async def fill_in(self, **values):
        return self._answer(await self.actor.submit_modal(self.last, values))

    async def send_ids(self, message, *custom_ids, values=()):
        """Presses that arrive together, whether or not the message still has those controls."""
        env, results = self.server.env, []
        for custom_id in custom_ids:
            data = {"custom_id": custom_id, "component_type": SELECT if values else BUTTON}
            record, payload = interactions.base_payload(
                env.backend,
                type=3,
                channel_id=message.channel_id,
                guild_id=self.actor.guild.id,
                user_id=self.id,
                data={**data, "values": list(values)},
            )
            payload["message"] = dict(serializers.message_payload(env.backend, message.stored))
            record.source_message_id = message.id
            env.backend.emit("INTERACTION_CREATE", payload)
            results.append(InteractionResult(env, record))
        await env.settle()
        return [self._answer(result) for result in results]

    def live(self, message):
        return ResponseMessage(self.server.env, message.stored)

    def _answer(self, result):
        assert result.acknowledged
        self.last = result
        message = result.followups[-1] if result.followups else result.response
        if message is None:
            return None
        seen = Seen(self.server, message.channel_id, message.id)
        seen.check_limits()
        return seen


class Server:
    def __init__(self, env, threads=False):
        self.env = env
        env._settle_internal = partial(_settle_quickly, env._settle_internal)
        self.guild = env.create_guild()
        self.channel = self.new_channel("arena", create_public_threads=threads)
        self.alice, self.bob, self.carol = map(self.join, ("alice", "bob", "carol"))

    @property
    def app(self):
        return self.env.bot.app

    @property
    def bot_user(self):
        return UserHandle(self.env, self.env.backend.bot_user)

    def new_channel(self, name, guild=None, **permissions):
        guild = guild or self.guild
        overwrites = {guild.default_role: discord.PermissionOverwrite(**permissions)}
        return guild.create_text_channel(name, overwrites=overwrites)

    def mute_bot(self, channel, **permissions):
        denied = discord.Permissions(**(permissions or {"send_messages": True})).value
        backend = self.env.backend
        backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, denied))

    def join(self, name, guild=None, nick=None, **permissions):
        guild = guild or self.guild
        granted = discord.Permissions(**permissions)
        roles = [guild.create_role(name, permissions=granted)] if permissions else []
        return Person(self, guild.add_member(self.env.create_user(name), roles=roles, nick=nick))

    def posts(self, channel=None):
        """The channel's public messages, oldest first."""
        channel = channel or self.channel
        seen = [
            Seen(self, channel.id, key) for key in self.env.backend.messages.get(channel.id, {})
        ]
        return [message for message in seen if not message.private and message.text]

    def new_thread(self, name, parent=None, private=False):
        backend, parent = self.env.backend, parent or self.channel
        thread = backend.create_thread(parent.id, name, self.alice.id, type=12 if private else 11)
        return ChannelHandle(self.env, self.guild, thread)

    def pings(self, person, channel=None):
        """What the person's phone would have shown."""
        texts = (post.stored.content or "" for post in self.posts(channel))
        return [text for text in texts if f"<@{person.id}>" in text]

    async def wait(self, seconds):
        """In steps, because the simulator gives each step only a few real seconds."""
        while seconds > 0:
            await self.env.advance_time(min(seconds, 3 * 3600))
            seconds -= 3 * 3600

    async def odds_arrive(self):
        while self.app.referee.solver.queued or self.app.referee.drawings.queued:
            await asyncio.sleep(0.01)
            await self.env.settle()
        await self.env.settle()

    async def games(self):
        statuses = ("open", "active", "finished", "cancelled")
        return await self.app.storage.find(self.guild.id, statuses=statuses)

    async def game(self):
        return (await self.games())[0]

    async def card(self):
        """The card of the game that was played last."""
        place = (await self.game()).place
        return Seen(self, place.channel_id, place.message_id)

    async def restart(self, down_for=0):
        old = self.env.bot
        await old.app.background.alarm.stop()
        await old.app.background.tournament_alarm.stop()
        await old.app.background.follow_ups.stop()
        with self.env.time_context():
            await old.app.background.scheduler.uptime.went_down()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot())
        old.app.referee.close_processes()
        old.app.uploads.close()
        await old.app.storage.database.close()
        await self.env.settle()


async def _settle_quickly(settle, **options):
    await settle(**{**options, "idle": 0.002})
