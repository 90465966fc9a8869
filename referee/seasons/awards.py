"""Who wins what in a season: by rated games, where those who tie share, and in tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection

from referee.careers import records
from referee.guild.ladder import LADDERS, Rung
from referee.seasons import ladders
from referee.seasons.season import Season, SeasonPerformance, played
from referee.storage import Storage
from store import seasons, tournaments

Prize = Literal["champion", "tournament", "streak", "upset", "slayer", "veteran"]
_LEAST: dict[Prize, int] = {"streak": 2, "upset": 1, "slayer": 1, "veteran": 2}
"""The figure without which nobody wins it."""


class SeasonAward(Struct, frozen=True):
    prize: Prize
    user_id: int
    name: str
    figure: int
    """A rating, wins in a row, a gap in ratings, kills, games, or entrants."""
    ladder: str = ""
    """A champion's, or a tournament's id."""
    fielded: str = ""
    fighter_id: str | None = None
    """The fighter that has it as a title."""
    tournament: str = ""
    """Its name."""


class HeldAward(SeasonAward, frozen=True, kw_only=True):
    season_name: str
    ended_at: float


def decide(rungs: Sequence[Rung], season: Iterable[SeasonPerformance]) -> list[SeasonAward]:
    by_player: dict[int, list[SeasonPerformance]] = defaultdict(list)
    for each in season:
        if each.ladder:
            by_player[each.user_id].append(each)
    claims = [_title_claim(rung, by_player[rung.user_id]) for rung in rungs if rung.tally.wins]
    feats = (feat for games in by_player.values() if games for feat in _feats(games))
    claims += [feat for feat in feats if feat.figure >= _LEAST[feat.prize]]
    best: dict[tuple[Prize, str], int] = {}
    for claim in claims:
        key = claim.prize, claim.ladder
        best[key] = max(claim.figure, best.get(key, claim.figure))
    return _in_order(claim for claim in claims if claim.figure == best[claim.prize, claim.ladder])


def give(connection: Connection, season: Season) -> None:
    won = decide(ladders.rungs_in(connection, season), played(connection, season))
    key = {"guild_id": season.guild_id, "season": season.number}
    seasons.add_awards(connection, [_columns(award) | key for award in won])


async def so_far(storage: Storage, season: Season) -> list[SeasonAward]:
    """What would be given if it ended now."""

    def read(connection: Connection) -> list[SeasonAward]:
        return decide(ladders.rungs_in(connection, season), played(connection, season))

    return _in_order([*await storage.database.read(read), *await tournaments_won(storage, season)])


async def tournaments_won(storage: Storage, season: Season) -> list[SeasonAward]:
    """The oldest first. They are the tournaments' own trophies, so they follow a correction."""
    until = season.ended_at or season.ends_at or float("inf")
    rows = await storage.database.for_presses.read(
        tournaments.trophies_between, season.guild_id, season.started_at, until
    )
    return msgspec.convert(rows, list[SeasonAward], from_attributes=True)


async def given_in(storage: Storage, season: Season) -> list[SeasonAward]:
    rows = await storage.database.for_presses.read(
        seasons.awards_in, season.guild_id, season.number
    )
    given = msgspec.convert(rows, list[SeasonAward], from_attributes=True)
    return _in_order([*given, *await tournaments_won(storage, season)])


async def held_by(storage: Storage, guild_id: int, user_id: int) -> list[HeldAward]:
    rows = await storage.database.for_presses.read(seasons.awards_of, guild_id, user_id)
    return sorted(msgspec.convert(rows, list[HeldAward], from_attributes=True), key=_place)


def _columns(award: SeasonAward) -> dict[str, object]:
    return {name: value for name, value in asdict(award).items() if name != "tournament"}


def _title_claim(rung: Rung, games: Sequence[SeasonPerformance]) -> SeasonAward:
    """The fighter that won most on that ladder has the title too."""
    careers = records.careers(each for each in games if each.ladder == rung.ladder)
    fighter = (careers[0].name, careers[0].fighter_id) if careers else ("", None)
    return SeasonAward("champion", rung.user_id, rung.name, rung.rating, rung.ladder, *fighter)


def _feats(games: Sequence[SeasonPerformance]) -> Iterator[SeasonAward]:
    """One player's best, for each prize."""
    player = games[-1].user_id, games[-1].name
    yield SeasonAward("streak", *player, records.streaks(games).best)
    yield SeasonAward("veteran", *player, len(games))
    upset = max(games, key=lambda each: each.upset)
    yield SeasonAward("upset", *player, upset.upset, "", upset.fielded, upset.fighter_id)
    if careers := records.careers(games):
        slayer = max(careers, key=lambda career: len(career.kills))
        yield SeasonAward("slayer", *player, len(slayer.kills), "", slayer.name, slayer.fighter_id)


def _in_order(won: Iterable[SeasonAward]) -> list[SeasonAward]:
    return sorted(won, key=_place)


def _place(award: SeasonAward) -> tuple[int, int, str]:
    ladder = LADDERS.index(award.ladder) if award.ladder in LADDERS else 0
    return get_args(Prize).index(award.prize), ladder, "" if award.tournament else award.name
