"""Ratings and records of campaigns in teams."""

import random

import pytest

from referee import records
from referee.guild import ladder
from referee.guild.ladder import WinRecord
from referee.seating import Participant
from rules.rts import deployment
from rules.rts.state import Setup
from rules.ruleset import standard
from tests.referee.games import ALICE, BOB, GUILD
from tests.referee.guild.test_ladder import PEOPLE, ratings

CAROL, DAVE = PEOPLE[2:]


async def finished(referee, people, teams, resigning):
    codex = standard().codex.only(["Orks"])
    setup = Setup(codex, (deployment.default_army(codex, "Orks"),) * len(teams), "s", teams=teams)
    game = await referee.start_game(setup, GUILD, 7, people, "salt")
    game.unmoved = []
    for seat in resigning:
        game.resign(seat)
    await referee.save(game)
    return game


async def test_allies_gain_and_lose_together_even_if_one_had_fallen(referee, storage):
    game = await finished(referee, PEOPLE, (1, 2, 1, 2), resigning=(0, 1, 3))
    rated = await ratings(storage)
    assert rated[1] == rated[3] > 1000 >= rated[2] == rated[4]
    assert dict(await ladder.head_to_heads(storage, GUILD, CAROL.user_id)) == {
        "bob": WinRecord(wins=1),
        "dave": WinRecord(wins=1),
    }
    assert records.verify(records.read(records.write(game, await storage.entries(game)))) > 0


async def test_a_team_s_loss_never_raises_a_rating_nor_its_win_lowers_one(referee, storage, clock):
    luck = random.Random(1)
    for _ in range(10):
        teams = luck.choice([(1, 2, 1, 2), (1, 2, 2), (1, 1, 1, 2), (1, 1, 2, 3)])
        people, best = luck.sample(PEOPLE, len(teams)), luck.choice(teams)
        before = await ratings(storage)
        await finished(referee, people, teams, [s for s, t in enumerate(teams) if t != best])
        after = await ratings(storage)
        for person, team in zip(people, teams, strict=True):
            change = after[person.user_id] - before.get(person.user_id, 1000)
            assert change >= 0 if team == best else change <= 0
        clock.now += ladder.REPEATS_WITHIN + 1


async def test_a_repeat_counts_for_less_though_the_allies_swap_seats(referee, storage):
    await finished(referee, PEOPLE, (1, 2, 1, 2), (1, 3))
    first = (await ratings(storage))[ALICE.user_id]
    await finished(referee, [CAROL, BOB, ALICE, DAVE], (1, 2, 1, 2), (1, 3))
    assert (await ratings(storage))[ALICE.user_id] - first < 0.6 * (first - 1000)


@pytest.mark.parametrize(("erased", "rated"), [((2,), {1, 2, 4}), ((1, 3), set())])
async def test_a_game_is_rated_only_if_two_teams_have_someone_known(
    referee, storage, erased, rated
):
    people = [Participant(None, "gone") if s in erased else p for s, p in enumerate(PEOPLE)]
    await finished(referee, people, (1, 2, 1, 2), (1, 3))
    assert set(await ratings(storage)) == rated
