"""One run of the real bot under a steady stream of presses."""

import gc
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from discord import ComponentType, InteractionResponseType

from benchmarks.loading import crowd, population, script, usage
from referee.kinds import RTS
from store import outbox
from tests.process import payloads
from tests.process.bot_process import BotProcess, running
from tests.process.stand_in import Press, StandIn


class Rush(NamedTuple):
    start_up: float
    """From launching the process to the answer to its first press; the best of a few."""
    seconds: list[float]
    """Until each press was acknowledged, in rising order; infinite if it never was."""
    deferred: int
    refused: int
    astray: int
    maps: int
    log: list[str]
    cpu: float
    megabytes: float
    solver_cpu: float
    solver_megabytes: float
    maps_put_off: int = 0
    """Cards that answered a press without their map. The release never did so."""

    def percentile(self, share: float) -> float:
        return self.seconds[math.ceil(share * len(self.seconds)) - 1]


async def rush(
    folder: Path, games: int, guilds: int, presses: int, per_second: float, starts: int = 3
) -> Rush:
    url = f"sqlite:///{folder / f'rush-{games}.db'}"
    async with StandIn(guilds) as discord:
        everyone = population.mixed(games, discord.guild_ids)
        await population.store(url, everyone)
        planned = script.plan(everyone, starts + presses)
        openers, rest = planned[:starts], planned[starts:]
        crowd.show_cards(discord, everyone, [])
        gc.freeze()  # Or this process's own pauses would count as the bot's.
        start_ups = []
        for opener in openers[1:]:
            async with _started(discord, url, opener) as (bot, start_up, _):
                start_ups.append(start_up)
                await bot.stop()
        async with _started(discord, url, openers[0]) as (bot, start_up, card):
            idle = usage.cpu_seconds(bot.pid)
            crowd.show_cards(discord, everyone, card)
            sent = await crowd.send(discord, rest, per_second)
            solvers = usage.children(bot.pid)
            used = (
                usage.cpu_seconds(bot.pid) - idle,
                usage.resident_megabytes(bot.pid),
                sum(map(usage.cpu_seconds, solvers)),
                sum(map(usage.resident_megabytes, solvers)),
            )
            await bot.stop()
        gc.unfreeze()
    return Rush(
        min([start_up, *start_ups]),
        sorted(math.inf if press.seconds is None else press.seconds for press in sent),
        sum(press.kind == InteractionResponseType.deferred_message_update.value for press in sent),
        sum(map(crowd.is_refused, sent)),
        await crowd.astray(url, everyone),
        sum(press.game.kind is RTS for press in rest),
        bot.lines,
        *used,
        sum(
            _lacks_picture(each)
            for press, each in zip(rest, sent, strict=True)
            if press.game.kind is RTS
        ),
    )


def _lacks_picture(press: Press) -> bool:
    kinds = {part["type"] for answer in press.answers for part in payloads.parts(answer)}
    return ComponentType.media_gallery.value not in kinds


@asynccontextmanager
async def _started(
    discord: StandIn, url: str, opener: script.Press
) -> AsyncIterator[tuple[BotProcess, float, list[Any]]]:
    """The bot, the seconds until it had answered a press, and the card that it showed."""
    launched = time.perf_counter()
    # This cuts out the two idle seconds that discord.py waits for guilds, and keeps the lease.
    async with running(discord, url, SHORT_WAITS=outbox.LEASE) as bot:
        [opening] = await crowd.send(discord, [opener], 1)
        yield bot, time.perf_counter() - launched, opening.answers[0]["components"]
