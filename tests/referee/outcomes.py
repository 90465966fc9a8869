"""Games that end as a test needs them to, with no presses."""

from referee.game import Game
from referee.kinds import DUEL
from referee.seating import Participant
from rules.duel.state import Terms
from rules.rts import deployment
from rules.rts.state import Setup
from rules.ruleset import standard
from tests.referee.games import GUILD, play_plainly

CAROL, DAVE = Participant(3, "carol"), Participant(4, "dave")
COMPUTER = Participant(None, "Computer")
KARGUUL, MORDANE, NINE = "Karguul the Red", "Chaplain Mordane", "Subject Nine"
"""All of the Plasteel class."""


def ready_made(name):
    return next(fighter for fighter in standard().ready_made if fighter.name == name)


def begun(storage, players, fighters=(KARGUUL, MORDANE), guild_id=GUILD, channel_id=7):
    """A rated duel, not yet saved. A fighter is itself, or a ready-made one's name."""
    game = Game.create(guild_id, channel_id, DUEL, list(players), storage.clock())
    game.start(Terms(tuple(ready_made(f) if isinstance(f, str) else f for f in fighters)), "salt")
    game.computers = {seat: "random" for seat, each in enumerate(players) if each == COMPUTER}
    game.unmoved, game.timing.pace = [], "none"
    return game


async def win(referee, winner, loser, *fighters, slay=False, **where):
    """By resignation; or with `slay` by the first dice under which the winner kills."""
    while True:
        game = begun(referee.storage, (winner, loser), fighters or (KARGUUL, MORDANE), **where)
        while slay and game.status == "active":
            play_plainly(game)
        if not slay:
            game.resign(1)
        if game.duel.result.winner == 0 and game.duel.result.slain == [1] * slay:
            await referee.save(game, leased=False)
            return game


async def draw(referee, first, second, **where):
    game = begun(referee.storage, (first, second), **where)
    game.close("drawn")
    await referee.save(game, leased=False)


async def win_campaign(referee, people, winners, teams=(), guild_id=GUILD, channel_id=7):
    """The first of the people plays Orks, and the rest Tau."""
    codex = standard().codex.only(["Orks", "Tau"])
    factions = ["Orks"] + ["Tau"] * (len(people) - 1)
    armies = tuple(deployment.default_army(codex, faction) for faction in factions)
    setup = Setup(codex, armies, "seed", **({"teams": teams} if teams else {}))
    game = await referee.start_game(setup, guild_id, channel_id, people, "salt")
    game.unmoved = []
    for seat, person in enumerate(people):
        if person not in winners:
            game.resign(seat)
    await referee.save(game, leased=False)
    return game
