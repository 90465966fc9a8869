from sqlalchemy import select

from referee import engines
from referee.game import Game, Participant
from referee.kinds import challenges
from rules.duel import game as duel
from rules.fighters.assembly import ready_made
from store import audience, fighters
from store.documents import Document
from store.tables import metadata

GUILD = 5 << 22
ALICE, BOB = Participant(1, "alice"), Participant(2, "bob")
SERVER = 1_234_567_890_123_456_789
ANN, BEN = Participant(SERVER + 101, "Ännchen 🎲"), Participant(SERVER + 102, "ben")


async def new_duel(referee, mode="arena", guild_id=GUILD, players=(ALICE, BOB)):
    game = Game.create(guild_id, 7, "duel", list(players), referee.clock())
    challenges.issue(game, mode, True, None, None, ready_made())
    challenges.agree(game, 1, 1, "salt")
    await referee.save(game)
    return game


def play_plainly(game):
    seat = duel.waiting(game.state)[0]
    game.play(seat, duel.legal(game.state, seat)[0])


async def fill(referee, guild_id=SERVER):
    """Puts something of Ann's in every table, and returns the game that is still going."""
    database = referee.database
    over, live = [await new_duel(referee, "arena", guild_id, (ANN, BEN)) for _ in range(2)]
    over.play(1, engines.resignation(over.state))
    await referee.save(over)
    await audience.put_mirror(database, guild_id, live.id, SERVER + 1, ANN.user_id, SERVER + 2)
    await audience.add_call(database, guild_id, live.id, *ANN, 0)
    await fighters.put(database, guild_id, ANN.user_id, "hero", b"{}")
    await Document("note", str).put(database, "text", guild_id, ANN.user_id)
    return live


async def every_row(database):
    return {
        table.name: {tuple(row) for row in await database.rows(select(table))}
        for table in metadata.sorted_tables
    }
