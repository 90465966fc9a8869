"""What release 0.2.0 stored. `new_release.py` wrote it."""

from pathlib import Path

import pytest

from referee import records
from referee.careers import performances
from referee.guild import approvals, house_rules
from referee.kinds import DUEL
from referee.seasons import ladders, season
from referee.tournaments import keeping
from referee.tournaments.director import REST_AFTER_A_START, Director
from referee.tournaments.model import EVERY_STAGE
from rules.duel import game as duel
from rules.rts.orders import EndTurn
from tests.cli.running import runner

WRITTEN_AT = 1_767_225_620.0


@pytest.fixture
def release():
    return Path(__file__).with_name("0.2.0")


@pytest.fixture(autouse=True)
def _at_the_time_of_writing(storage, clock, errors):
    clock.now = WRITTEN_AT


async def play_out(referee, game):
    storage = referee.storage
    while game.status == "active":
        async with storage.hold(game.guild_id, game.id) as game:
            seat = game.waiting[0]
            game.play(seat, duel.legal(game.duel, seat)[0] if game.kind is DUEL else EndTurn())
            await referee.save(game)
    record = records.write(game, await storage.entries(game))
    assert records.verify(records.read(record)) > 0
    return game


async def test_every_game_opens(storage, guild):
    games = await storage.find(guild, statuses=("open", "active", "finished"))
    assert sorted((game.kind.name, game.status) for game in games) == [
        ("campaign", "active"),
        ("campaign", "finished"),
        ("campaign", "open"),
        *[("duel", "active")] * 2,
        *[("duel", "finished")] * 2,
        ("duel", "open"),
    ]


async def test_its_balanced_duel_keeps_a_secret_choice_and_plays_on(referee, guild):
    active = await referee.storage.find(guild, statuses=("active",))
    [game] = (each for each in active if each.kind is DUEL and not each.fixture)
    assert (game.pack, sum(map(bool, game.duel.picks))) == ("Balanced", 1)
    assert (await play_out(referee, game)).status == "finished"


async def test_its_team_game_keeps_a_plan_and_plays_on(referee, guild):
    active = await referee.storage.find(guild, statuses=("active",))
    [game] = (each for each in active if each.kind is not DUEL)
    setup, allies = game.campaign.setup, game.team_of(0)
    assert (setup.skirmish, setup.together, len(allies)) == (True, True, 2)
    assert game.waiting == allies[1:]
    assert game.campaign.planned or game.campaign.others_planned[0]
    assert (await play_out(referee, game)).winners in game.teams


async def test_its_tournament_goes_on_to_a_champion(referee, guild, clock):
    async def to_nobody(game, items):
        pass

    storage, director = referee.storage, Director(referee, to_nobody)
    [listed] = await keeping.search(storage, guild, EVERY_STAGE)
    for _ in range(20):
        for game in await storage.find(guild, statuses=("active",)):
            if game.fixture:
                await play_out(referee, game)
        clock.now += REST_AFTER_A_START
        await director.ring()
    tournament = await keeping.load(storage, guild, listed.id)
    assert tournament.status == "finished"
    assert len(tournament.competition.pairings) == 3


async def test_its_season_careers_approvals_and_house_rules_open(storage, guild):
    winter = await season.running(storage, guild)
    [best, _] = await ladders.rungs(storage, winter)
    assert (winter.name, best.tally.wins) == ("Winter War", 1)
    assert await performances.of_player(storage, guild, best.user_id)
    assert len(await approvals.of_guild(storage, guild)) == 1
    assert (await house_rules.of_guild(storage, guild)).name == "Border War"


def test_its_team_record_and_custom_fighter_open(release, monkeypatch, capsys):
    warherald = runner(monkeypatch, capsys)
    assert warherald("verify", release / "campaign-record.json").code == 0
    fighter = warherald("fighter", release / "custom-fighter.toml", "--json")
    assert (fighter.json["name"], fighter.json["problems"]) == ("Marshal Oriel", [])
