import random

import pytest

from referee.guild import ladder
from referee.seating import Participant
from rules.rts import deployment
from rules.rts.state import Setup
from rules.ruleset import standard
from store.ratings import times_ended_so
from tests.referee.games import ALICE, BOB, GUILD, new_duel

PEOPLE = [ALICE, BOB, Participant(3, "carol"), Participant(4, "dave")]


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'test.db'}"


async def ratings(storage):
    return {rung.user_id: rung.rating for rung in await ladder.rungs(storage, GUILD)}


async def campaign_won_by(referee, people, winner):
    codex = standard().codex.only(["Orks"])
    armies = (deployment.default_army(codex, "Orks"),) * len(people)
    game = await referee.start_game(Setup(codex, armies, "seed"), GUILD, 7, people, "salt")
    game.unmoved = []
    for seat in range(len(people)):
        if people[seat] != winner:
            game.resign(seat)
    await referee.save(game)


async def test_a_loss_never_raises_a_rating_and_a_win_never_lowers_one(referee, storage, clock):
    luck = random.Random(0)
    for number in range(16):
        people = PEOPLE[:3] if number < 4 else luck.sample(PEOPLE, luck.randint(2, 4))
        winner, before = ALICE if number < 4 else luck.choice(people), await ratings(storage)
        await campaign_won_by(referee, people, winner)
        for person in people:
            change = (await ratings(storage))[person.user_id] - before.get(person.user_id, 1000)
            assert change >= 0 if person == winner else change <= 0
        clock.now += ladder.REPEATS_WITHIN + 1


async def test_repeats_against_one_opponent_count_for_less(storage, clock):
    async def gain():
        before = (await ratings(storage)).get(ALICE.user_id, 1000)
        game = await new_duel(storage)
        game.resign(1)
        await storage.commit(game, [ladder.count])
        return (await ratings(storage))[ALICE.user_id] - before

    gains = [await gain() for _ in range(10)]
    assert gains[1] < gains[0] / 2
    assert sum(gains) < 2.5 * gains[0]
    clock.now += ladder.REPEATS_WITHIN + 1
    assert await gain() > 5 * gains[-1]


async def test_saving_a_finished_game_again_does_not_make_it_a_recent_one(storage, clock):
    old = await new_duel(storage)
    old.resign(1)
    await storage.commit(old, [ladder.count])
    clock.now += ladder.REPEATS_WITHIN + 1
    await storage.commit(await storage.load(GUILD, old.id))
    pair, since = [ALICE.user_id, BOB.user_id], clock.now - ladder.REPEATS_WITHIN
    assert await storage.database.read(times_ended_so, GUILD, pair, ALICE.user_id, since) == 0
