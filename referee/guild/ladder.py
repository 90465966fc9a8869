"""Ratings for each guild: one ladder for each weight class, and one for campaigns."""

from collections import Counter
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Connection

from referee.game import Game
from referee.storage import Storage
from rules.fighters.weights import CLASSES
from store import ratings

LADDERS = (*CLASSES, "campaign")

_MODEL = PlackettLuce()
_SCALE, _START = 40, 1000


class WinRecord(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0


class Rung(NamedTuple):
    ladder: str
    user_id: int
    name: str
    rating: int
    tally: WinRecord


def ladder_of(game: Game) -> str | None:
    """None for a game that is unrated."""
    if game.unrated or game.computers or any(p.user_id is None for p in game.players):
        return None
    return game.kind.ladder(game)


def count(connection: Connection, game: Game) -> None:
    """A reaction to a finished game."""
    ladder, standings = ladder_of(game), game.standings
    if ladder is None:
        return
    ratings.note_result(connection, game.guild_id, game.id, ladder, next(iter(game.winners), None))
    user_ids = [player.user_id or 0 for player in game.players]
    known = ratings.of_players(connection, game.guild_id, ladder, user_ids)
    rows = [known.get(user_id) for user_id in user_ids]
    teams = [[_MODEL.rating(row.mu, row.sigma) if row else _MODEL.rating()] for row in rows]
    leaders, winners = standings.leaders, game.winners
    ranks = [float(place) for place in standings.places]
    for seat, [rating] in enumerate(_MODEL.rate(teams, ranks=ranks)):
        row = rows[seat]
        before = WinRecord(row.wins, row.losses, row.draws) if row else WinRecord()
        ratings.put(
            connection,
            guild_id=game.guild_id,
            ladder=ladder,
            user_id=user_ids[seat],
            name=game.players[seat].name,
            mu=rating.mu,
            sigma=rating.sigma,
            wins=before.wins + (seat in winners),
            losses=before.losses + (seat not in leaders),
            draws=before.draws + (seat in leaders and not winners),
        )


async def rungs(storage: Storage, guild_id: int) -> list[Rung]:
    """Best first, by a cautious estimate of skill: it rises as the system grows surer."""
    found = [
        Rung(
            row.ladder,
            row.user_id,
            row.name,
            round(_START + _SCALE * _MODEL.rating(row.mu, row.sigma).ordinal()),
            WinRecord(row.wins, row.losses, row.draws),
        )
        for row in await storage.database.read(ratings.of_guild, guild_id)
    ]
    return sorted(found, key=lambda rung: -rung.rating)


async def head_to_heads(
    storage: Storage, guild_id: int, user_id: int
) -> list[tuple[str, WinRecord]]:
    """Each opponent's name, most played first. A game won by a third player is left out."""
    names: dict[int | None, str] = {}
    outcomes: dict[int | None, Counter[int]] = {}
    for row in await storage.database.read(ratings.meetings, guild_id, user_id):
        if row.winner in (meanings := (row.own_seat, row.seat, None)):
            names[row.user_id] = row.name
            outcomes.setdefault(row.user_id, Counter())[meanings.index(row.winner)] += 1
    tallies = [(names[key], WinRecord(each[0], each[1], each[2])) for key, each in outcomes.items()]
    return sorted(tallies, key=lambda pair: -sum(pair[1]))
