from referee import challenges
from referee.game import Game, Player
from rules.duel import game as duel
from rules.fighters.assembly import ready_made

GUILD = 5 << 22
ALICE, BOB = Player(1, "alice"), Player(2, "bob")


async def new_duel(referee, mode="arena", guild_id=GUILD, players=(ALICE, BOB)):
    game = Game.create(guild_id, 7, "duel", list(players), referee.clock())
    challenges.issue(game, mode, True, None, None, ready_made())
    challenges.agree(game, 1, 1, "salt")
    await referee.save(game)
    return game


def play_plainly(game):
    seat = duel.waiting(game.state)[0]
    game.play(seat, duel.legal(game.state, seat)[0])
