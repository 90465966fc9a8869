"""The longest that the real bot's event loop stands still while it reads large histories.

Its health port is asked for a page that it does not have, over and over. That takes one turn of
the loop, so the slowest answer is the longest stall.
"""

import asyncio
import json
import socket
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import aiohttp
from discord import Permissions

from benchmarks.loading.crowd import PATIENCE
from benchmarks.measure import at_most, note
from benchmarks.release import COMMIT, TODAY, Source, unpacked
from store import outbox
from tests.process import payloads
from tests.process.bot_process import running
from tests.process.stand_in import Press, StandIn

DUELS = 5000
LONGEST_STALL = 0.1
PROBE_EVERY = 0.002

_ARCHIVE = Path(__file__).parent / "loading" / "archive.py"
_AUTOCOMPLETE = 4


class Stall(NamedTuple):
    longest: float
    whole: float
    """Seconds until the action was answered."""
    answer: str


def run() -> None:
    with unpacked() as release:
        today, old = (asyncio.run(measure(source, DUELS)) for source in (TODAY, release))
    note(f"a server with {DUELS:,} finished duels and a campaign of 100 turns")
    for what, stall in today.items():
        at_most(f"stall in {what} / {LONGEST_STALL} s", stall.longest / LONGEST_STALL, 1)
        note(f"{_described(stall)}; release {COMMIT}: {_described(old[what])}")


async def measure(source: Source, duels: int) -> dict[str, Stall]:
    source.compile()
    as_manager = payloads.ALLOWED | Permissions(manage_guild=True).value
    with tempfile.TemporaryDirectory() as folder, patch.object(payloads, "ALLOWED", as_manager):
        url, port = f"sqlite:///{folder}/archive.db", _free_port()
        async with StandIn() as discord:
            [guild] = discord.guild_ids
            games = await asyncio.to_thread(source.python, _ARCHIVE, url, str(guild), str(duels))
            actions = _actions(discord, guild, *json.loads(games))
            settings = {"HEALTH_PORT": port, "SHORT_WAITS": outbox.LEASE}
            async with running(discord, url, root=source.root, **settings) as bot:
                seen = {what: await _watch(port, action) for what, action in actions.items()}
                assert " ERROR " not in bot.log, bot.log
    return seen


def _actions(
    discord: StandIn, guild: int, duel: dict[str, Any], campaign: dict[str, Any]
) -> dict[str, Callable[[], Awaitable[str]]]:
    """Each returns the words that answered it. The first ends the campaign."""

    async def press(game: dict[str, Any], custom_id: str) -> str:
        card = game["message_id"]
        discord.messages[card] = payloads.message(card, payloads.channel_of(guild))
        sent = await discord.press(guild, game["user_id"], card, custom_id.format(**game))
        return payloads.text_of(await sent.answer(10 * PATIENCE))

    async def suggest() -> str:
        typed = {"name": "game", "type": 3, "value": "matches nothing", "focused": True}
        data = {"id": "1", "name": "replay", "type": 1, "options": [typed]}
        sent: Press = await discord._interact(_AUTOCOMPLETE, guild, duel["user_id"], data, None)
        await sent.acknowledged()
        return ""

    return {
        "showing a campaign's finished card": partial(press, campaign, "rts-end:{id}:{decision}"),
        "a campaign's first replay step": partial(press, campaign, "replay:{id}:150"),
        "its next step": partial(press, campaign, "replay:{id}:151"),
        "giving its record": partial(press, campaign, "dice-record:{id}"),
        "exporting its player": partial(press, campaign, "privacy-export:me"),
        "the longest duel's replay step": partial(press, duel, "replay:{id}:5"),
        "its history": partial(press, duel, "history:{id}:0"),
        "suggesting from every game": suggest,
        "exporting the server": partial(press, duel, "privacy-export:server"),
    }


async def _watch(port: int, action: Callable[[], Awaitable[str]]) -> Stall:
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def probe() -> float:
            asked = time.perf_counter()
            async with session.get("/nothing") as response:
                await response.read()
            return time.perf_counter() - asked

        await probe()  # This one also connects.
        began, acting, longest = time.perf_counter(), asyncio.ensure_future(action()), 0.0
        while not acting.done():
            longest = max(longest, await probe())
            await asyncio.sleep(PROBE_EVERY)
        whole = time.perf_counter() - began
        return Stall(max(longest, await probe()), whole, acting.result())


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _described(stall: Stall) -> str:
    return f"{stall.longest * 1000:.0f} ms, answered in {stall.whole:.2f} s"
