"""Ratings for each guild: one ladder for each weight class, and one for campaigns."""

from collections import Counter
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy.ext.asyncio import AsyncConnection

from referee.game import Game
from rules.duel.state import Duel
from rules.fighters.weights import CLASSES
from store import ratings
from store.database import Database

LADDERS = (*CLASSES, "campaign")

_MODEL = PlackettLuce()
_SCALE, _START = 40, 1000


class WinRecord(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0


class Standing(NamedTuple):
    ladder: str
    user_id: int
    name: str
    rating: int
    tally: WinRecord


def ladder_of(game: Game) -> str | None:
    """None for a game that is unrated."""
    if game.data.unrated or game.data.computers or any(p.user_id is None for p in game.players):
        return None
    if not isinstance(state := game.state, Duel):
        return "campaign"
    first, second = state.terms.fighters
    if first.imported or second.imported:
        return None
    return first.weight if state.terms.in_arena and first.weight == second.weight else None


async def count(connection: AsyncConnection, game: Game) -> None:
    """Part of the transaction that finishes the game, so that it counts exactly once."""
    ladder, winner = ladder_of(game), game.winner
    if ladder is None:
        return
    await ratings.note_result(connection, game.guild_id, game.id, ladder, winner)
    user_ids = [player.user_id or 0 for player in game.players]
    known = await ratings.of_players(connection, game.guild_id, ladder, user_ids)
    rows = [known.get(user_id) for user_id in user_ids]
    teams = [[_MODEL.rating(row.mu, row.sigma) if row else _MODEL.rating()] for row in rows]
    leaders = game.people if winner is None else [winner]  # Whoever was already out has lost.
    ranks = [float(seat not in leaders) for seat in range(len(rows))]
    for seat, [rating] in enumerate(_MODEL.rate(teams, ranks=ranks)):
        row = rows[seat]
        before = WinRecord(row.wins, row.losses, row.draws) if row else WinRecord()
        await ratings.put(
            connection,
            guild_id=game.guild_id,
            ladder=ladder,
            user_id=user_ids[seat],
            name=game.players[seat].name,
            mu=rating.mu,
            sigma=rating.sigma,
            wins=before.wins + (seat == winner),
            losses=before.losses + (seat not in leaders),
            draws=before.draws + (winner is None and seat in leaders),
        )


async def standings(database: Database, guild_id: int) -> list[Standing]:
    """Best first, by a cautious estimate of skill: it rises as the system grows surer."""
    found = [
        Standing(
            row.ladder,
            row.user_id,
            row.name,
            round(_START + _SCALE * _MODEL.rating(row.mu, row.sigma).ordinal()),
            WinRecord(row.wins, row.losses, row.draws),
        )
        for row in await ratings.of_guild(database, guild_id)
    ]
    return sorted(found, key=lambda standing: -standing.rating)


async def head_to_heads(
    database: Database, guild_id: int, user_id: int
) -> list[tuple[str, WinRecord]]:
    """Each opponent's name, most played first. A game won by a third player is left out."""
    names: dict[int | None, str] = {}
    outcomes: dict[int | None, Counter[int]] = {}
    for row in await ratings.meetings(database, guild_id, user_id):
        if row.winner in (meanings := (row.own_seat, row.seat, None)):
            names[row.user_id] = row.name
            outcomes.setdefault(row.user_id, Counter())[meanings.index(row.winner)] += 1
    tallies = [(names[key], WinRecord(each[0], each[1], each[2])) for key, each in outcomes.items()]
    return sorted(tallies, key=lambda pair: -sum(pair[1]))
