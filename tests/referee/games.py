from sqlalchemy import select

from referee.game import Game
from referee.guild import ladder
from referee.kinds import DUEL
from referee.kinds.duel import challenges
from referee.seating import Participant
from rules.duel import game as duel
from rules.ruleset import standard
from store import audience, fighters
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
    await database.write(Document("note", str).put, "text", guild_id, ANN.user_id)
    return live


async def every_row(database):
    return {
        table.name: {tuple(row) for row in await database.read(rows, select(table))}
        for table in metadata.sorted_tables
    }
