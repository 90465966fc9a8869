"""What release 0.1.0 stored."""

from pathlib import Path

import pytest

from referee import records
from referee.guild import house_rules, ladder
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import DUEL, RTS
from referee.kinds.duel import challenges
from referee.kinds.rts import lobbies, lobby_options
from referee.timing import computers
from rules.duel import game as duel
from rules.rts.orders import EndTurn
from rules.rts.presets import PRESETS


@pytest.fixture
def release():
    return Path(__file__).with_name("0.1.0")


async def test_its_games_open_and_play_on_to_the_end(storage, guild, errors):
    games = await storage.find(guild)
    assert sorted((game.kind.name, game.status) for game in games) == [
        ("campaign", "active"),
        ("campaign", "open"),
        ("duel", "active"),
        ("duel", "open"),
    ]
    for game in games:
        if game.kind is DUEL and game.status == "open":
            challenges.agree(game, 1, game.lobby.version, "salt")
        elif game.kind is DUEL:
            assert game.duel.picks[0].attack == "taunt"
        elif game.status == "active":
            assert game.campaign.planned
        while game.status == "active":
            seat = game.waiting[0]
            game.play(seat, duel.legal(game.duel, seat)[0] if game.kind is DUEL else EndTurn())
            computers.play_on(game)
        await storage.commit(game)
        if game.status == "finished":
            record = records.write(game, await storage.entries(game))
            assert records.verify(records.read(record)) > 0


async def test_its_lobby_takes_a_preset_and_starts(storage, guild):
    [game] = await storage.find(guild, kind=RTS, statuses=["open"])
    assert game.lobby.options.start != "skirmish"
    lobby_options.use_preset(game, PRESETS["skirmish"], house_rules.of_lobby(game))
    codex = house_rules.of_lobby(game).codex
    lobbies.seat_computer(game, "easy", codex)
    lobbies.begin(game, game.players[0].user_id, codex, "salt")
    assert game.campaign.setup.skirmish


async def test_its_fighters_ratings_and_house_rules_open(storage, guild):
    best = (await ladder.rungs(storage, guild))[0]
    assert (best.name, best.tally.wins) == ("alice", 1)
    ruleset = house_rules.rules_in((await house_rules.packs_of(storage, guild)).current)
    assert ruleset.name
    library = FighterLibrary(storage, ruleset.catalogue, guild, best.user_id)
    assert (await library.usual_fighter()).name == "Brother Aldric"
