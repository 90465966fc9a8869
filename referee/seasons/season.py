"""One season, and finding it."""

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection

from referee import outbox
from referee.careers.performances import Performance
from referee.notices import Notice, OutboxItem, ShowSeason
from referee.storage import Storage
from rules.errors import Refusal
from store import performances, ratings, seasons
from store.database import Record

TOPIC = "season"
"""Of its outbox items."""


class Season(Struct):
    """A working copy. Change one only in a transaction that has locked its guild."""

    guild_id: int
    number: int
    name: str
    started_at: float
    channel_id: int
    """Where its table, bulletins and awards are posted."""
    message_id: int | None = None
    ends_at: float | None = None
    """When it is to end by itself."""
    ended_at: float | None = None
    bulletin_at: float | None = None
    """When the next is due, if they are wanted."""
    revision: int = 0
    shown: int = 0
    """The revision that its public table shows."""

    @property
    def is_running(self) -> bool:
        return self.ended_at is None

    @property
    def due_at(self) -> float | None:
        moments = (moment for moment in (self.ends_at, self.bulletin_at) if moment is not None)
        return min(moments, default=None) if self.is_running else None


class SeasonPerformance(Performance, frozen=True, kw_only=True):
    name: str
    """The player's."""
    home_id: int


def from_row(row: Record) -> Season:
    return msgspec.convert(row, Season, from_attributes=True)


def running_in(connection: Connection, guild_id: int) -> Season | None:
    row = seasons.running(connection, guild_id)
    return from_row(row) if row else None


def save(connection: Connection, season: Season, now: float, *news: Notice) -> None:
    """Has its public table shown again, and then the news posted."""
    season.revision += 1
    seasons.put(connection, **asdict(season), due_at=season.due_at)
    outbox.enqueue(
        connection, season.guild_id, f"{TOPIC}:{season.number}", [ShowSeason(), *news], now
    )


def show_again(connection: Connection, guild_id: int, now: float) -> None:
    """The running season's table, if there is one."""
    ratings.lock_guild(connection, guild_id)
    if season := running_in(connection, guild_id):
        save(connection, season, now)


def played(
    connection: Connection, season: Season, after: float = 0, until: float = float("inf")
) -> list[SeasonPerformance]:
    """The oldest first."""
    rows = performances.in_season(connection, season.guild_id, season.number, after, until)
    return msgspec.convert(rows, list[SeasonPerformance], from_attributes=True)


async def running(storage: Storage, guild_id: int) -> Season | None:
    return await storage.database.for_presses.read(running_in, guild_id)


async def of_guild(storage: Storage, guild_id: int) -> list[Season]:
    """The latest first."""
    rows = await storage.database.for_presses.read(seasons.of_guild, guild_id)
    return [from_row(row) for row in rows]


async def numbered(storage: Storage, guild_id: int, number: int) -> Season | None:
    row = await storage.database.for_presses.read(seasons.numbered, guild_id, number)
    return from_row(row) if row else None


async def of_item(storage: Storage, item: OutboxItem) -> Season | None:
    return await numbered(storage, item.guild_id, int(item.game_id.partition(":")[2]))


async def require(storage: Storage, guild_id: int, number: int) -> Season:
    if season := await numbered(storage, guild_id, number):
        return season
    raise Refusal("That season is not one of this server's. /season show lists them.")
