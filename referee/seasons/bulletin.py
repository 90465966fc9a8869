"""What a season's bulletin has to tell."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from referee.game import Game
from referee.seasons.season import Season, SeasonPerformance, played
from referee.storage import Storage
from referee.timing.clocks import DAY

STUCK_AFTER = 3 * DAY

Played = Sequence[SeasonPerformance]
"""The people in one game."""


class Mover(NamedTuple):
    name: str
    ladder: str
    gain: int


class StuckGame(NamedTuple):
    game: Game
    since: float
    """When a player last did anything in it."""


class Bulletin(NamedTuple):
    results: list[Played]
    """The latest first."""
    upsets: list[Played]
    """The greatest first."""
    movers: list[Mover]
    """From the greatest rise to the greatest fall."""
    stuck: list[StuckGame]
    """The longest stuck first."""


async def gather(
    storage: Storage,
    season: Season,
    after: float,
    until: float,
    may_show: Callable[[int], Awaitable[bool]],
) -> Bulletin:
    """Of games between people. `may_show` is asked of the channel that each belongs to."""
    found = await storage.database.for_presses.read(played, season, after, until)
    stuck = [
        StuckGame(game, _last_touched(game))
        async for game in storage.each(season.guild_id, statuses=["active"])
        if _is_stuck(game)
    ]
    homes = {each.home_id for each in found} | {each.game.place.home_id for each in stuck}
    shown = {home for home in homes if await may_show(home)}
    games: dict[str, list[SeasonPerformance]] = defaultdict(list)
    for each in found:
        if each.home_id in shown:
            games[each.game_id].append(each)
    results: list[Played] = [people for people in games.values() if len(people) > 1]
    return Bulletin(
        results[::-1],
        sorted(filter(upset_in, results), key=upset_in, reverse=True),
        _movers(each for people in results for each in people),
        sorted((each for each in stuck if each.game.place.home_id in shown), key=lambda s: s.since),
    )


def upset_in(people: Played) -> int:
    """A team's win is an upset only as far as it is one for its best player."""
    return min((each.upset for each in people if each.outcome == "won"), default=0)


def _movers(oldest_first: Iterable[SeasonPerformance]) -> list[Mover]:
    """Each rise is the sum of the games told of, so that it says nothing of the others."""
    moves: dict[tuple[int, str], Mover] = {}
    for each in oldest_first:
        if each.ladder and (change := each.season_change):
            earlier = moves.get((each.user_id, each.ladder))
            gain = change.gain + (earlier.gain if earlier else 0)
            moves[each.user_id, each.ladder] = Mover(each.name, each.ladder, gain)
    return sorted((mover for mover in moves.values() if mover.gain), key=lambda m: -m.gain)


def _last_touched(game: Game) -> float:
    return max([game.dated, *game.timing.active_at.values()])


def _is_stuck(game: Game) -> bool:
    """A game against the computer holds nobody up."""
    is_idle = game.now - _last_touched(game) >= STUCK_AFTER
    is_missed = any(game.timing.misses.get(seat) for seat in game.people)
    return len(game.people) > 1 and (is_idle or is_missed)
