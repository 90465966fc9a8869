import io
import json

from PIL import Image

from referee.guild.ladder import LADDERS
from referee.seasons.calendar import WEEK
from store import seasons
from tests.cogs.duelling import start_rated_duel
from tests.cogs.outcomes import win
from tests.cogs.server.test_privacy import dump
from tests.cogs.tournaments import events


async def start(olga, hall, name="Winter War", **options):
    """Returns its public table."""
    await olga.slash("season start", hall, name=name, **options)
    await olga.server.wait(1)
    return olga.server.posts(hall)[-1]


async def end(olga):
    await olga.press(await olga.slash("season end"), "End the season")
    await olga.server.wait(1)


async def test_a_season_runs_itself_from_one_command_to_its_awards(server, olga, hall, alice, bob):
    await win(bob, alice)
    table = await start(olga, hall, weeks=1)
    assert "Everyone starts level" in table.text
    await start_rated_duel(server)
    await bob.slash("duel resign")
    await server.wait(1)
    assert "1. **alice** 1138 · 1 won, 0 lost\n2. **bob** 927 · 0 won, 1 lost" in table.text
    await server.restart()
    await win(alice, server.carol, slay=True)
    assert "2 won, 0 lost" in table.text
    await server.restart(down_for=WEEK)
    await server.wait(1)
    await server.restart()
    await server.wait(60)

    _, awards = server.posts(hall)
    assert "The final table" in table.text
    assert "🏆 Plasteel champion: **alice** with Karguul the Red" in awards.text
    assert "🔥 Longest streak: **alice** · 2 wins in a row" in awards.text
    assert Image.open(io.BytesIO(awards.file())).width == 600
    assert "Plasteel champion: alice" in awards.alt_text[0]
    assert (await bob.press(table, "Awards")).text == awards.text
    assert "🏆 Plasteel champion, Winter War" in (await alice.press(awards, "My profile")).text
    assert "2 won, 1 lost" in (await bob.slash("ladder")).text


async def test_past_seasons_stay_readable(server, olga, hall, alice, bob):
    assert "no season yet" in (await bob.slash("season show")).text
    first = await start(olga, hall)
    await win(alice, bob)
    await end(olga)
    await start(olga, hall, "Spring")
    await win(bob, alice)
    assert "1. **alice**" in first.text
    panel = await bob.press(await bob.slash("ladder"), "This season: Spring")
    assert "1. **bob** 1138" in panel.text
    await bob.pick(panel, "Other seasons", "Winter War")
    assert "1. **alice** 1138" in panel.text
    assert (await bob.slash("season show", name="winter war")).text == panel.text
    assert 'Did you mean "Spring"' in (await bob.slash("season show", name="Sprong")).text
    assert list(await bob.suggestions("season show", "name", "win")) == ["Winter War"]
    assert "All-time ladder" in (await bob.press(panel, "All-time")).text


async def test_only_an_organiser_changes_a_season(server, olga, hall, bob):
    assert "Manage Events" in (await bob.slash("season start", name="Mine")).text
    assert "No season is running" in (await olga.slash("season end")).text
    table = await start(olga, hall)
    assert "still running" in (await olga.slash("season start", name="Another")).text
    refusals = [await bob.slash(f"season {each}") for each in ("end", "table", "bulletin")]
    refusals += await bob.send_ids(
        table, "season-end:1", "season-weekly:1:1", "season-bulletin-now:1"
    )
    assert all("Manage Events" in refusal.text for refusal in refusals)
    await server.wait(1)
    assert len(server.posts(hall)) == 1


async def test_a_double_press_ends_one_season_once(server, olga, hall):
    await start(olga, hall)
    question = await olga.slash("season end")
    await olga.send_ids(question, "season-end:1", "season-end:1")
    await server.wait(1)
    spring = await start(olga, hall, "Spring")
    assert "already ended" in (await olga.send_ids(question, "season-end:1"))[0].text
    assert ["no awards" in post.text for post in server.posts(hall)] == [False, True, False]
    assert "Everyone starts level" in spring.text


async def test_a_table_that_is_deleted_or_moved_goes_on(server, olga, hall, alice, bob):
    table = await start(olga, hall)
    server.env.backend.delete_message(hall.id, table.id)
    await win(alice, bob)
    [table] = server.posts(hall)
    assert "**alice** 1138" in table.text
    lounge = server.new_channel("lounge")
    await server.env.settle()
    await olga.slash("season table", lounge)
    await win(alice, server.carol)
    assert f"table is in <#{lounge.id}>" in table.text
    assert ["**carol**" in post.text for post in server.posts(lounge)] == [True]


