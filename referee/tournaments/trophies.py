"""A champion's trophy, which is kept with the seasons' awards and shown among them."""

from typing import NamedTuple

from sqlalchemy import Connection

from referee.careers.performances import fighter_id_of
from referee.seasons import season
from referee.storage import Storage
from referee.tournaments.model import Tournament
from store import tournaments


class TournamentTrophy(NamedTuple):
    tournament: str
    won_at: float
    entrants: int
    fighter_id: str | None
    """The fighter that has it as a title."""


def hand_over(connection: Connection, tournament: Tournament) -> None:
    """To whoever is champion now. A correction may take it back."""
    guild_id, won = tournament.guild_id, []
    for user_id, name, registration, place in tournament.entrants:
        if place == 1 and user_id:
            fielded, fighter_id = registration.fielded, None
            if registration.fighter:
                fighter_id = fighter_id_of(connection, guild_id, user_id, fielded)
            holder = {"user_id": user_id, "name": name, "figure": len(tournament.entrants)}
            won.append(holder | {"fielded": fielded, "fighter_id": fighter_id})
    if tournaments.set_trophies(connection, guild_id, tournament.id, won):
        season.show_again(connection, guild_id, tournament.now)


async def held_by(storage: Storage, guild_id: int, user_id: int) -> list[TournamentTrophy]:
    found = await storage.database.for_presses.read(tournaments.trophies_of, guild_id, user_id)
    return [TournamentTrophy(*row) for row in found]
