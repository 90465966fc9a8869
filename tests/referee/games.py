from sqlalchemy import select

from referee.game import Game
from referee.guild import ladder
from referee.kinds import DUEL
from referee.kinds.duel import challenges
from referee.seating import Participant
from referee.tournaments import keeping, signing_up
from referee.tournaments.model import Entrant, EventTerms
from rules.duel import game as duel
from rules.ruleset import standard
from store import audience, fighters, performances, seasons, tournaments
from store.database import rows
from store.documents import Document
from store.tables import metadata

GUILD = 5 << 22
ALICE, BOB = Participant(1, "alice"), Participant(2, "bob")
SERVER = 1_234_567_890_123_456_789
ANN, BEN = Participant(SERVER + 101, "Ännchen 🎲"), Participant(SERVER + 102, "ben")


async def new_duel(storage, mode="arena", guild_id=GUILD, players=(ALICE, BOB)):
    game = Game.create(guild_id, 7, DUEL, list(players), storage.clock())
    challenges.issue(game, mode, True, None, None, standard())
    challenges.agree(game, 1, 1, "salt")
    game.unmoved = []  # So that a resignation is rated.
    await storage.commit(game)
    return game


def play_plainly(game):
    seat = duel.waiting(game.state)[0]
    game.play(seat, duel.legal(game.state, seat)[0])


async def fill(storage, guild_id=SERVER):
    """Puts something of Ann's in every table, and returns the game that is still going."""
    database = storage.database
    over, live = [await new_duel(storage, "arena", guild_id, (ANN, BEN)) for _ in range(2)]
    over.resign(1)
    await storage.commit(over, [ladder.count])
    await database.write(
        audience.put_mirror, guild_id, live.id, SERVER + 1, ANN.user_id, SERVER + 2
    )
    await database.write(audience.add_call, guild_id, live.id, *ANN, 0)
    await database.write(fighters.put, guild_id, ANN.user_id, "hero", b"{}")
    await database.write(fill_a_season, guild_id, over.id)
    await database.write(fill_a_tournament, guild_id)
    await database.write(Document("note", str).put, "text", guild_id, ANN.user_id)
    return live


def fill_a_season(connection, guild_id, game_id):
    number = len(seasons.of_guild(connection, guild_id)) + 1
    season = {"name": "Winter", "started_at": 1.0, "channel_id": SERVER, "revision": 1, "shown": 0}
    seasons.put(connection, guild_id=guild_id, number=number, **season)
    own = {"guild_id": guild_id, "season": number, "ladder": "skull", "user_id": ANN.user_id}
    rating = {"mu": 25.0, "sigma": 8.0, "wins": 1, "losses": 0, "draws": 0}
    seasons.put_rating(connection, **own, name=ANN.name, **rating)
    award = {"prize": "champion", "name": ANN.name, "figure": 1040, "fielded": "Hero"}
    seasons.add_awards(connection, [own | award])
    game = {"game_id": game_id, "seat": 0, "ended_at": 2.0, "kind": "duel", "team": 0}
    result = {"outcome": "won", "against_computer": False, "fielded": "Hero"}
    performances.add(connection, [own | game | result])


def fill_a_tournament(connection, guild_id):
    terms = EventTerms("knockout", DUEL.name, "live", 3600)
    cup = signing_up.announce(guild_id, SERVER, ANN.user_id, "Cup", terms, 1.0)
    cup.entrants.append(Entrant(*ANN, signing_up.lent(cup)))
    keeping.create(connection, cup, True)
    tournaments.add_call(connection, guild_id, cup.id, *ANN, 0)


async def every_row(database):
    return {
        table.name: {tuple(row) for row in await database.read(rows, select(table))}
        for table in metadata.sorted_tables
    }
