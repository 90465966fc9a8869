"""Calls to Discord that a game waits for."""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord may raise through no fault of ours."""

LONGEST_CALL = 15.0
"""Seconds for which Discord may keep a game waiting. discord.py alone would allow five minutes."""


class GlobalLimit:
    """Discord's limit on all of the bot's channel calls, as its answers reveal it."""

    def __init__(self) -> None:
        self._ends_at = 0.0
        self.sleepers: set[asyncio.Task[Any]] = set()

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends_at - time.monotonic())

    def watcher(self) -> aiohttp.TraceConfig:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._note)
        return trace

    async def _note(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        headers = end.response.headers
        if end.response.status == 429 and "X-RateLimit-Global" in headers:
            self._ends_at = time.monotonic() + float(headers.get("Retry-After", 0)) + 1


global_limit = GlobalLimit()
"""It belongs to the token, and a process has only one."""


def in_time() -> asyncio.Timeout:
    """Goes round answers to an interaction. Its TimeoutError counts as UNREACHABLE."""
    return asyncio.timeout(LONGEST_CALL)


async def channel_call(call: Coroutine[Any, Any, T]) -> T:
    """Any other call, which is given as long.

    discord.py holds back all calls while one sleeps on the global limit, and only that one lets
    them go again. So it must be left to wake, never cancelled.
    """
    if global_limit.seconds_left > LONGEST_CALL:
        call.close()
        raise TimeoutError("Discord's global rate limit is in force")
    task = asyncio.create_task(call)
    try:
        async with in_time():
            return await asyncio.shield(task)
    finally:
        if task.done() or not global_limit.seconds_left:
            task.cancel()
        else:
            global_limit.sleepers.add(task)
            task.add_done_callback(_let_go)


def _let_go(task: asyncio.Task[Any]) -> None:
    global_limit.sleepers.discard(task)
    if not task.cancelled():
        task.exception()  # Whoever made the call has already been told that it failed.
