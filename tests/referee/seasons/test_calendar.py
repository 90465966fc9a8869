import asyncio

import pytest

from referee.guild import ladder
from referee.notices import PostAwards, PostBulletin, ShowSeason
from referee.outbox import Outbox
from referee.seasons import awards, calendar, ladders, season
from referee.seasons.calendar import WEEK
from rules.errors import Refusal
from tests.referee.games import ALICE, BOB, GUILD
from tests.referee.outcomes import COMPUTER, win


async def start(storage, name="Winter", weeks=None, bulletin=False, guild_id=GUILD):
    return await calendar.start(storage, guild_id, 7, name, weeks, bulletin)


async def table(storage, which):
    return [(rung.name, rung.rating, *rung.tally) for rung in await ladders.rungs(storage, which)]


async def news(storage):
    """What is due to be posted, other than the table."""
    await calendar.ring_due(storage)
    outbox, found = Outbox(storage), []
    while items := await outbox.lease_due():
        for item in items:
            outbox.mark_done(item)
        found += [item.notice for item in items if item.game_id.startswith(season.TOPIC)]
    await outbox.strike_off()
    return [notice for notice in found if notice != ShowSeason()]


async def test_each_season_starts_level_and_the_all_time_ladder_carries_on(referee, storage, clock):
    await win(referee, ALICE, BOB)
    seasons = []
    for name, winner, loser in (("Winter", ALICE, BOB), ("Spring", BOB, ALICE)):
        clock.now += 1
        seasons.append(await start(storage, name))
        await win(referee, winner, loser)
        await win(referee, winner, COMPUTER)
        await win(referee, loser, winner, guild_id=GUILD + 1)
        await calendar.end(storage, GUILD, seasons[-1].number)
    await win(referee, ALICE, BOB)
    # Winter's game repeats one from before it began, and still counts in full.
    assert await table(storage, seasons[0]) == [("alice", 1138, 1, 0, 0), ("bob", 927, 0, 1, 0)]
    assert await table(storage, seasons[1]) == [("bob", 1138, 1, 0, 0), ("alice", 927, 0, 1, 0)]
    assert [rung.tally for rung in await ladder.rungs(storage, GUILD)] == [(3, 1, 0), (1, 3, 0)]


async def test_of_two_starts_or_two_ends_at_once_one_is_refused(referee, storage):
    async def refusals(*attempts):
        outcomes = await asyncio.gather(*attempts, return_exceptions=True)
        return [type(each) for each in outcomes if isinstance(each, Exception)]

    assert await refusals(start(storage, "A"), start(storage, "B")) == [Refusal]
    await win(referee, ALICE, BOB)
    assert await refusals(*(calendar.end(storage, GUILD, 1) for _ in range(2))) == [Refusal]
    assert await news(storage) == [PostAwards()]
    assert len(await awards.held_by(storage, GUILD, ALICE.user_id)) == 1


async def test_a_game_that_ends_after_the_last_moment_is_left_out(referee, storage, clock):
    winter = await start(storage, weeks=1)
    clock.now += WEEK
    await win(referee, ALICE, BOB)
    clock.now += 1
    await win(referee, BOB, ALICE)  # Before the bot has got round to closing it.
    assert await news(storage) == [PostAwards()]
    assert await table(storage, winter) == [("alice", 1138, 1, 0, 0), ("bob", 927, 0, 1, 0)]
    assert (await season.require(storage, GUILD, 1)).ended_at == winter.started_at + WEEK
    assert await calendar.next_due(storage) is None


async def test_bulletins_cover_every_week_once_however_long_the_bot_was_down(storage, clock):
    began = (await start(storage, weeks=6, bulletin=True)).started_at

    def weeks(first, last):
        return PostBulletin(began + first * WEEK, began + last * WEEK, unless_empty=True)

    for week, expected in (
        (0.9, []),
        (1, [weeks(0, 1)]),
        (1, []),
        (4.5, [weeks(1, 4)]),
        (9, [weeks(4, 6), PostAwards()]),
        (20, []),
    ):
        clock.now = began + week * WEEK
        assert await news(storage) == expected


async def test_a_bulletin_switched_on_later_keeps_the_seasons_weekday(storage, clock):
    began = (await start(storage)).started_at
    assert await calendar.next_due(storage) is None
    clock.now += 2.5 * WEEK
    await calendar.set_bulletin(storage, GUILD, 1, True)
    assert await calendar.next_due(storage) == began + 3 * WEEK
    await calendar.set_bulletin(storage, GUILD, 1, False)
    assert await calendar.next_due(storage) is None


async def test_a_bad_name_or_one_season_too_many_is_refused(storage, monkeypatch):
    await start(storage, "Winter War")
    await calendar.end(storage, GUILD, 1)
    for name, cause in ((" winter  WAR", "already been a season"), ("\u200b ", "needs a name")):
        with pytest.raises(Refusal, match=cause):
            await start(storage, name)
    await start(storage, "Winter War", guild_id=GUILD + 1)
    monkeypatch.setattr(calendar, "MOST_SEASONS", 1)
    with pytest.raises(Refusal, match="the limit"):
        await start(storage, "Spring")
