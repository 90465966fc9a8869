"""Each folder here was written by a release, and is never edited. Every later release must pass."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from formats import fighter_file
from referee import records
from referee.guild import house_rules, ladder
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import DUEL, RTS
from referee.kinds.duel import challenges
from referee.kinds.rts import lobbies, lobby_options
from referee.storage import Storage
from referee.timing import computers
from rules.duel import game as duel
from rules.rts.orders import EndTurn
from rules.rts.presets import PRESETS
from store import erasure, schema
from store.database import Database
from store.shards import Shards
from tests.cli.running import runner
from tests.releases.surface import surface

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def storage(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((release / "database.sql").read_text(encoding="utf-8"))
    database = Database(f"sqlite:///{tmp_path / 'old.db'}")
    await schema.prepare(database)
    yield Storage(database, lambda: 0.0)
    await database.close()


async def test_its_games_open_and_play_on_to_the_end(storage, errors):
    [guild] = await storage.database.read(erasure.guilds, Shards())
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


async def test_its_lobby_takes_a_preset_and_starts(storage):
    [guild] = await storage.database.read(erasure.guilds, Shards())
    [game] = await storage.find(guild, kind=RTS, statuses=["open"])
    assert game.lobby.options.start != "skirmish"
    lobby_options.use_preset(game, PRESETS["skirmish"], house_rules.of_lobby(game))
    codex = house_rules.of_lobby(game).codex
    lobbies.seat_computer(game, "easy", codex)
    lobbies.begin(game, game.players[0].user_id, codex, "salt")
    assert game.campaign.setup.skirmish


async def test_its_fighters_ratings_and_house_rules_open(storage):
    [guild] = await storage.database.read(erasure.guilds, Shards())
    best = (await ladder.rungs(storage, guild))[0]
    assert (best.name, best.tally.wins) == ("alice", 1)
    ruleset = house_rules.rules_in((await house_rules.packs_of(storage, guild)).current)
    assert ruleset.name
    library = FighterLibrary(storage, ruleset.catalogue, guild, best.user_id)
    assert (await library.usual_fighter()).name == "Brother Aldric"


def test_its_files_open(release, monkeypatch, capsys):
    warherald = runner(monkeypatch, capsys)
    assert warherald("verify", release / "record.json").code == 0
    fighter = warherald(
        "fighter", release / "fighter.toml", "--pack", release / "pack.toml", "--json"
    )
    assert fighter.json["problems"] == []
    assert fighter_file.read((release / "fighter.toml").read_bytes()).fighter.points == 151


def test_its_commands_flags_settings_and_controls_are_all_still_there(release):
    promised = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    today = surface()
    # A command may stop requiring an option, but may not start to.
    relaxed = {fact.partition("(")[0] for fact in today if fact.endswith(" requires()")}
    assert [f for f in promised if f not in today and f.partition("(")[0] not in relaxed] == []
