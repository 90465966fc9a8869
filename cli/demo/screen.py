"""What one person sees of the simulated Discord, as the page's JSON."""

import io
from contextlib import suppress
from urllib.parse import quote

from discord import AppCommandType, MessageType
from PIL import Image
from simcord import interactions
from simcord.backend.access import channel_accessible
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Channel, Message

from cli.demo.world import DemoWorld, Json

PICTURES = ("image/png", "image/gif", "image/jpeg", "image/webp")


def screen(world: DemoWorld, person: str, channel_id: int) -> Json:
    """Ids are strings, because they do not fit JavaScript's numbers."""
    backend, user_id = world.backend, world.people[person].id
    channels = [c for c in backend.channels.values() if channel_accessible(backend, c.id, user_id)]
    channel = next((each for each in channels if each.id == channel_id), channels[0])
    return {
        "revision": world.revision,
        "person": person,
        "channel": str(channel.id),
        "people": [{"id": str(u.id), "name": u.name, "bot": u.bot} for u in backend.users.values()],
        "roles": [{"id": str(role.id), "name": role.name} for role in world.guild.roles.values()],
        "channels": [_channel(world, each) for each in channels],
        "calls": _calls(world),
        "commands": [
            {"name": " ".join(path), "about": leaf["description"], "options": leaf.get("options")}
            for root in backend.visible_commands(user_id=user_id, channel_id=channel.id)
            if root["type"] == AppCommandType.chat_input.value
            for path, leaf in interactions.command_leaves(root)
        ],
        "messages": [
            _message(world, message)
            for message in backend.messages[channel.id].values()
            if message.visible_to(user_id)
            and message.id not in world.dismissed
            and not _announces_own_thread(message)
        ],
    }


def _announces_own_thread(message: Message) -> bool:
    """A thread that grew from a message is shown under that message instead."""
    about = message.system_metadata
    return about is not None and about.channel_id == about.referenced_message_id


def _channel(world: DemoWorld, channel: Channel) -> Json:
    return {
        "id": str(channel.id),
        "name": channel.name or world.backend.bot_user.name,
        "type": channel.type,
        "count": sum(not each.is_ephemeral for each in world.backend.messages[channel.id].values()),
    }


def _calls(world: DemoWorld) -> list[Json]:
    """The messages that would notify someone: mentions and direct messages."""
    backend = world.backend
    return [
        {"person": backend.users[user_id].name, "channel": str(channel.id), "id": str(message.id)}
        for channel in backend.channels.values()
        for message in backend.messages[channel.id].values()
        if not message.is_ephemeral
        for user_id in channel.recipient_ids or message.ping_user_ids
    ]


def _message(world: DemoWorld, message: Message) -> Json:
    cause = message.interaction_metadata or {}
    asker = cause["user"]["username"] if cause else None
    record = world.backend.interactions.get(int(cause.get("id", 0)))
    return {
        "id": str(message.id),
        "time": message.timestamp,
        "edited": message.edited_timestamp is not None,
        "private": message.is_ephemeral,
        "thinking": bool(record and record.loading and record.message_id == message.id),
        "asker": asker,
        "command": cause.get("name"),
        "pings": [str(user_id) for user_id in message.ping_user_ids],
        "content": _content(message),
        "components": message.components,
        "files": [_file(world, file) for file in message.attachments],
    }


def _content(message: Message) -> str:
    """Discord words its own notice of a new thread, and links to it."""
    about = message.system_metadata
    if message.type == MessageType.thread_created.value and about is not None:
        return f"Started a thread: <#{about.channel_id}>"
    return message.content


def _file(world: DemoWorld, file: Json) -> Json:
    shown = {**file, "path": quote(file["url"].removeprefix(CDN_BASE))}
    if file["content_type"] in PICTURES:
        # With its size known, a picture that is still loading moves no button.
        data = io.BytesIO(world.backend.cdn.get(file["url"]) or b"")
        with suppress(OSError), Image.open(data) as picture:
            shown["width"], shown["height"] = picture.size
    return shown
