"""A campaign's earlier states, from the orders and dice in its log. For the worker process."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from referee.log import Entry
from rules.rts import game as campaign
from rules.rts.events import Event
from rules.rts.orders import Order
from rules.rts.rounds.resolution import Onlooker
from rules.rts.state import Campaign, Setup

START = b""
"""The checkpoint before a log's first entry. Any other is a packed state."""


class _LoggedDice:
    def __init__(self, entry: Entry) -> None:
        self._faces = (face for _, face in entry.dice)

    def roll(self, sides: int = 6) -> int:
        return next(self._faces)


def steps(
    checkpoint: bytes, entries: Iterable[Entry], onlooker: Onlooker = lambda world: None
) -> Iterator[tuple[Campaign, Sequence[Event]]]:
    """The state after each of the entries that follow the checkpoint, with its events."""
    state = unpack(checkpoint) if checkpoint else None
    for entry in entries:
        if state is None:
            assert isinstance(entry.setup, Setup)
            state, events = campaign.start(entry.setup, _LoggedDice(entry))
        else:
            assert entry.seat is not None
            assert isinstance(entry.order, Order)
            dice = _LoggedDice(entry)
            state, events = campaign.apply_watched(state, entry.seat, entry.order, dice, onlooker)
        yield state, events


def advance(checkpoint: bytes, entries: Iterable[Entry]) -> bytes:
    """The checkpoint after the entries."""
    last = deque(steps(checkpoint, entries), maxlen=1)
    return msgspec.msgpack.encode(last[0][0]) if last else checkpoint


def unpack(checkpoint: bytes) -> Campaign:
    return msgspec.msgpack.decode(checkpoint, type=Campaign)
