import pytest

from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import start_duel
from tests.cogs.outcomes import win, win_campaign
from tests.cogs.seasons.test_seasons import start
from tests.cogs.tournaments import events
from tests.referee.outcomes import KARGUUL, MORDANE


@pytest.fixture
async def results(server):
    manager, channel = server.join("manager", manage_guild=True), server.new_channel("results")
    await server.env.settle()
    panel = await manager.slash("settings")
    await manager.send_ids(panel, "setting:results", values=[str(channel.id)])
    return channel


async def test_a_duels_result_has_fighters_score_and_ratings(server, results, olga, alice, bob):
    game = await win(alice, bob, slay=True)
    left = f"{game.duel.position.sides[0].wounds} wound"
    [post] = server.posts(results)
    title, winner, gain, loser, loss, about = post.text.split("\n")
    assert title == "**🏆 alice wins**"
    assert winner.startswith(f"**alice** · {KARGUUL} · {left}")
    assert loser == f"**bob** · {MORDANE} · slain"
    assert (gain, loss) == ("-# Rating 1138 (+138)", "-# Rating 927 (−73)")
    assert about.endswith("Original rules · Plasteel ladder")
    assert f"\n-# bob: {MORDANE} · slain · rating 927 (−73)" in server.pings(bob)[-1]
    assert "Rating: alice 1138 (+138) · bob 927 (−73)" in (await server.card()).text

    await start(olga, server.channel)
    await win(bob, alice)
    assert f"**alice** · {MORDANE} · resigned" in server.posts(results)[-1].text
    assert "· this season 1138 (+138)" in server.posts(results)[-1].text
    await win(alice, None)
    unrated = server.posts(results)[-1].text
    assert (unrated.endswith("unrated"), "Rating" in unrated) == (True, False)


async def test_a_campaigns_result_has_the_winning_team_first(server, results, alice, bob, carol):
    await win_campaign([alice, bob, carol], [bob, carol], teams=(0, 1, 1))
    [post] = server.posts(results)
    rows = [line.split(" · ") for line in post.text.split("\n")[1:-1:2]]
    assert [row[:2] for row in rows] == [
        ["**bob**", "Tau"],
        ["**carol**", "Tau"],
        ["**alice**", "Orks"],
    ]
    assert [row[2].split()[0] for row in rows] == ["score", "score", "out"]
    assert post.text.count("Rating") == 3


async def test_a_skirmish_gives_its_score_and_a_match_its_tally(server, results, alice, bob):
    await start_campaign(server, bob, start="skirmish")
    await bob.press(await bob.slash("rts resign"), "Resign")
    await start_duel(server, best_of=3)
    await bob.slash("duel resign")
    skirmish, match = (post.text for post in server.posts(results))
    assert "**alice** · Space Marines · scored 0\n" in skirmish
    assert "· scored 0, then out" in skirmish
    assert "**alice wins the match.** alice 1–0 bob" in match


async def test_a_tournaments_result_names_it_and_computers_games_are_left_out(
    server, results, olga
):
    await events.begin(olga, [olga], computers=3)
    [game] = await events.live_games(server)
    await events.resign(olga, game)
    await events.games_start(server)
    [post] = server.posts(results)
    assert f"-# Cup, {game.fixture.round} · Duel" in post.text


async def test_the_ladder_can_be_posted_and_stays_as_it_is_when_pressed(server, alice, bob):
    await win(alice, bob)
    assert (await bob.slash("ladder")).private
    for options in ({}, {"board": "plasteel"}, {"player": alice}):
        posted = await bob.slash("ladder", post=True, **options)
        before = posted.text
        assert (posted.private, "1138" in before) == (False, True)
        answer = await bob.press(posted, list(posted.buttons)[-1])
        assert (answer.private, posted.text) == (True, before)
    server.mute_bot(server.channel)
    await server.env.settle()
    assert "Send Messages" in (await bob.slash("ladder", post=True)).text
