"""Playing a finished game's log again, to see the states that it went through."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from referee.game import Kind
from referee.kinds import kind_for
from referee.log import Entry
from referee.shapes import State
from rules.dice import HashDice
from rules.errors import Refusal
from rules.rts.state import Campaign, World


class Replay:
    def __init__(self, secret: bytes, salt: str) -> None:
        self._dice = HashDice(secret, f"dice:{salt}")
        self.kind: Kind | None = None
        self.state: State | None = None

    def play(self, entry: Entry) -> Entry:
        """The entry as the rules make it from its order alone."""
        self._dice.rolled = []
        if self.kind is None and entry.setup:
            self.kind = kind_for(entry.setup)
            self.state, events = self.kind.rules.start(entry.setup, self._dice)
        elif self.kind and entry.order and entry.seat is not None and entry.seat >= 0:
            if not isinstance(entry.order, self.kind.order_type):
                raise Refusal("That order belongs to another kind of game.")
            self.state, events = self.kind.rules.apply(
                self.state, entry.seat, entry.order, self._dice
            )
        else:
            raise Refusal("it is missing")
        return replace(entry, dice=tuple(self._dice.rolled), events=tuple(events))

    def states(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, State]]:
        for entry in entries:
            self.play(entry)
            assert self.state
            yield entry, self.state


def worlds(secret: bytes, salt: str, entries: Sequence[Entry]) -> list[bytes]:
    """The map after each entry in which anything public happened, packed for `unpack_world`."""
    return [
        zlib.compress(msgspec.msgpack.encode(state.world))
        for entry, state in Replay(secret, salt).states(entries)
        if entry.events and isinstance(state, Campaign)
    ]


def unpack_world(packed: bytes) -> World:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=World)
