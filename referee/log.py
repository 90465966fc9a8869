"""A game's log: each order with its dice and what came of it, in a chain of hashes."""

import hashlib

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


class LogHead(Struct, omit_defaults=True):
    """How far a log has got, so that the next entry can follow without reading it."""

    salt: str = ""
    drawn: int = 0
    """The place in the stream of dice."""
    length: int = 0
    chain: str = ""
    """The hash of the last entry."""


_canonical = msgspec.json.Encoder(order="sorted")
decode = msgspec.json.Decoder(Entry).decode


def link(previous_hash: str, unhashed_entry: object) -> str:
    return hashlib.sha256(previous_hash.encode() + _canonical.encode(unhashed_entry)).hexdigest()


def encode(entry: Entry) -> bytes:
    return _canonical.encode(entry)
