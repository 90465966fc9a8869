"""Reading back through a finished game without decoding its whole log at every press."""

from array import array
from collections.abc import Hashable, Sequence
from dataclasses import astuple
from operator import add
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from referee import records
from referee.game import Game
from referee.storage import Storage
from rules.duel.events import Settled
from tactics.luck import Luck, tally

CACHE_BYTES = 2**20


class Outline(NamedTuple):
    """It holds only numbers, so nothing that is erased stays behind in one."""

    luck: Sequence[Luck]
    public: Sequence[int]
    """The entries in which anything happened that all could see."""
    settled: Sequence[int]
    """For each step of a duel, the entry in which it was settled."""


class Histories:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._outlines: LRUCache[Hashable, Outline] = LRUCache(CACHE_BYTES, _size)

    async def outline(self, game: Game) -> Outline:
        key = game.guild_id, game.id, game.log.chain
        outline = self._outlines.get(key) or await self._read_outline(game)
        if _size(outline) <= CACHE_BYTES:
            self._outlines[key] = outline
        return outline

    async def _read_outline(self, game: Game) -> Outline:
        seats = len(game.players)
        luck, public, settled = tally((), seats), array("I"), array("I")
        async for number, entry in self._storage.each_entry(game):
            if entry.events:
                luck = list(map(_together, luck, tally(entry.events, seats)))
                public.append(number)
                settled.extend(number for event in entry.events if isinstance(event, Settled))
        return Outline(luck, public, settled)


async def record(storage: Storage, game: Game) -> bytes:
    """What `records.write` gives. Entries are stored as a record has them, so none is decoded."""
    fields = msgspec.json.decode(records.write(game, ()))
    fields["entries"] = list(map(msgspec.Raw, await storage.stored_entries(game)))
    return msgspec.json.encode(fields)


def _together(first: Luck, second: Luck) -> Luck:
    return Luck(*map(add, astuple(first), astuple(second)))


def _size(outline: Outline) -> int:
    return 1500 + 4 * (len(outline.public) + len(outline.settled))
