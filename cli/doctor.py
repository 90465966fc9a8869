"""The checks behind `warherald doctor`. None of them prints the token or a password."""

import asyncio
import re
import shutil
from pathlib import Path
from typing import Literal, NamedTuple

import aiohttp
import discord

from cli.serve import REJECTED_TOKEN, UNTRUSTED_CERTIFICATE
from referee.config import Settings, read_settings
from rules.errors import BadInput
from store import checkup, schema
from store.database import Database, StorageError

PATIENCE = 15.0
LEAST_FREE = 100 * 10**6
GAMES_NAMED = 5

_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)


class Finding(NamedTuple):
    name: str
    status: Literal["ok", "problem", "skipped"]
    detail: str


async def check_all() -> list[Finding]:
    try:
        settings = read_settings()
        database = Database(settings.database_url)
    except (BadInput, StorageError) as error:
        rest = ("token", "database", "disk")
        skipped = [Finding(name, "skipped", "Mend the settings first.") for name in rest]
        return [Finding("settings", "problem", _one_line(error)), *skipped]
    try:
        return [
            Finding("settings", "ok", "All are valid."),
            await _token(settings),
            await _database(database),
            _disk(database.path),
        ]
    finally:
        await database.close()


async def _token(settings: Settings) -> Finding:
    if settings.discord_token is None:
        return Finding("token", "problem", "DISCORD_TOKEN is not set. See docs/hosting.md.")
    token = settings.discord_token.get_secret_value().strip()
    if not _TOKEN.fullmatch(token):
        shape = "DISCORD_TOKEN is not a bot token, which has three parts with dots between them."
        return Finding("token", "problem", shape)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), PATIENCE)
    except discord.LoginFailure:
        return Finding("token", "problem", REJECTED_TOKEN)
    except aiohttp.ClientConnectorCertificateError:
        return Finding("token", "problem", UNTRUSTED_CERTIFICATE)
    except (aiohttp.ClientError, discord.DiscordException, OSError) as error:
        # Only the kind of error, because some of them quote the request.
        unknown = f"Could not reach Discord ({type(error).__name__}), so the token is untested."
        return Finding("token", "problem", unknown)
    return Finding("token", "ok", "Discord accepts it.")


async def _database(database: Database) -> Finding:
    name = database.path or "PostgreSQL"  # A URL has more than one place for a password.
    try:
        revision, set_aside = await checkup.examine(database)
    except StorageError as error:
        return Finding("database", "problem", f"Cannot use {name}: {_one_line(error)}.")
    if set_aside:
        named = ", ".join(f"guild={guild} game={game}" for guild, game in set_aside[:GAMES_NAMED])
        detail = f"Damaged games set aside: {len(set_aside)} ({named}). The log says why."
        return Finding("database", "problem", detail)
    if revision is None:
        return Finding("database", "ok", f"{name} will be set up at the first start.")
    later = "" if revision == schema.latest() else " It will be migrated at the next start."
    return Finding("database", "ok", f"{name} is sound and writable, at schema {revision}.{later}")


def _disk(path: Path | None) -> Finding:
    if path is None:
        return Finding("disk", "skipped", "The data is on PostgreSQL's disk.")
    found = checkup.nearest_existing(path)
    free = shutil.disk_usage(found).free
    needed = LEAST_FREE + found.stat().st_size  # A migration copies the database first.
    if free < needed:
        detail = f"Only {free // 10**6:,} MB free. Keep at least {needed // 10**6:,} MB."
        return Finding("disk", "problem", detail)
    return Finding("disk", "ok", f"{free // 10**6:,} MB free.")


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
