"""Keeps the simulated server's threads, messages and pictures between runs."""

import sqlite3
from pathlib import Path

import msgspec
from simcord.backend.models import Channel, Message

from cli.demo.world import DemoWorld
from cli.output import Failure

_CONTENTS = "contents"
"""The name of the one row that is not an attachment."""


class _Contents(msgspec.Struct):
    channels: list[Channel]
    messages: list[Message]


class Archive:
    """A SQLite file, which is written whole or not at all, and is locked while it is open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = sqlite3.connect(path, timeout=0)
        except (OSError, sqlite3.Error) as error:
            raise Failure(f"Cannot keep the demo in {path.parent}: {error}.") from None

    def restore(self, world: DemoWorld) -> bool:
        """Whether there was an earlier run."""
        try:
            self._file.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS kept (name TEXT PRIMARY KEY, data BLOB); COMMIT;"
            )
            files = dict(self._file.execute("SELECT name, data FROM kept"))
            if not files:
                return False
            contents = msgspec.json.decode(files.pop(_CONTENTS), type=_Contents)
        except (sqlite3.Error, msgspec.DecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Failure("Another demo is running with --keep. End that one first.") from None
            raise Failure(
                f"Cannot read the kept demo: {error}. To start afresh, delete {self._path.parent}."
            ) from None
        backend = world.backend
        backend.cdn._blobs.update(files)
        for channel in contents.channels:
            backend.channels[channel.id] = channel
            backend.messages[channel.id] = {}
            if channel.is_thread:
                world.guild.thread_ids.append(channel.id)
            for user_id in channel.recipient_ids:
                backend.dm_channels[user_id] = channel.id
        for message in contents.messages:
            backend.messages[message.channel_id][message.id] = message
        return True

    def save(self, world: DemoWorld) -> None:
        """Private answers are left out, as Discord drops them too when its app is restarted."""
        backend = world.backend
        everything = (each for channel in backend.messages.values() for each in channel.values())
        messages = [message for message in everything if not message.is_ephemeral]
        contents = msgspec.json.encode(_Contents(list(backend.channels.values()), messages))
        wanted = {file["url"] for message in messages for file in message.attachments}
        try:
            with self._file as file:
                held = {name for [name] in file.execute("SELECT name FROM kept")}
                file.executemany("DELETE FROM kept WHERE name = ?", zip(held - wanted))
                added = [(url, backend.cdn.get(url)) for url in wanted - held]
                file.executemany("INSERT INTO kept VALUES (?, ?)", [(_CONTENTS, contents), *added])
        except sqlite3.Error as error:
            raise Failure(f"Cannot keep the demo's messages in {self._path}: {error}.") from None

    def close(self) -> None:
        self._file.close()
