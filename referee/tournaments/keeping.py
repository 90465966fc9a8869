"""Loading and saving tournaments. Each change is read, made and written in one transaction."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from referee.errors import NewerGame, NoSuchGame
from referee.notices import ShowTournament
from referee.outbox import enqueue
from referee.seating import Participant, Place
from referee.storage import Storage
from referee.tournaments import flow, managing, trophies
from referee.tournaments.model import (
    FORMAT,
    UNFINISHED,
    Entrant,
    Progress,
    Registration,
    Stage,
    Tournament,
)
from rules.errors import Refusal
from store import outbox, ratings, tournaments

TOPIC = "tournament"
OPEN_FOR_A_GUILD = 10
OPEN_FOR_A_MEMBER = 2
"""Where anybody may organise, for someone who has no permission to."""

Change = Callable[[Tournament], object]


class TournamentListing(NamedTuple):
    id: str
    name: str
    status: Stage
    organiser_id: int | None
    channel_id: int
    message_id: int | None
    created_at: float


class ChampionCall(NamedTuple):
    caller: Participant
    entrant: int


class DamagedTournament(NoSuchGame):
    pass


class _Format(Struct):
    format: int


_read_format = msgspec.json.Decoder(_Format).decode
_read_progress = msgspec.json.Decoder(Progress).decode
_read_registration = msgspec.json.Decoder(Registration).decode
_SHOW = msgspec.json.encode(ShowTournament())


def read(connection: Connection, guild_id: int, tournament_id: str, now: float) -> Tournament:
    rows = tournaments.load(connection, guild_id, tournament_id)
    if not rows:
        raise NoSuchGame("That tournament is not one of this server's.")
    row = rows[0]
    try:
        if _read_format(row.progress).format > FORMAT:
            raise NewerGame(
                "That tournament was saved by a newer version of the bot, and has been left as "
                "it is. Ask the bot's host to update."
            )
        progress = _read_progress(row.progress)
        entrants = [
            Entrant(
                each.user_id, each.entrant_name, _read_registration(each.registration), each.place
            )
            for each in rows
            if each.number is not None
        ]
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedTournament("That tournament is damaged. Tell the bot's host.") from error
    where = row.organiser_id, row.channel_id, row.message_id
    when = row.created_at, row.ended_at, row.stopped_for
    return Tournament(
        guild_id, row.id, row.name, row.status, row.secret, *where, *when, progress, entrants, now
    )


def change(
    connection: Connection, guild_id: int, tournament_id: str, now: float, make: Change
) -> Tournament:
    """`make` may be run again after a rollback, so it must change nothing but the tournament."""
    tournaments.lock(connection, guild_id, tournament_id)
    tournament = read(connection, guild_id, tournament_id, now)
    entrants, competition = list(tournament.entrants), tournament.progress.competition
    make(tournament)
    flow.carry_on(tournament, competition)
    tournaments.amend(connection, guild_id, tournament_id, **_changing_columns(tournament))
    _write_the_rest(connection, tournament, tournament.entrants != entrants)
    return tournament


def create(connection: Connection, tournament: Tournament, is_trusted: bool) -> None:
    """Its card is left to the caller for a while, and is then posted from the outbox."""
    guild_id = tournament.guild_id
    ratings.lock_guild(connection, guild_id)
    fixed = "guild_id", "id", "name", "secret", "organiser_id", "channel_id", "created_at"
    columns = {name: getattr(tournament, name) for name in fixed}
    tournaments.insert(connection, columns | _changing_columns(tournament))
    unfinished = tournaments.search(connection, guild_id, UNFINISHED)
    if len(unfinished) > OPEN_FOR_A_GUILD:
        raise Refusal(
            f"This server has {OPEN_FOR_A_GUILD} tournaments that are not over, which is the "
            "limit. Let one finish, or cancel one with /tournament manage."
        )
    own = sum(row.organiser_id == tournament.organiser_id for row in unfinished)
    if own > OPEN_FOR_A_MEMBER and not is_trusted:
        raise Refusal(
            f"You have {OPEN_FOR_A_MEMBER} tournaments that are not over, which is the limit "
            "without the Manage Events permission. Cancel one with /tournament manage."
        )
    tournament.card_delay = outbox.LEASE
    _write_the_rest(connection, tournament, True)


def add_call(
    connection: Connection, guild_id: int, tournament_id: str, caller: Participant, key: str
) -> Entrant:
    tournaments.lock(connection, guild_id, tournament_id)
    tournament, user_id = read(connection, guild_id, tournament_id, 0), caller.user_id or 0
    tournament.require("running")
    managing.require_onlooker(tournament, user_id)
    if any(
        row.user_id == user_id for row in tournaments.calls(connection, guild_id, tournament_id)
    ):
        raise Refusal("You have already made your prediction for this tournament.")
    number = tournament.number_with(key)
    tournaments.add_call(connection, guild_id, tournament_id, user_id, caller.name, number)
    return tournament.entrants[number]


async def load(storage: Storage, guild_id: int, tournament_id: str) -> Tournament:
    return await storage.database.for_presses.read(read, guild_id, tournament_id, storage.clock())


async def search(
    storage: Storage, guild_id: int, stages: Sequence[Stage], user_id: int | None = None
) -> list[TournamentListing]:
    """The newest first. With a user, those that they have entered."""
    found = await storage.database.for_presses.read(tournaments.search, guild_id, stages, user_id)
    return [TournamentListing(*row) for row in found]


async def calls(storage: Storage, tournament: Tournament) -> list[ChampionCall]:
    key = tournament.guild_id, tournament.id
    found = await storage.database.for_presses.read(tournaments.calls, *key)
    return [ChampionCall(Participant(row.user_id, row.name), row.entrant) for row in found]


async def call_champion(
    storage: Storage, guild_id: int, tournament_id: str, caller: Participant, key: str
) -> Entrant:
    return await storage.database.for_presses.write(add_call, guild_id, tournament_id, caller, key)


async def live_games(storage: Storage, tournament: Tournament) -> dict[int, Place]:
    """Where each pairing's game is, by pairing number."""
    numbers = {each.game_id: number for number, each in tournament.progress.sittings.items()}
    read_rows = storage.database.for_presses.read
    found = await read_rows(tournaments.places_of_games, tournament.guild_id, numbers.keys())
    return {numbers[row.id]: Place(*row[1:]) for row in found}


