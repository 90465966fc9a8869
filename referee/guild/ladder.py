"""Ratings for each guild: by weight class and for campaigns, each apart under Balanced."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import Connection

from referee.game import Game
from referee.storage import Storage
from rules.errors import Refusal
from rules.fighters.weights import CLASSES
from store import ratings
from store.database import Record

LADDERS = (*CLASSES, *(f"balanced-{weight}" for weight in CLASSES), "campaign", "balanced-campaign")

_MODEL = PlackettLuce()
_SCALE, _START = 40, 1000
REPEATS_WITHIN = 7 * 24 * 3600
"""The nth like result between the same people in this many seconds counts for 1/n."""


class WinRecord(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0


class RatingChange(NamedTuple):
    before: int
    after: int

    @property
    def gain(self) -> int:
        return self.after - self.before


class Rung(NamedTuple):
    ladder: str
    user_id: int
    name: str
    rating: int
    tally: WinRecord


def ladder_of(game: Game) -> str | None:
    """None for a game that is unrated."""
    if game.unrated or game.computers or len(_known_teams(game)) < 2:
        return None
    if game.status != "active" and never_moved(game):
        return None
    return game.kind.ladder(game)


def never_moved(game: Game) -> list[int]:
    return [seat for seat in _known_seats(game) if seat in game.unmoved]


def count(connection: Connection, game: Game) -> dict[int, RatingChange]:
    """Rates a game that has just finished, if it is a rated one, on its all-time ladder."""
    ladder, guild_id = ladder_of(game), game.guild_id
    if ladder is None:
        return {}
    ratings.note_result(connection, guild_id, game.id, ladder, next(iter(game.winners), None))
    known = ratings.of_players(connection, guild_id, ladder, user_ids(game))
    return rate(connection, game, known, partial(ratings.put, connection, ladder=ladder))


def rate(
    connection: Connection,
    game: Game,
    known: Mapping[int, Record],
    put: Callable[..., None],
    began: float = 0,
) -> dict[int, RatingChange]:
    """By seat, on a ladder that has the `known` rows, stores with `put`, and `began` then.

    Someone who has erased their data is left out of it.
    """
    seats, leaders = _known_seats(game), game.standings.leaders
    since = max(began, game.now - REPEATS_WITHIN)
    weight = 1 / max(1, _times_ended_so(connection, game, since))
    rows = [known.get(user_id) for user_id in user_ids(game)]
    before = [_MODEL.rating(row.mu, row.sigma) if row else _MODEL.rating() for row in rows]
    after, changes = _rated(game, dict(zip(seats, before, strict=True))), {}
    for seat, row, old, new in zip(seats, rows, before, after, strict=True):
        won, lost = seat in game.winners, seat not in leaders
        record = WinRecord(row.wins, row.losses, row.draws) if row else WinRecord()
        rating = _moved(old, new, weight, won, lost)
        put(
            guild_id=game.guild_id,
            user_id=game.players[seat].user_id,
            name=game.players[seat].name,
            mu=rating.mu,
            sigma=rating.sigma,
            wins=record.wins + won,
            losses=record.losses + lost,
            draws=record.draws + (not won and not lost),
        )
        changes[seat] = RatingChange(_shown(old), _shown(rating))
    return changes


def user_ids(game: Game) -> list[int]:
    return [player.user_id for player in game.players if player.user_id is not None]


def _known_seats(game: Game) -> list[int]:
    return [seat for seat, player in enumerate(game.players) if player.user_id is not None]


def _known_teams(game: Game) -> list[tuple[int, ...]]:
    known = set(_known_seats(game))
    return [team for team in game.teams if known.intersection(team)]


def _times_ended_so(connection: Connection, game: Game, since: float) -> int:
    """A result names one seat of the winning team, and in a rematch that may be another's."""
    victors = {game.players[seat].user_id for seat in game.winners}
    return sum(
        ratings.times_ended_so(connection, game.guild_id, user_ids(game), victor, since)
        for victor in (victors - {None}) or {None}
    )


def _rated(game: Game, before: dict[int, PlackettLuceRating]) -> list[PlackettLuceRating]:
    """For the same seats. An erased ally counts as a newcomer, so that the team keeps its size."""
    teams, places = _known_teams(game), game.standings.places
    olds = [[before.get(seat, _MODEL.rating()) for seat in team] for team in teams]
    copies = [[_MODEL.rating(old.mu, old.sigma) for old in team] for team in olds]
    news = _MODEL.rate(copies, ranks=[float(places[team[0]]) for team in teams])
    by_seat = dict(zip(chain(*teams), chain(*news), strict=True))
    return [by_seat[seat] for seat in before]


def _moved(
    old: PlackettLuceRating, new: PlackettLuceRating, weight: float, won: bool, lost: bool
) -> PlackettLuceRating:
    mu, sigma = old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma)
    # What is shown also rises as the system grows surer, which can outweigh a loss.
    gain = _MODEL.rating(mu, sigma).ordinal() - old.ordinal()
    return _MODEL.rating(mu - gain if (lost and gain > 0) or (won and gain < 0) else mu, sigma)


def _shown(rating: PlackettLuceRating) -> int:
    """A cautious estimate of skill: it rises as the system grows surer."""
    return round(_START + _SCALE * rating.ordinal())


def ranked(rows: Iterable[Record]) -> list[Rung]:
    """Best first."""
    found = (
        Rung(
            row.ladder,
            row.user_id,
            row.name,
            _shown(_MODEL.rating(row.mu, row.sigma)),
            WinRecord(row.wins, row.losses, row.draws),
        )
        for row in rows
    )
    return sorted(found, key=lambda rung: (-rung.rating, -rung.tally.wins, rung.user_id))


async def rungs(storage: Storage, guild_id: int) -> list[Rung]:
    """Of the all-time ladders, best first."""
    return ranked(await storage.database.read(ratings.of_guild, guild_id))


async def head_to_heads(
    storage: Storage, guild_id: int, user_id: int
) -> list[tuple[str, WinRecord]]:
    """Each opponent's name, most played first. Not games that both lost, or played as allies."""
    names: dict[int | None, str] = {}
    outcomes: dict[int | None, Counter[tuple[bool, bool]]] = {}
    meetings = await storage.database.read(ratings.meetings, guild_id, user_id)
    opponents = Counter(row.game_id for row in meetings)
    for row in meetings:
        leaders: tuple[int, ...] = (row.own_seat, row.seat) if row.winner is None else (row.winner,)
        if opponents[row.game_id] > 1:  # Only the game knows who were allies, and who drew.
            with suppress(Refusal):
                game = await storage.load(guild_id, row.game_id)
                leaders = () if row.seat in game.team_of(row.own_seat) else game.standings.leaders
        if any(led := (row.own_seat in leaders, row.seat in leaders)):
            names[row.user_id] = row.name
            outcomes.setdefault(row.user_id, Counter())[led] += 1
    records = [
        (names[key], WinRecord(led[True, False], led[False, True], led[True, True]))
        for key, led in outcomes.items()
    ]
    return sorted(records, key=lambda pair: -sum(pair[1]))
