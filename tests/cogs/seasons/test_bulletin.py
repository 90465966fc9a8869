from referee.seasons.calendar import WEEK
from tests.cogs.duelling import start_duel
from tests.cogs.outcomes import closed_channel, win, win_campaign
from tests.cogs.seasons.test_seasons import start
from tests.referee.outcomes import MORDANE, NINE


async def bulletin_now(olga, hall):
    await olga.press(await olga.slash("season bulletin"), "Post one now")
    await olga.server.wait(1)
    return olga.server.posts(hall)[-1]


async def test_each_week_gives_results_upsets_movers_and_stuck_games(
    server, olga, hall, alice, bob, carol
):
    await win(alice, bob)
    await start(olga, hall, bulletin=True)
    await win(bob, alice, NINE, MORDANE)
    await win(carol, None)
    stuck = await start_duel(server, pace="none")
    await server.restart(down_for=WEEK - 3600)
    await start_duel(server, pace="none")
    assert len(server.posts(hall)) == 1
    await server.wait(3600)

    _, bulletin = server.posts(hall)
    game = f"- **bob** ({NINE}) beat **alice** ({MORDANE})"
    assert f"### Results\n{game} · duel\n" in bulletin.text
    assert f"### Upsets\n{game}, though rated 211 lower" in bulletin.text
    assert "### Movers\n- **bob** +138 · Plasteel\n- **alice** −73 · Plasteel" in bulletin.text
    assert f"/{stuck.id}) alice v bob: waiting for " in bulletin.text
    assert (bulletin.text.count("waiting for"), "carol" in bulletin.text) == (1, False)

    await server.restart(down_for=WEEK)
    await server.wait(1)
    *_, second = server.posts(hall)
    assert (len(server.posts(hall)), "Results" in second.text) == (3, False)


async def test_it_is_optional_and_a_quiet_week_has_none(server, olga, hall, alice, bob):
    async def posts_after_a_week():
        await server.restart(down_for=WEEK)
        await server.wait(1)
        return len(server.posts(hall))

    await start(olga, hall)
    await win(alice, bob)
    assert await posts_after_a_week() == 1
    panel = await olga.slash("season bulletin")
    await olga.press(panel, "Post it weekly")
    assert await posts_after_a_week() == 1
    await win(alice, bob)
    assert await posts_after_a_week() == 2
    await olga.press(panel, "Stop posting it")
    await win(alice, bob)
    assert await posts_after_a_week() == 2


async def test_it_tells_nothing_of_a_closed_channel(server, olga, hall, alice, bob):
    await start(olga, hall)
    await win(alice, bob, channel=await closed_channel(server, "staff"))
    assert "No games between players" in (await bulletin_now(olga, hall)).text


async def test_a_busy_week_has_the_rest_behind_a_button(server, olga, hall, alice, bob, carol):
    await start(olga, hall)
    await win_campaign([alice, bob, carol], [alice, carol], teams=(0, 1, 0))
    for _ in range(7):
        await win(alice, bob)
    bulletin = await bulletin_now(olga, hall)
    assert (bulletin.text.count("· duel"), "And 2 more" in bulletin.text) == (6, True)
    whole = (await carol.press(bulletin, "The whole bulletin")).text
    assert whole.count("· duel") == 7
    assert "**alice** (Orks) and **carol** (Tau) beat **bob** (Tau) · campaign" in whole