async def test_a_table_with_nowhere_to_be_says_so_and_the_season_goes_on(server, olga, hall, bob):
    muted = server.new_channel("muted")
    server.mute_bot(muted)
    await server.env.settle()
    assert "Send Messages" in (await olga.slash("season start", muted, name="Winter")).text
    await start(olga, hall)
    server.env.backend.delete_channel(hall.id)
    await win(server.alice, bob)
    panel = await bob.slash("season show")
    assert "**alice** 1138" in panel.text
    assert "`/season table` posts it" in panel.text


async def test_a_table_that_discord_fails_to_edit_catches_up(server, olga, hall, alice, bob):
    table = await start(olga, hall)
    path = f"/channels/{hall.id}/messages/{table.id}"
    server.env.inject_error("PATCH", path, status=400, code=30046)
    await win(alice, bob)
    assert "alice" not in table.text
    await server.restart()
    await server.wait(120)
    assert ["**alice** 1138" in post.text for post in server.posts(hall)] == [True]


async def test_a_crowded_table_fits_and_leaves_nobody_out(server, olga, hall, bob):
    table = await start(olga, hall, "*" * 23 + "@everyone")

    def crowd(connection):
        for ladder in LADDERS:
            for number in range(45):
                key = {"guild_id": server.guild.id, "season": 1, "ladder": ladder}
                who = {"user_id": number + 1, "name": f"{'_' * 30}{number:02}"}
                record = {"mu": 30.0, "sigma": 5.0, "wins": 100, "losses": 100, "draws": 100}
                seasons.put_rating(connection, **key, **who, **record)

    await server.app.storage.database.write(crowd)
    await end(olga)
    awards = server.posts(hall)[-1]
    for post in (table, awards):
        post.check_limits()
        assert "@everyone" not in post.text
    assert "The final table" in table.text
    assert sum(label.startswith("All 45") for label in table.buttons) == len(LADDERS)
    page = await bob.press(table, "All 45: Balanced Campaign")
    assert "45. **" in (await bob.press(page, "Last")).text
    winners = await bob.press(awards, "All the winners")
    assert "\\_44**" in (await bob.press(winners, "Last")).text


async def test_seasons_are_exported_and_erased(server, olga, hall, alice, bob):
    await start(olga, hall)
    await win(alice, bob)
    await end(olga)
    table = await start(olga, hall, "Spring")
    await win(alice, bob)
    panel = await alice.slash("privacy")
    own = json.loads((await alice.press(panel, "Export my")).file())
    assert [len(own[name]) for name in ("season_ratings", "awards", "performances")] == [2, 1, 2]

    await alice.send_ids(panel, "privacy-erase:me")
    await server.wait(1)
    assert "alice" not in table.text + str(await dump(server))
    assert "**bob** 927" in (await bob.slash("season show", name="Winter War")).text
    assert "**Duels**: 0 won, 2 lost" in (await bob.slash("profile")).text

    manager = server.join("manager", manage_guild=True)
    panel = await manager.slash("privacy")
    whole = json.loads((await manager.press(panel, "Export this")).file())
    assert sorted(each["name"] for each in whole["seasons"]) == ["Spring", "Winter War"]
    await manager.send_ids(panel, "privacy-erase:server")
    assert "was erased" in table.text
    assert not any((await dump(server)).values())


async def test_a_cup_won_against_computers_is_on_the_table_and_among_the_awards(
    server, olga, hall, alice
):
    async def win_cup(name):
        await events.begin(olga, [alice], name=name, computers=1)
        await events.manage(olga, "Award a game", ("", ""), "alice wins")
        await events.games_start(server)

    await win_cup("Earlier Cup")
    table = await start(olga, hall)
    assert "Games against a computer do not move it" in table.text
    assert "There will be no awards" in (await olga.slash("season end")).text
    await win_cup("*Iron* Cup")
    line = "\\*Iron\\* Cup champion: **alice** with "
    assert line in table.text
    assert line in (await olga.slash("season end")).text
    await end(olga)
    await win_cup("Later Cup")
    posted = server.posts(hall)[-1]
    assert (line in posted.text, "Cup champion: alice" in posted.alt_text[0]) == (True, True)
    again = await alice.press(table, "Awards")
    assert again.text.count("Cup champion") == 1
    assert (await alice.slash("profile")).text.count("Iron") == 1


async def test_help_leads_to_seasons(alice):
    front = await alice.slash("help")
    assert "/season start" in front.text
    assert "/season show" in (await alice.press(front, "Tournaments")).text
