"""The real bot, in a simulated Discord that is shown in a browser."""

import asyncio
import tempfile
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot import create_bot
from cli.output import Failure
from cli.serve import until_stopped
from referee.config import Settings

PEOPLE = ("alice", "bob", "carol")
_TICK = 1.0


async def run_demo(port: int | None, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="warherald-demo-") as folder:
        url = f"sqlite:///{Path(folder) / 'demo.db'}"
        bot = create_bot(Settings(database_url=url, shard_count=None, shard_ids=()))
        try:
            async with simcord.run(bot, settle_timeout=20, check_errors=False) as env:
                await _host(env, port, open_browser)
        finally:
            await bot.app.close()


async def _host(env: simcord.Env, port: int | None, open_browser: bool) -> None:
    env.backend.bot_user.name = "Warherald"
    guild = env.create_guild("Warherald demo")
    # The preview cannot show threads, so the bot is not allowed to make any.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel(
        "arena",
        topic="Type /help, or /duel challenge. Change player under 'Viewing as'.",
        overwrites={guild.default_role: no_threads},
    )
    manager = discord.Permissions(manage_guild=True, manage_messages=True)
    roles = {PEOPLE[0]: [guild.create_role("Host", permissions=manager)]}
    people = [guild.add_member(env.create_user(name), roles=roles.get(name, [])) for name in PEOPLE]
    await env.settle()
    try:
        async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
            print(f"The demo is at {preview.url}", flush=True)
            print("As alice, type /duel challenge and pick bob. Ctrl+C ends it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await until_stopped(preview.wait_closed(), _keep_time(env, preview))
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"Cannot serve the demo: {error}. Try another --port.") from None


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """The simulated clock stands still unless moved, and pages show new posts only when told."""
    moved_at, edits_shown = time.monotonic(), 0
    while True:
        await asyncio.sleep(_TICK)
        with suppress(simcord.SetupError, TimeoutError):  # A press is being handled just now.
            now = time.monotonic()
            await env.advance_time(now - moved_at)
            moved_at = now
            edits = sum(request.path.startswith("/channels/") for request in env.http_requests)
            if edits > edits_shown:
                await preview.refresh()
                edits_shown = edits