async def move(
    storage: Storage, tournament: Tournament, channel_id: int, message_id: int | None
) -> None:
    """Notes where its card now is."""
    tournament.channel_id, tournament.message_id = channel_id, message_id
    key, write = (tournament.guild_id, tournament.id), storage.database.for_presses.write
    await write(tournaments.amend, *key, channel_id=channel_id, message_id=message_id)


async def discard(storage: Storage, tournament: Tournament) -> None:
    await storage.database.write(tournaments.erase, tournament.guild_id, tournament.id)


def _changing_columns(tournament: Tournament) -> dict[str, object]:
    return {
        "status": tournament.status,
        "ended_at": tournament.ended_at,
        "due_at": flow.due_at(tournament),
        "stopped_for": tournament.stopped_for,
        "progress": msgspec.json.encode(tournament.progress),
    }


def _write_the_rest(connection: Connection, tournament: Tournament, with_entrants: bool) -> None:
    guild_id, subject = tournament.guild_id, f"{TOPIC}:{tournament.id}"
    if with_entrants:
        people = [
            each._asdict() | {"registration": msgspec.json.encode(each.registration)}
            for each in tournament.entrants
        ]
        tournaments.set_entrants(connection, guild_id, tournament.id, people)
        trophies.hand_over(connection, tournament)
    if tournament.card_delay is not None:  # One showing serves for all the changes before it.
        owed = outbox.withdraw(connection, guild_id, subject, _SHOW)
        due_at = min([tournament.now + tournament.card_delay, *owed])
        enqueue(connection, guild_id, subject, [ShowTournament()], due_at)
    enqueue(connection, guild_id, subject, tournament.news, tournament.now)
