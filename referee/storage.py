"""Loading and saving games: one lock for each game, and one transaction for each order."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy import Connection

from referee import log, snapshots
from referee.breaks import with_breaks
from referee.errors import NewerGame, NoSuchGame, Overtaken
from referee.game import LIVE, OVER, Game, Kind, Status
from referee.kinds import KINDS
from referee.notices import Notice, OpenThread, OutboxItem, PostResult, ShowCard, ShowMirrors
from referee.seating import Participant, Place
from store import games, outbox
from store.blocking import Work
from store.database import Database, Record
from store.shards import Shards

logger = logging.getLogger(__name__)

_GAMES_AT_ONCE = 25

Clock = Callable[[], float]
"""Seconds since 1970."""

Reaction = Callable[[Connection, Game], None]
"""Part of the transaction that finishes a game, so that it happens exactly once.

It may be run again after a rollback, so it must change nothing but the database.
"""


class Storage:
    def __init__(self, database: Database, clock: Clock, shards: Shards | None = None) -> None:
        self.database = database
        self.clock = clock
        self.shards = shards or Shards()
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    def lock(self, guild_id: int, name: str) -> asyncio.Lock:
        return self._locks.setdefault((guild_id, name), asyncio.Lock())

    @asynccontextmanager
    async def hold(self, guild_id: int, game_id: str) -> AsyncIterator[Game]:
        """The game, which nobody else in this process can touch meanwhile."""
        async with self.lock(guild_id, game_id):
            yield await self.load(guild_id, game_id)

    async def load(self, guild_id: int, game_id: str) -> Game:
        rows = await self.database.for_presses.look_up(games.load, guild_id, game_id)
        if not rows:
            raise NoSuchGame("That game is not one of this server's.")
        return await self._decode(rows)

    async def each(
        self,
        guild_id: int,
        *,
        user_id: int | None = None,
        kind: Kind | None = None,
        channel_id: int | None = None,
        statuses: Sequence[Status] = LIVE,
    ) -> AsyncIterator[Game]:
        """Every game that matches and that this release can read, the most recently played first.

        They are read a few at a time, so stopping early is cheap.
        """
        read, name = self.database.for_presses.read, kind.name if kind else None
        ids = await read(
            games.search, guild_id, statuses, user_id=user_id, kind=name, channel_id=channel_id
        )
        async for game in self.each_of(guild_id, ids):
            yield game

    async def each_of(self, guild_id: int, ids: Sequence[str]) -> AsyncIterator[Game]:
        """Those of these games that this release can read, in that order."""
        read = self.database.for_presses.read
        for start in range(0, len(ids), _GAMES_AT_ONCE):
            batch = await read(games.load_many, guild_id, ids[start : start + _GAMES_AT_ONCE])
            async for rows in with_breaks(batch):
                try:
                    game = await self._decode(rows)
                except (NoSuchGame, NewerGame):
                    continue
                yield game

    async def places(
        self, guild_id: int, statuses: Sequence[Status], user_id: int
    ) -> list[tuple[str, Place | None]]:
        """The id of each such game, latest first, and its place unless the user is playing it."""
        rows = await self.database.for_presses.read(games.places, guild_id, statuses, user_id)
        return [
            (row.id, None if row.is_theirs else Place(row.home_id, row.channel_id))
            async for row in with_breaks(rows)
        ]

    async def find(self, guild_id: int, **wanted: Any) -> list[Game]:
        """All that `each` gives."""
        return [game async for game in self.each(guild_id, **wanted)]

    async def entries(self, game: Game, first: int = 0, end: int | None = None) -> list[log.Entry]:
        return [entry async for _, entry in self.each_entry(game, first, end)]

    async def each_entry(
        self, game: Game, first: int = 0, end: int | None = None
    ) -> AsyncIterator[tuple[int, log.Entry]]:
        """With its number."""
        stored = await self.stored_entries(game, first, end)
        async for number, entry in with_breaks(enumerate(stored, max(0, first))):
            yield number, log.decode(entry)

    async def stored_entries(
        self, game: Game, first: int = 0, end: int | None = None
    ) -> list[bytes]:
        read = self.database.for_presses.read
        return await read(games.entries, game.guild_id, game.id, first, end)

    async def commit(
        self,
        game: Game,
        reactions: Sequence[Reaction] = (),
        leased: bool = True,
        sequels: Sequence[Game] = (),
        first: Sequence[Work[object]] = (),
    ) -> list[OutboxItem]:
        """Returns the game's new outbox items, the card first.

        They are `leased` to the caller for a while; otherwise they are due at once. `sequels` are
        new games that are saved in the same transaction, and shown through the outbox. `first`
        is other work that must stand or fall with it.
        """
        items, write = _writer(game, reactions, self.clock() + (outbox.LEASE if leased else 0))
        writes = [*first, write, *(_writer(each, reactions, self.clock())[1] for each in sequels)]
        await self.database.for_presses.write(lambda connection: [w(connection) for w in writes])
        game.revision += 1
        game.mark_saved()
        return items

    async def move(self, game: Game, channel_id: int, message_id: int | None) -> None:
        """Notes where the game's card now is."""
        game.place = game.place._replace(channel_id=channel_id, message_id=message_id)
        await self.database.for_presses.write(
            games.amend, game.guild_id, game.id, **game.place._asdict()
        )

    async def discard(self, game: Game) -> None:
        await self.database.write(games.erase, game.guild_id, game.id)

    async def set_aside(self, guild_id: int, game_id: str, cause: Exception) -> None:
        """Stops a broken game's clock and hides it, but keeps its rows for the host."""
        logger.error("guild=%s game=%s set aside", guild_id, game_id, exc_info=cause)
        await self.database.write(games.amend, guild_id, game_id, status="set-aside", due_at=None)

    async def _decode(self, rows: Sequence[Record]) -> Game:
        row = rows[0]
        if row.status == "set-aside":
            raise _damaged(row.id)
        if row.kind not in KINDS:
            raise NewerGame(snapshots.NEWER)
        try:
            snapshot = snapshots.decode(row.snapshot, row.kind)
        except (msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
            await self.set_aside(row.guild_id, row.id, error)
            raise _damaged(row.id) from None
        players = [Participant(r.user_id, r.name) for r in sorted(rows, key=lambda r: r.seat)]
        game = Game(
            row.guild_id,
            row.id,
            KINDS[row.kind],
            row.secret,
            Place(row.home_id, row.channel_id, row.message_id),
            players,
            self.clock(),
            rules_version=snapshot.rules,
            due_at=row.due_at,
            revision=row.revision,
            **snapshot.parts(),
        )
        game.dated = game.dated or row.updated_at
        game.kind.share(game)
        game.mark_saved()
        return game


def _writer(
    game: Game, reactions: Sequence[Reaction], due_at: float
) -> tuple[list[OutboxItem], Callable[[Connection], None]]:
    """Encodes the game now, so that the transaction has nothing to do but write."""
    key = game.guild_id, game.id
    finishing = game.is_finishing
    items = _outbox_items(game, finishing)
    item_rows = [
        {**item._asdict(), "notice": msgspec.json.encode(item.notice), "due_at": due_at}
        for item in items
    ]
    values = {
        "status": game.status,
        "revision": game.revision + 1,
        "snapshot": snapshots.encode(game),
        "due_at": game.due_at,
        "updated_at": game.now,
    }
    if game.saved_status in OVER:  # It stays dated by its end, which ratings rely on.
        del values["updated_at"]
    entries = [log.encode(entry) for entry in game.new_entries]

    def write(connection: Connection) -> None:
        if game.revision == 0:
            identity = {"guild_id": game.guild_id, "id": game.id, "kind": game.kind.name}
            fixed = {**identity, "secret": game.secret, **game.place._asdict()}
            games.insert(connection, {**fixed, **values})
        elif not games.update(connection, *key, game.revision, values):
            raise Overtaken("The game moved on just then, so nothing was done. Try again.")
        if tuple(game.players) != game.saved_players:
            games.set_seats(connection, *key, game.players)
        if entries:
            games.append(connection, *key, game.log.length - len(entries), entries)
        for react in reactions if finishing else ():
            react(connection, game)
        if item_rows:
            outbox.add(connection, item_rows)

    return items, write


def _outbox_items(game: Game, finishing: bool) -> list[OutboxItem]:
    if game.is_unattended and not game.audience.watched:
        return []
    # A thread must be there before anything is posted in it.
    notices: list[Notice] = [each for each in game.notices if isinstance(each, OpenThread)]
    if not game.card_is_current:
        notices += [ShowCard(), ShowMirrors()] if game.audience.watched else [ShowCard()]
    notices += [each for each in game.notices if not isinstance(each, OpenThread)]
    if finishing:
        notices.append(PostResult())
    stamp = f"{int(game.now):08x}{secrets.token_hex(6)}"
    return [
        OutboxItem(f"{stamp}{number:03x}", game.guild_id, game.id, notice)
        for number, notice in enumerate(notices)
    ]


def _damaged(game_id: str) -> NoSuchGame:
    return NoSuchGame(
        f"Game {game_id} is damaged and has been set aside. The bot's host can see why in the "
        "log. Other games are not affected."
    )
