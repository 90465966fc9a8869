"""Loading and saving games: one lock for each game, and one transaction for each order."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from referee import log
from referee.game import (
    LIVE,
    Game,
    Kind,
    Participant,
    Place,
    Status,
    decode_snapshot,
    encode_snapshot,
)
from referee.guild import ladder
from referee.notices import Notice, OutboxItem, PostResult, ShowCard, ShowMirrors
from rules.errors import Refusal
from store import games, outbox
from store.database import Database, Record
from store.shards import Shards

logger = logging.getLogger(__name__)

Clock = Callable[[], float]
"""Seconds since 1970."""


class NoSuchGame(Refusal):
    pass


class Overtaken(Refusal):
    """Another process saved the game first."""


class Referee:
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
        rows = await games.load(self.database, guild_id, game_id)
        if not rows:
            raise NoSuchGame("That game is not one of this server's.")
        game = await self._decode(rows)
        if game is None:
            raise NoSuchGame(
                f"Game {game_id} is damaged and has been set aside. The bot's host can see why "
                "in the log. Other games are not affected."
            )
        return game

    async def find(
        self,
        guild_id: int,
        *,
        user_id: int | None = None,
        kind: Kind | None = None,
        statuses: Sequence[Status] = LIVE,
        limit: int = 25,
    ) -> list[Game]:
        """The most recently played first."""
        rows = await games.search(
            self.database, guild_id, statuses, user_id=user_id, kind=kind, limit=limit
        )
        found = [await self._decode(list(seats)) for _, seats in groupby(rows, lambda row: row.id)]
        return [game for game in found if game]

    async def entries(self, game: Game, first: int = 0) -> list[log.Entry]:
        stored = await games.entries(self.database, game.guild_id, game.id, first)
        return [log.decode(entry) for entry in stored]

    async def save(self, game: Game) -> list[OutboxItem]:
        """Commits the game. Returns its new outbox rows, leased to the caller, the card first."""
        key = game.guild_id, game.id
        finishing = game.status == "finished" and game.saved_status != "finished"
        notices: list[Notice] = [] if game.card_is_current else [ShowCard()]
        notices += [ShowMirrors()] * (game.data.watched and not game.card_is_current)
        notices += [*game.notices, *[PostResult()] * finishing]
        stamp = f"{int(game.now):08x}{secrets.token_hex(6)}"
        items = [
            OutboxItem(f"{stamp}{number:03x}", *key, notice)
            for number, notice in enumerate(notices)
        ]
        values = {
            "status": game.status,
            "revision": game.revision + 1,
            "snapshot": encode_snapshot(game.data),
            "due_at": game.due_at,
            "updated_at": game.now,
        }
        entries = [log.encode(entry) for entry in game.new_entries]
        rows = [self._row(item) for item in items]

        async def write(connection: AsyncConnection) -> None:
            if game.revision == 0:
                identity = {"guild_id": game.guild_id, "id": game.id, "kind": game.kind}
                fixed = {**identity, "secret": game.secret, **game.place._asdict()}
                await games.insert(connection, {**fixed, **values})
            elif not await games.update(connection, *key, game.revision, values):
                raise Overtaken("The game moved on just then, so nothing was done. Try again.")
            if tuple(game.players) != game.saved_players:
                await games.set_seats(connection, *key, game.players)
            if entries:
                await games.append(connection, *key, game.data.logged - len(entries), entries)
            if finishing:
                await ladder.count(connection, game)
            if rows:
                await outbox.add(connection, rows)

        await self.database.commit(write)
        game.revision, game.saved_status = game.revision + 1, game.status
        game.saved_players, game.new_entries, game.notices = tuple(game.players), [], []
        return items

    async def move(self, game: Game, channel_id: int, message_id: int | None) -> None:
        """Notes where the game's card now is."""
        game.place = game.place._replace(channel_id=channel_id, message_id=message_id)
        await games.amend(self.database, game.guild_id, game.id, **game.place._asdict())

    async def discard(self, game: Game) -> None:
        async with self.database.transaction() as connection:
            await games.erase(connection, game.guild_id, game.id)

    async def set_aside(self, guild_id: int, game_id: str, cause: Exception) -> None:
        """Stops a broken game's clock and hides it, but keeps its rows for the host."""
        logger.error("guild=%s game=%s set aside", guild_id, game_id, exc_info=cause)
        await games.amend(self.database, guild_id, game_id, status="set-aside", due_at=None)

    def _row(self, item: OutboxItem) -> dict[str, object]:
        notice = msgspec.json.encode(item.notice)
        return {**item._asdict(), "notice": notice, "due_at": self.clock() + outbox.LEASE}

    async def _decode(self, rows: list[Record]) -> Game | None:
        row = rows[0]
        if row.status == "set-aside":
            return None
        try:
            snapshot = decode_snapshot(row.snapshot)
        except (msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
            await self.set_aside(row.guild_id, row.id, error)
            return None
        players = [Participant(r.user_id, r.name) for r in sorted(rows, key=lambda r: r.seat)]
        return Game(
            row.guild_id,
            row.id,
            row.kind,
            row.secret,
            Place(row.home_id, row.channel_id, row.message_id),
            players,
            snapshot,
            self.clock(),
            row.due_at,
            row.revision,
            tuple(players),
            row.status,
        )
