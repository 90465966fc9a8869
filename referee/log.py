"""A game's log: each order with its dice and what came of it, in a chain of hashes."""

import hashlib
from collections.abc import Callable

import msgspec
from msgspec import Struct

from referee.shapes import Event, Order, Setup


class Entry(Struct, frozen=True, omit_defaults=True):
    """The first entry of a log has the setup; each later one has a seat and its order."""

    setup: Setup | None = None
    seat: int | None = None
    order: Order | None = None
    dice: tuple[tuple[int, int], ...] = ()
    """The sides and face of each die."""
    events: tuple[Event, ...] = ()
    hash: str = ""

    def __reduce__(self) -> tuple[Callable[[bytes], "Entry"], tuple[bytes]]:
        """Otherwise, sending a long log to a worker process is one call that holds every thread."""
        return decode, (encode(self),)


class LogHead(Struct, omit_defaults=True):
    """How far a log has got, so that the next entry can follow without reading it."""

    salt: str = ""
    drawn: int = 0
    """The place in the stream of dice."""
    length: int = 0
    chain: str = ""
    """The hash of the last entry."""


_canonical = msgspec.json.Encoder(order="sorted")
_decoder = msgspec.json.Decoder(Entry)


def link(previous_hash: str, unhashed_entry: object) -> str:
    return hashlib.sha256(previous_hash.encode() + _canonical.encode(unhashed_entry)).hexdigest()


def decode(stored: bytes) -> Entry:
    return _decoder.decode(stored)


def encode(entry: Entry) -> bytes:
    return _canonical.encode(entry)
