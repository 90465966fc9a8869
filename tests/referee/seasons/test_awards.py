import random

import pytest

from referee.seasons import awards, calendar
from tests.referee.games import ALICE, BOB, GUILD
from tests.referee.outcomes import (
    CAROL,
    COMPUTER,
    DAVE,
    KARGUUL,
    MORDANE,
    NINE,
    draw,
    win,
    win_campaign,
)


@pytest.fixture
async def winter(storage):
    return await calendar.start(storage, GUILD, 7, "Winter", None, False)


async def given(storage, season):
    await calendar.end(storage, GUILD, season.number)
    return await awards.given_in(storage, season)


async def test_each_award_goes_to_whoever_earned_it_in_rated_games(referee, storage, winter):
    await win(referee, ALICE, BOB, NINE, MORDANE)
    await win(referee, ALICE, CAROL)
    await win(referee, ALICE, DAVE)
    await win(referee, CAROL, DAVE, MORDANE, KARGUUL, slay=True)
    for _ in range(4):
        await win(referee, DAVE, COMPUTER, slay=True)
    await win(referee, BOB, CAROL, NINE, MORDANE)
    await draw(referee, CAROL, DAVE)
    await win_campaign(referee, [BOB, DAVE], [BOB])
    assert [(a.prize, a.ladder, a.name, a.fielded) for a in await given(storage, winter)] == [
        ("champion", "plasteel", "alice", KARGUUL),
        ("champion", "campaign", "bob", ""),
        ("streak", "", "alice", ""),
        ("upset", "", "bob", NINE),
        ("slayer", "", "carol", MORDANE),
        ("veteran", "", "carol", ""),
        ("veteran", "", "dave", ""),
    ]


async def test_nobody_is_champion_without_a_win(referee, storage, winter):
    await draw(referee, ALICE, BOB)
    assert await given(storage, winter) == []


@pytest.mark.parametrize("seed", range(3))
async def test_the_figures_match_a_plain_count_of_a_random_season(referee, storage, winter, seed):
    luck, people = random.Random(seed), [ALICE, BOB, CAROL, DAVE]
    form = dict.fromkeys((person.name for person in people), "")
    for _ in range(15):
        winner, loser = luck.sample(people, 2)
        await win(referee, winner, loser)
        form[winner.name] += "W"
        form[loser.name] += "L"
    won = await given(storage, winter)
    for prize, count in (("veteran", len), ("streak", lambda s: max(map(len, s.split("L"))))):
        best = max(map(count, form.values()))
        expected = {(name, best) for name in form if count(form[name]) == best}
        assert {(each.name, each.figure) for each in won if each.prize == prize} == expected
