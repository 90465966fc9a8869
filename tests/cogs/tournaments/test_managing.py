"""/tournament manage."""

import pytest

from referee.timing import clocks
from referee.timing.clocks import DAY, HOUR
from tests.cogs.tournaments import events
from tests.cogs.tournaments.events import begin, current, games_start, live_games, manage, said


@pytest.fixture
async def card(server, olga, alice, bob):
    return await begin(olga, [alice, bob])


async def test_a_pause_stops_every_clock(server, olga, card):
    panel = await manage(olga, "Pause")
    await server.wait(2 * DAY)
    [game] = await live_games(server)
    assert (game.timing.paused_by, game.timing.misses) == ("moderator", {})
    assert "Paused" in card.text
    await olga.press(panel, "Resume")
    await games_start(server)
    [game] = await live_games(server)
    assert game.is_playable
    assert f"<@{olga.id}> has paused it" in said(server)
    assert f"<@{olga.id}> has resumed it" in said(server)


async def test_an_extension_moves_the_round_and_the_present_move(server, olga, card):
    async def deadlines():
        [game] = await live_games(server)
        return clocks.deadline(game), (await current(server)).progress.sittings[0].ends_at

    before = await deadlines()
    await manage(olga, ("Extend", "By 1 hour"))
    await games_start(server)
    assert await deadlines() == pytest.approx([each + HOUR for each in before], abs=0.01)
    assert "has added 1 hour" in said(server)


async def test_a_latecomer_takes_the_place_of_a_bye(server, olga, alice, bob, carol):
    await begin(olga, [alice, bob, carol])
    panel = await manage(olga, "Add a latecomer")
    assert "already in this tournament" in (await events.pick_member(olga, panel, bob)).text
    await events.pick_member(olga, panel, server.join("dan"))
    await games_start(server)
    assert len(await live_games(server)) == 2
    assert "has added dan, as a latecomer" in said(server)
    assert "none is left" in (await manage(olga, "Add a latecomer")).text


async def test_a_substitute_inherits_the_fighter_and_starts_afresh(server, olga, carol, card):
    [old] = await live_games(server)
    await events.pick_member(olga, await manage(olga, "Substitute", ("Entrant", "bob")), carol)
    await games_start(server)
    [new] = await live_games(server)
    assert {each.name for each in new.players} == {"alice", "carol"}
    assert new.duel.terms.fighters == old.duel.terms.fighters
    assert "Closed by its tournament" in events.card_of(server, old).text
    assert any("place to carol" in ping for ping in server.pings(server.bob))


async def test_dropping_someone_gives_a_walkover(server, olga, card):
    await manage(olga, "Drop", ("Entrant", "bob"), "Drop them")
    assert "has dropped bob. Final: **alice** has a walkover against bob." in said(server)
    assert "alice is the champion" in card.text


async def test_an_entrant_can_find_their_game_and_drop_out(server, bob, card):
    panel = await bob.press(card, "My game")
    assert "**Final:** against alice" in panel.text
    assert "Go to my game" in panel.buttons
    await bob.press(await bob.press(panel, "Drop out"), "Drop out")
    assert "bob has dropped out" in said(server)


async def test_a_game_is_awarded_once_however_often_it_is_pressed(server, olga, card):
    panel = await manage(olga, "Award a game", ("Game", ""))
    await olga.send_ids(panel, panel.buttons["bob wins"], panel.buttons["bob wins"])
    await games_start(server)
    assert said(server).count("has awarded a game. Final: **bob** beat alice") == 1
    assert await live_games(server) == []


async def test_an_organiser_who_is_playing_cannot_favour_themselves(server, olga, alice):
    await begin(olga, [olga, alice])
    for steps in (
        ("Award a game", ("Game", ""), "olga wins"),
        ("Drop", ("Entrant", "alice"), "Drop them"),
        ("Substitute", ("Entrant", "alice"), "The computer"),
        ("Substitute", ("Entrant", "olga"), "The computer"),
    ):
        assert "another organiser" in (await manage(olga, *steps)).text
    await manage(olga, "Award a game", ("Game", ""), "alice wins")
    refusal = await manage(olga, "Correct a result", ("Entrant", "olga"), ("Game", ""), "olga won")
    assert "another organiser" in refusal.text
    assert [each.name for each in (await current(server)).entrants if each.place == 1] == ["alice"]


async def test_a_correction_warns_of_what_it_undoes_and_pairs_again(server, olga, alice, bob):
    people = {each.id: each for each in (alice, bob, server.carol)}
    await begin(olga, people.values())
    [semi] = await live_games(server)
    loser = people[semi.players[0].user_id]
    await events.resign(loser, semi)
    await games_start(server)
    panel = await manage(olga, "Correct a result", ("Entrant", loser.name), ("Game", ""))
    assert "undoes 1 later game" in panel.text
    await olga.press(panel, f"{loser.name} won")
    await games_start(server)
    [final] = await live_games(server)
    assert final.seat_of(loser.id) is not None
    assert "has corrected a result" in said(server)


async def test_cancelling_closes_its_games_and_tells_everyone(server, olga, alice, card):
    await manage(olga, "Cancel the tournament", "Cancel it for good")
    await games_start(server)
    assert await live_games(server) == []
    assert "Cancelled" in card.text
    assert any("has cancelled it" in ping for ping in server.pings(alice))


async def test_an_organisers_controls_do_nothing_for_anyone_else(server, alice, card):
    before = await current(server)
    key, routes = before.key_of(0), ["pause", "cancel-sure", "move", "computer", "start"]
    ids = [f"tournament-{route}:{before.id}" for route in routes]
    ids += [f"tournament-{route}:{before.id}:0:{key}" for route in ("award", "correct")]
    ids += [f"tournament-drop:{before.id}:{key}", f"tournament-approve:{before.id}:{key}:1"]
    ids += [f"tournament-substitute:{before.id}:{key}:computer"]
    for custom_id in ids:
        assert "Manage Events" in (await alice.send_ids(card, custom_id))[0].text
    assert (await current(server)).progress == before.progress
