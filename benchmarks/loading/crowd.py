"""Sending planned presses through the stand-in for Discord, and judging what came back."""

import asyncio
import time
from typing import Any

from sqlalchemy import select

from benchmarks.loading.script import Press
from referee import snapshots
from referee.game import Game
from store import tables
from store.database import Database, rows
from tests.process import payloads, stand_in

PATIENCE = 30


def show_cards(discord: stand_in.StandIn, games: list[Game], components: list[Any]) -> None:
    """A press carries its whole message, which the bot has to parse."""
    for game in games:
        message = payloads.message(game.place.message_id, game.place.channel_id)
        discord.messages[game.place.message_id] = message | {"components": components}


async def send(
    discord: stand_in.StandIn, presses: list[Press], per_second: float
) -> list[stand_in.Press]:
    """Open loop: each is sent, and timed, from its appointed moment, however slow the bot is."""
    began, sent = time.perf_counter(), []
    for number, (game, user_id, custom_id) in enumerate(presses):
        due = began + number / per_second
        await asyncio.sleep(due - time.perf_counter())
        sent.append(await discord.press(game.guild_id, user_id, game.place.message_id, custom_id))
        sent[-1].sent_at = min(due, sent[-1].sent_at)
    waits = (press.answer(PATIENCE) for press in sent if not press.answers)
    await asyncio.gather(*waits, return_exceptions=True)
    return sent


def is_refused(press: stand_in.Press) -> bool:
    """Or at any rate answered with anything but its game's new card."""
    return any(answer["flags"] & payloads.EPHEMERAL for answer in press.answers)


async def astray(url: str, games: list[Game]) -> int:
    """How many stored games are not where the planned presses should have brought them."""
    database, table = Database(url), tables.games
    found = await database.read(rows, select(table.c.id, table.c.kind, table.c.snapshot))
    await database.close()
    stored = {row.id: snapshots.decode(row.snapshot, row.kind).log.length for row in found}
    return sum(stored[game.id] != game.log.length for game in games)
