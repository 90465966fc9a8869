"""Starting and ending seasons, and what they do by the clock."""

from collections.abc import Callable

from sqlalchemy import Connection

from referee.notices import Notice, PostAwards, PostBulletin
from referee.seasons import awards
from referee.seasons.season import Season, from_row, running_in, save, show_again
from referee.storage import Storage
from referee.timing.clocks import DAY
from rules import names
from rules.errors import BadInput, Refusal
from store import ratings, seasons

WEEK = 7 * DAY
MOST_WEEKS = 52
MOST_SEASONS = 200

_DUE_AT_ONCE = 20

Amendment = Callable[[Connection, Season, float], list[Notice]]
"""Changes a season at that moment, and gives the news to post."""


async def start(
    storage: Storage, guild_id: int, channel_id: int, name: str, weeks: int | None, bulletin: bool
) -> Season:
    now, name = storage.clock(), names.tidy(name)
    if not name:
        raise BadInput("A season needs a name that can be seen, such as Winter War.")

    def write(connection: Connection) -> Season:
        ratings.lock_guild(connection, guild_id)
        earlier = [from_row(row) for row in seasons.of_guild(connection, guild_id)]
        _check_start(earlier, name)
        season = Season(guild_id, len(earlier) + 1, name, now, channel_id)
        season.ends_at = now + weeks * WEEK if weeks else None
        season.bulletin_at = now + WEEK if bulletin else None
        save(connection, season, now)
        return season

    return await storage.database.for_presses.write(write)


async def end(storage: Storage, guild_id: int, number: int) -> Season:
    return await _amend(storage, guild_id, number, _close)


async def set_bulletin(storage: Storage, guild_id: int, number: int, is_wanted: bool) -> Season:
    """Bulletins fall on the season's own weekday and hour, whenever they are switched on."""

    def switch(_: Connection, season: Season, now: float) -> list[Notice]:
        season.bulletin_at = _last_week_end(season, now) + WEEK if is_wanted else None
        return []

    return await _amend(storage, guild_id, number, switch)


async def post_bulletin(storage: Storage, guild_id: int, number: int) -> Season:
    """An extra one, of the last seven days."""
    return await _amend(
        storage, guild_id, number, lambda _, __, now: [PostBulletin(now - WEEK, now)]
    )


async def move(storage: Storage, guild_id: int, number: int, channel_id: int) -> Season:
    """Has the table posted afresh, in the channel where all the season's news will go."""

    def relocate(_: Connection, season: Season, now: float) -> list[Notice]:
        season.channel_id, season.message_id = channel_id, None
        return []

    return await _amend(storage, guild_id, number, relocate)


async def redraw(storage: Storage, guild_id: int) -> None:
    """Has the running season's table shown again, if there is one."""
    await storage.database.for_presses.write(show_again, guild_id, storage.clock())


async def note_shown(storage: Storage, season: Season, message_id: int | None) -> None:
    """That this revision of its table is in that message, or could be put nowhere."""

    def write(connection: Connection) -> None:
        ratings.lock_guild(connection, season.guild_id)
        key = season.guild_id, season.number
        seasons.amend(connection, *key, message_id=message_id, shown=season.revision)

    await storage.database.for_presses.write(write)


async def ring_due(storage: Storage) -> None:
    database, now = storage.database.for_presses, storage.clock()
    for row in await database.read(seasons.due, storage.shards, now, _DUE_AT_ONCE):
        await database.write(_ring, row.guild_id, now)


async def next_due(storage: Storage) -> float | None:
    return await storage.database.for_presses.read(seasons.next_due, storage.shards)


def _check_start(earlier: list[Season], name: str) -> None:
    if running := next((season for season in earlier if season.is_running), None):
        raise Refusal(f"{running.name} is still running. /season end finishes it.")
    if any(season.name.casefold() == name.casefold() for season in earlier):
        raise BadInput(f"There has already been a season called {name}. Choose another name.")
    if len(earlier) >= MOST_SEASONS:
        raise Refusal(f"This server has had {MOST_SEASONS} seasons, which is the limit.")


async def _amend(storage: Storage, guild_id: int, number: int, change: Amendment) -> Season:
    """By number, so that a button which outlives its season cannot change the next."""
    now = storage.clock()

    def write(connection: Connection) -> Season:
        ratings.lock_guild(connection, guild_id)
        season = running_in(connection, guild_id)
        if season is None or season.number != number:
            raise Refusal("That season has already ended. /season show has its results.")
        save(connection, season, now, *change(connection, season, now))
        return season

    return await storage.database.for_presses.write(write)


def _ring(connection: Connection, guild_id: int, now: float) -> None:
    ratings.lock_guild(connection, guild_id)
    season = running_in(connection, guild_id)
    if season is None:
        return
    news: list[Notice] = []
    moment = min(now, season.ends_at or now)
    if season.bulletin_at is not None and season.bulletin_at <= moment:
        # After weeks of down time, one bulletin covers them all.
        until = max(season.bulletin_at, _last_week_end(season, moment))
        news.append(PostBulletin(season.bulletin_at - WEEK, until, unless_empty=True))
        season.bulletin_at = until + WEEK
    if season.ends_at is not None and season.ends_at <= now:
        news += _close(connection, season, season.ends_at)
    save(connection, season, now, *news)


def _close(connection: Connection, season: Season, now: float) -> list[Notice]:
    season.ended_at = now
    awards.give(connection, season)
    return [PostAwards()]


def _last_week_end(season: Season, now: float) -> float:
    return season.started_at + (now - season.started_at) // WEEK * WEEK
