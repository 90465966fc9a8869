"""The yardstick: a discord.py bot that answers a press with one transaction and one edit.

It is given the very cards that Warherald showed, by control id, and builds each one anew.
It leaves their pictures out, so all that those cost is counted against Warherald.
"""

import json
import logging
import os
import sqlite3
import sys
from pathlib import Path
from typing import Any

import discord
from discord import ui
from sqlalchemy import bindparam, event, make_url, select
from sqlalchemy.ext.asyncio import create_async_engine

from store.tables import games
from tests.process.launch import point_at

_THIS = games.c.guild_id == bindparam("guild"), games.c.id == bindparam("game")
_READ, _WRITE = select(games).where(*_THIS), games.update().where(*_THIS)


class BareBot(discord.Client):
    def __init__(self, url: str, file: Path) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._file = file
        self._cards: dict[str, Any] = {}
        self._engine = create_async_engine(
            make_url(url).set(drivername="sqlite+aiosqlite"),
            pool_size=1,
            max_overflow=0,
            connect_args={"isolation_level": "IMMEDIATE"},
        )
        event.listen(self._engine.sync_engine, "connect", _make_durable)

    async def on_ready(self) -> None:
        print("Ready as", self.user, flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = str(dict(interaction.data or {})["custom_id"])
        if custom_id not in self._cards:  # Once for each batch of presses.
            self._cards = json.loads(self._file.read_text())
        key = {"guild": interaction.guild_id, "game": custom_id.split(":")[1]}
        async with self._engine.begin() as connection:
            row = (await connection.execute(_READ, key)).one()
            changes = {"revision": row.revision + 1, "snapshot": row.snapshot + b" "}
            await connection.execute(_WRITE, key | changes)
        view = ui.LayoutView(timeout=None)
        for part in self._cards[custom_id]:
            view.add_item(_item(part))
        view.stop()
        await interaction.response.edit_message(view=view)


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=FAST"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _item(part: dict[str, Any]) -> ui.Item[ui.LayoutView]:
    kinds = discord.ComponentType
    match kinds(part["type"]):
        case kinds.container:
            parts = [
                each for each in part["components"] if each["type"] != kinds.media_gallery.value
            ]
            return ui.Container(*map(_item, parts), accent_colour=part["accent_color"])
        case kinds.action_row:
            return ui.ActionRow(*map(_item, part["components"]))
        case kinds.button:
            style = discord.ButtonStyle(part["style"])
            return ui.Button(label=part["label"], custom_id=part["custom_id"], style=style)
        case kinds.select:
            options = [discord.SelectOption(**option) for option in part["options"]]
            return ui.Select(
                custom_id=part["custom_id"], placeholder=part["placeholder"], options=options
            )
        case kinds.separator:
            return ui.Separator()
    return ui.TextDisplay(part["content"])


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    bot = BareBot(os.environ["DATABASE_URL"], Path(os.environ["CARDS"]))
    bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)
