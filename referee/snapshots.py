"""A game as it is stored in one row, and how older formats are brought up to date."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, field

import rules
from referee.errors import NewerGame
from referee.game import Closure, Game
from referee.log import LogHead
from referee.pace import Timing
from referee.seating import Audience, Fixture
from referee.shapes import Lobby, Notes, State

FORMAT = 2
NEWER = (
    "That game was saved by a newer version of the bot, and has been left as it is. "
    "Ask the bot's host to update."
)


class Snapshot(Struct, omit_defaults=True):
    """Each field after `rules` is the `Game`'s of the same name."""

    format: int
    rules: int
    notes: Notes
    lobby: Lobby | None = None
    played: State | None = None
    closure: Closure | None = None
    log: LogHead = field(default_factory=LogHead)
    timing: Timing = field(default_factory=Timing)
    audience: Audience = field(default_factory=Audience)
    computers: dict[int, str] = {}
    pack: str = ""
    unrated: bool = False
    unmoved: list[int] = []
    rematch: str = ""
    dated: float = 0
    fixture: Fixture | None = None

    def parts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARTS}


class _Versions(Struct):
    """All that every format, past or future, is sure to have."""

    format: int
    rules: int


_PARTS = Snapshot.__struct_fields__[2:]
_read_versions = msgspec.json.Decoder(_Versions).decode
_decode = msgspec.json.Decoder(Snapshot).decode
_encode = msgspec.json.Encoder().encode


def encode(game: Game) -> bytes:
    return _encode(Snapshot(FORMAT, game.rules_version, *(getattr(game, part) for part in _PARTS)))


def decode(stored: bytes, kind: str) -> Snapshot:
    """Raises NewerGame for what a later release wrote, and DecodeError for what is damaged."""
    versions = _read_versions(stored)
    if versions.format > FORMAT or versions.rules > rules.VERSION:
        raise NewerGame(NEWER)
    if versions.format == FORMAT:
        return _decode(stored)
    plain = msgspec.json.decode(stored)
    try:
        for old in range(versions.format, FORMAT):
            plain = _UPGRADES[old](plain, kind) | {"format": old + 1}
    except (LookupError, TypeError) as error:
        raise msgspec.DecodeError(f"it does not fit format {versions.format}") from error
    return _decode(_encode(plain))


def _from_format_1(old: dict[str, Any], kind: str) -> dict[str, Any]:
    """Format 1 had the log's head, the audience and both kinds' notes side by side."""

    def moved(*names: str, **renamed: str) -> dict[str, Any]:
        sources = {name: name for name in names} | renamed
        return {name: old.pop(source) for name, source in sources.items() if source in old}

    notes = moved("recent", "hints", "last_seen", "autopilots") | {"type": kind}
    if starts := old.pop("command_starts", None):
        notes["command_starts"] = {old["state"]["world"]["seat"]: starts}
    log = moved("salt", "drawn", "chain", length="logged")
    audience, played = moved("watched", "predicted"), moved(played="state")
    return {**old, **played, "notes": notes, "log": log, "audience": audience}


_UPGRADES: dict[int, Callable[[dict[str, Any], str], dict[str, Any]]] = {1: _from_format_1}
"""From each old format to the next, as plain JSON."""
