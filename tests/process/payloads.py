"""Discord's objects, with no more fields than discord.py needs."""

import discord

BOT_ID = 900
JOINED = "2024-01-01T00:00:00+00:00"
ALLOWED = discord.Permissions(view_channel=True, send_messages=True, attach_files=True).value
"""Not threads, so a game stays in its channel."""
WITH_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True).value
EPHEMERAL = 64


def channel_of(guild_id):
    return guild_id + 1


def user(user_id):
    name = f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Warherald",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(guild_id):
    return {
        "id": str(channel_of(guild_id)),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "arena",
        "position": 0,
    }


def thread(thread_id, guild_id, name):
    about = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": JOINED}
    return {
        "id": str(thread_id),
        "guild_id": str(guild_id),
        "parent_id": str(channel_of(guild_id)),
        "owner_id": str(BOT_ID),
        "type": 11,
        "name": name,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": about,
    }


def guild(guild_id, threads=None):
    """With a list of threads, even an empty one, the bot may make more."""
    allowed = ALLOWED if threads is None else ALLOWED | WITH_THREADS
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(allowed)}
    bot = {"user": user(BOT_ID), "roles": [], "flags": 0, "joined_at": JOINED}
    return ({} if threads is None else {"threads": threads, "members": [bot]}) | {
        "id": str(guild_id),
        "name": "guild",
        "unavailable": False,
        "member_count": 3,
        "roles": [everyone],
        "channels": [channel(guild_id)],
    }


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "flags": 0,
        "components": [],
        "attachments": [],
        "embeds": [],
    }


def interaction(interaction_id, kind, guild_id, user_id, data):
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"t{interaction_id}",
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "member": {
            "user": user(user_id),
            "roles": [],
            "flags": 0,
            "joined_at": JOINED,
            "permissions": str(ALLOWED),
        },
        "app_permissions": str(ALLOWED),
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def parts(holder):
    """Every component of a message, however deep."""
    for part in holder.get("components", []):
        yield part
        yield from parts(part)


def host_pictures(components):
    """Discord gives each picture an address, which later presses carry."""
    for part in parts({"components": components}):
        for media in (item["media"] for item in part.get("items", ())):
            media["url"] = media["url"].replace("attachment://", "https://cdn.invalid/attachments/")


def text_of(message):
    return "\n".join(part["content"] for part in parts(message) if "content" in part)


def controls_of(message):
    return {part["custom_id"]: part for part in parts(message) if "custom_id" in part}
