from rules.ruleset import standard
from tests.cogs.duelling import start_duel
from tests.cogs.fighters.test_fighters import bring
from tests.cogs.outcomes import win, win_campaign
from tests.cogs.seasons.test_seasons import end, start
from tests.cogs.tournaments import events
from tests.referee.outcomes import KARGUUL, MORDANE, NINE


async def test_a_profile_has_the_record_rivals_fighters_and_ratings(
    server, olga, alice, bob, carol
):
    assert (
        "No finished games yet" in (await alice.press(await alice.slash("play"), "My profile")).text
    )
    await win(bob, alice, NINE, MORDANE)
    await start(olga, server.channel)
    await win(alice, bob, slay=True)
    await win(alice, None)
    await win_campaign([alice, carol], [alice])
    await server.restart()
    profile = await carol.slash("profile", player=alice)
    assert profile.private
    for expected in (
        "**Duels**: 1 won, 1 lost\n**Campaigns**: 1 won, 0 lost",
        "**Against the computer**: 1 won, 0 lost",
        "newest first: won, won, lost · 🔥 2 wins in a row",
        "Against bob: 1 won, 1 lost\nAgainst carol: 1 won, 0 lost",
        f"**{KARGUUL}** (ready-made): 2 won, 0 lost · 1 kill",
        "### This season: Winter War\n**Plasteel**: 1138, place 1 · 1 won, 0 lost",
    ):
        assert expected in profile.text
    assert "1 won, 1 lost" in profile.text.partition("### All-time")[2]

    posted = await alice.slash("profile", post=True)
    assert (posted.private, posted.text) == (False, profile.text)
    fighters = await bob.press(posted, "Fighters' careers")
    assert (fighters.private, posted.text) == (True, profile.text)
    assert f"Notable kills: bob's {MORDANE} (111 points)" in fighters.text
    assert (await bob.press(fighters, "Profile")).text == profile.text


async def test_long_lists_have_a_way_to_the_rest(server, olga, alice):
    await start(olga, server.channel)
    foes = [server.join(f"*foe{number}*") for number in range(4)]
    for foe, name in zip(foes, (KARGUUL, MORDANE, NINE, "Seer Ilythien"), strict=True):
        await win(alice, foe, name, name, slay=name == NINE)
    await end(olga)
    panel = await alice.slash("profile")
    assert "Against \\*foe3\\*" in (await alice.press(panel, "All 4 rivals")).text
    await alice.press(panel, "Profile")
    assert "Most games, Winter War" in (await alice.press(panel, "All 4 trophies")).text
    await alice.press(panel, "Profile")
    assert "Seer Ilythien" not in (await alice.press(panel, "Fighters' careers")).text
    assert "Seer Ilythien" in (await alice.press(panel, "Later")).text


async def test_a_tournament_counts_in_the_season_and_gives_a_title(server, olga, alice, bob):
    table = await start(olga, server.channel)
    await events.begin(olga, [alice, bob])
    while (game := await server.game()).unmoved:
        await events.move(alice if game.waiting[0] == game.seat_of(alice.id) else bob, game)
    await events.resign(bob, game)
    await events.games_start(server)
    assert "1. **alice** 1138" in table.text
    await end(olga)
    trophies = (await alice.slash("profile")).text.partition("### Trophies")[2]
    assert trophies.index("champion, Winter War") < trophies.index("Champion of Cup")
    fighter = game.duel.terms.fighters[game.seat_of(alice.id)].name
    assert "Champion of Cup" in (await alice.slash("fighter show", name=fighter)).text
    assert "Cup" not in (await bob.slash("fighter show", name=fighter)).text


async def test_a_fighters_card_has_its_career_which_changes_no_dice(server, olga, alice, bob):
    async def fielded():
        await start_duel(server, fighter="Aldric")
        fighter = (await server.game()).duel.terms.fighters[0]
        await bob.slash("duel resign")
        return fighter

    assert "Career" not in (await bring(alice)).text
    untried = await fielded()
    await start(olga, server.channel)
    peer = next(each.name for each in standard().ready_made if each.weight == untried.weight)
    await win(alice, bob, untried, peer, slay=True)
    await end(olga)
    card = await alice.slash("fighter show", name="Aldric")
    assert "**Career**: 2 won, 0 lost · 1 kill · 🔥 2 wins in a row" in card.text
    assert "champion, Winter War" in card.text
    assert f"Notable kills: bob's {peer}" in card.text
    assert await fielded() == untried

    question = await alice.slash("fighter delete", name="Aldric")
    await alice.press(question, "Delete")
    assert "**Aldric** (retired): 3 won" in (await alice.slash("profile")).text
    assert "Career" not in (await bring(alice)).text
