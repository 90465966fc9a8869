"""How each person did in each finished game. Records, careers and awards are sums of these."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from referee.game import Game
from referee.guild import former_names, ladder
from referee.guild.fighter_library import Sheet
from referee.guild.ladder import RatingChange, WinRecord
from referee.storage import Storage
from store import fighters, performances, ratings
from store.database import Record

UPSET = 50
"""The least by which a loser must have been rated above the winner."""

_GAMES_AT_ONCE = 25
_MOMENT = 0.001


class Performance(Struct, frozen=True):
    game_id: str
    seat: int
    user_id: int
    ended_at: float
    kind: str
    team: int
    outcome: Literal["won", "lost", "drawn"]
    against_computer: bool
    fielded: str
    """The name of the fighter, or of the faction."""
    fighter_id: str | None = None
    """As in its owner's library, where a ready-made fighter's id is its name."""
    victim: str | None = None
    """The fighter that it slew."""
    victim_points: int | None = None
    ladder: str | None = None
    """None if the game was unrated, or ended before these were kept. So are the ratings."""
    rating_before: int | None = None
    rating_after: int | None = None
    foe_rating: int | None = None
    """The best that any opponent had, before the game."""
    season: int | None = None
    season_before: int | None = None
    season_after: int | None = None

    @property
    def change(self) -> RatingChange | None:
        return _change(self.rating_before, self.rating_after)

    @property
    def season_change(self) -> RatingChange | None:
        return _change(self.season_before, self.season_after)

    @property
    def upset(self) -> int:
        """How far above the winner the loser was rated, if that is far enough to be news."""
        gap = (self.foe_rating or 0) - (self.rating_before or 0)
        return gap if self.outcome == "won" and gap >= UPSET else 0


def tally(found: Iterable[Performance]) -> WinRecord:
    outcomes = [each.outcome for each in found]
    return WinRecord(outcomes.count("won"), outcomes.count("lost"), outcomes.count("drawn"))


def record(connection: Connection, game: Game) -> None:
    """A reaction to a finished game, which also has it rated."""
    ratings.lock_guild(connection, game.guild_id)
    changes = ladder.count(connection, game)
    people = {seat: each.user_id for seat, each in enumerate(game.players) if each.user_id}
    # The duels of a match can end in the same instant, and a streak needs them in order.
    latest = (performances.last_ended(connection, game.guild_id, user) for user in people.values())
    ended_at = max([game.now, *(moment + _MOMENT for moment in latest if moment is not None)])
    found = [_performance(connection, game, seat, user, ended_at) for seat, user in people.items()]
    _add(connection, game.guild_id, [_with_ratings(each, game, changes) for each in found])


async def in_game(storage: Storage, game: Game) -> dict[int, Performance]:
    """By seat. Computers have none, nor has anyone who has erased their data."""
    rows = await storage.database.for_presses.look_up(performances.in_game, game.guild_id, game.id)
    return {row.seat: _read(row) for row in rows}


async def of_player(storage: Storage, guild_id: int, user_id: int) -> list[Performance]:
    """The oldest first."""

    def read(connection: Connection) -> list[Performance]:
        return [_read(row) for row in performances.of_player(connection, guild_id, user_id)]

    await _catch_up(storage, guild_id, user_id)
    return await storage.database.for_presses.read(read)


async def _catch_up(storage: Storage, guild_id: int, user_id: int) -> None:
    """Reads the player's games that ended before these were kept: once, and a few at a time."""
    database = storage.database.for_presses
    async with storage.lock(guild_id, f"record of {user_id}"):
        missing = await database.read(performances.unrecorded, guild_id, user_id)
        for start in range(0, len(missing), _GAMES_AT_ONCE):
            ids = missing[start : start + _GAMES_AT_ONCE]
            games = {game.id: game async for game in storage.each_of(guild_id, ids)}
            await database.write(_record_late, guild_id, games)


def _record_late(connection: Connection, guild_id: int, games: Mapping[str, Game]) -> None:
    """It asks again what is missing, since people may have been erased or recorded meanwhile."""
    ratings.lock_guild(connection, guild_id)
    missing = performances.unrecorded_seats(connection, guild_id, games)
    found = [
        _performance(connection, games[row.game_id], row.seat, row.user_id, row.updated_at)
        for row in missing
    ]
    _add(connection, guild_id, [_as_it_was(connection, guild_id, each) for each in found])


def _as_it_was(connection: Connection, guild_id: int, old: Performance) -> Performance:
    """A name that has been given up since the game belonged to the fighter that gave it up."""
    former = former_names.ids(connection, guild_id, old.user_id) if old.fighter_id else {}
    return replace(old, fighter_id=former.get(old.fielded, old.fighter_id))


def _performance(
    connection: Connection, game: Game, seat: int, user_id: int, ended_at: float
) -> Performance:
    standings, (name, fighter, victim) = game.standings, game.kind.fielded(game, seat)
    has_led = seat in standings.leaders
    return Performance(
        game.id,
        seat,
        user_id,
        ended_at,
        game.kind.name,
        standings.teams[seat],
        "won" if seat in game.winners else "drawn" if has_led else "lost",
        against_computer=all(foe in game.computers for foe in _foes(game, seat)),
        fielded=name,
        fighter_id=fighter_id_of(connection, game.guild_id, user_id, name) if fighter else None,
        victim=victim.name if victim else None,
        victim_points=victim.points if victim else None,
    )


def _with_ratings(
    performance: Performance, game: Game, changes: Mapping[int, RatingChange]
) -> Performance:
    if (change := changes.get(performance.seat)) is None:
        return performance
    foes = (changes[foe].before for foe in _foes(game, performance.seat) if foe in changes)
    return replace(
        performance,
        ladder=game.kind.ladder(game),
        rating_before=change.before,
        rating_after=change.after,
        foe_rating=max(foes, default=None),
    )


def _foes(game: Game, seat: int) -> list[int]:
    teams = game.standings.teams
    return [other for other, team in enumerate(teams) if team != teams[seat]]


def fighter_id_of(connection: Connection, guild_id: int, user_id: int, name: str) -> str:
    """The player's own fighter of that name; else the last to have had it; else a ready-made."""
    for row in fighters.owned(connection, guild_id, user_id):
        with suppress(msgspec.DecodeError):  # A damaged sheet must not stop a game from ending.
            if msgspec.json.decode(row.sheet, type=Sheet).build.name == name:
                return str(row.id)
    return former_names.ids(connection, guild_id, user_id).get(name, name)


def _add(connection: Connection, guild_id: int, found: Iterable[Performance]) -> None:
    performances.add(connection, [asdict(each) | {"guild_id": guild_id} for each in found])


def _read(row: Record) -> Performance:
    return msgspec.convert(row, Performance, from_attributes=True)


def _change(before: int | None, after: int | None) -> RatingChange | None:
    return None if before is None or after is None else RatingChange(before, after)
