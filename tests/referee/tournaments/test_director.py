"""Each step is taken once, whatever overtakes it."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import pytest

from referee.errors import StorageError
from referee.game import OVER
from referee.timing.clocks import DAY
from referee.tournaments import keeping, managing
from referee.tournaments.director import REST_AFTER_A_START, Director
from rules.errors import Refusal
from rules.tournaments import running
from tests.referee.games import GUILD
from tests.referee.tournaments.cups import person


async def test_two_directors_start_each_game_once(cup):
    await cup.begin("knockout", 8)
    rival = Director(cup.referee, cup.director._deliver)
    for _ in range(6):
        await asyncio.gather(cup.director.ring(), rival.ring())
        cup.clock.now += REST_AFTER_A_START
    assert [game.fixture.pairing for game in await cup.live()] == [0, 1, 2, 3]
    assert [len(ids) for ids in (await cup.load()).progress.games.values()] == [1] * 4


async def test_results_that_arrive_together_all_count(cup):
    await cup.begin("swiss", 8)
    first = await cup.live()
    await asyncio.gather(*(cup.act(game, lambda game: game.resign(0)) for game in first))
    assert (await cup.results())[:4] == [("played", game.fixture.entrants[1]) for game in first]
    assert len(await cup.live()) == 4


async def test_a_game_does_not_end_unless_its_result_is_taken(cup, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    await cup.begin("knockout", 2)
    [game] = await cup.live()
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "enqueue", fail)
        with pytest.raises(StorageError):
            await cup.act(game, lambda game: game.resign(0))
    assert [each.id for each in await cup.live()] == [game.id]
    assert await cup.results() == [None]


async def test_a_result_that_comes_after_an_award_is_passed_over(cup):
    await cup.begin("league", 4)
    game, _ = await cup.live()
    favoured = game.fixture.entrants[0]
    await cup.manage(managing.award, number=0, winner_key=(await cup.load()).key_of(favoured))
    await cup.act(game, lambda game: game.resign(0))
    assert (await cup.results())[0] == ("awarded", favoured)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", ["knockout", "double", "swiss", "league"])
async def test_whatever_an_organiser_does_it_ends_and_nobody_plays_twice_at_once(cup, form, seed):
    chance = random.Random(f"{form}{seed}")
    await cup.begin(form, 4, 1, best_of=chance.choice([1, 3]), mode="honour")
    for step in range(25):
        tournament, live = await cup.load(), await cup.storage.find(GUILD)
        number = chance.randrange(len(tournament.competition.pairings))
        key = tournament.key_of(chance.randrange(len(tournament.entrants)))
        action, arguments = chance.choice(
            [
                (managing.pause, {}),
                (managing.resume, {}),
                (managing.extend, {"seconds": 600}),
                (managing.add_latecomer, {"person": person(100 + step), "usual": None}),
                (managing.substitute, {"key": key, "person": person(100 + step)}),
                (managing.substitute, {"key": key, "person": None}),
                (managing.drop, {"key": key}),
                *[(managing.award, {"number": number, "winner_key": key})] * 2,
                *[(managing.correct, {"number": number, "winner_key": key})] * 3,
            ]
        )
        with suppress(Refusal):
            await cup.manage(action, **arguments)
        if live and chance.random() < 0.3:
            await cup.act(chance.choice(live), lambda game: game.resign(0))
        await cup.wait(chance.choice([0, 1, 30]))
        seated = Counter(e for game in await cup.storage.find(GUILD) for e in game.fixture.entrants)
        assert max(seated.values(), default=0) <= 1
    await cup.wait(20 * DAY)
    tournament = await cup.load()
    assert (tournament.status, running.open_pairings(tournament.competition)) == ("finished", {})
    assert await cup.live() == []
    assert await cup.storage.find(GUILD, statuses=OVER)
