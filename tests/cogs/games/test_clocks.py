import pytest

from referee.timing.clocks import DAY, HOUR, MINUTE, deadline
from rules.rts.orders import EndTurn
from tests.cogs.campaigning import put, rig, start_campaign, world_of
from tests.cogs.duelling import on_turn, orders, play_once, start_duel, start_rated_duel


async def logged(server):
    return (await server.game()).log.length


async def test_the_player_on_turn_is_pinged_once_warned_once_and_then_played_for(server):
    card = await start_duel(server, mode="arena", pace="live")
    person, other = await on_turn(server)
    assert f"<t:{int(deadline(await server.game()))}:R>" in card.text
    await server.wait(5 * MINUTE - 1)
    call, warning = (text for text in server.pings(person) if "challenges" not in text)
    assert "your move" in call
    assert "third miss in a row, you forfeit" in warning
    assert not any("move" in text for text in server.pings(other))
    assert await logged(server) == 1
    await server.wait(2)
    assert await logged(server) == 2
    assert f"{person.name} has missed 1" in card.text


async def test_the_third_miss_in_a_row_forfeits_after_a_warning_that_says_so(server, alice, bob):
    card = await start_campaign(server, bob, pace="hours")
    for _ in range(3):
        assert "wins" not in card.text
        await alice.press(card, "End turn")
        await server.wait(12 * HOUR + 1)
    assert "This would be your third miss in a row: you forfeit" in server.pings(bob)[-2]
    assert "alice wins" in card.text
    assert "bob has missed three deadlines" in server.posts()[-1].text


async def test_playing_clears_the_misses(server, alice, bob):
    card = await start_campaign(server, bob, pace="live")
    for present in (False, False, True, False, False):
        await alice.press(card, "End turn")
        await (bob.press(card, "End turn") if present else server.wait(5 * MINUTE + 1))
    assert "bob has missed 2" in card.text


async def test_two_absent_duellists_leave_no_winner(server, monkeypatch):
    monkeypatch.setattr("rules.dice.HashDice.roll", lambda self, sides=6: 1)
    card = await start_duel(server, mode="honour", pace="live")
    await server.wait(16 * MINUTE)
    assert "nobody was playing" in card.text


async def test_time_during_which_the_bot_was_down_counts_against_nobody(server):
    await start_duel(server, mode="arena", pace="live")
    await server.wait(MINUTE)
    await server.restart(down_for=3 * HOUR)
    await server.wait(4 * MINUTE - 2)
    assert await logged(server) == 1
    await server.wait(4)
    assert await logged(server) == 2


async def test_nor_does_time_without_a_gateway(server):
    await start_duel(server, mode="arena", pace="live")
    for event, then in (("disconnect", HOUR), ("resumed", 5 * MINUTE - 2)):
        with server.env._bot_scope():
            server.env.bot.dispatch(event)
        await server.wait(then)
    assert await logged(server) == 1


async def test_clocks_wait_for_the_last_shard_to_return(server):
    await start_duel(server, mode="arena", pace="live")
    with server.env._bot_scope():
        for shard in (0, 1):
            server.env.bot.dispatch("shard_disconnect", shard)
        server.env.bot.dispatch("resumed")
        server.env.bot.dispatch("shard_resumed", 0)
    await server.wait(HOUR)
    assert await logged(server) == 1
    with server.env._bot_scope():
        server.env.bot.dispatch("shard_resumed", 1)
    await server.wait(1)
    await server.wait(5 * MINUTE + 2)
    assert await logged(server) == 2


async def test_each_player_chooses_channel_dm_or_silence(server, alice, bob):
    await alice.pick(await alice.slash("games"), "When it is", "Ping me by direct")
    await bob.pick(await bob.slash("games"), "When it is", "Never")
    await start_duel(server, mode="honour", pace="hours")
    await server.wait(3 * MINUTE)
    assert server.pings(alice) == server.pings(bob) == []
    assert "your move" in server.posts(alice.actor.user.dm_channel)[0].text
    dm = f"/channels/{alice.actor.user.dm_channel.id}/messages"
    server.env.inject_error("POST", dm, status=403, code=50007, times=None)
    await server.wait(11 * HOUR)
    assert "runs out" in server.pings(alice)[0]


async def test_players_can_agree_to_pause_and_either_resumes(server, alice, bob):
    card = await start_duel(server, mode="arena", pace="live")
    person, _ = await on_turn(server)
    move = card.buttons[orders(card)[0]]
    await alice.press(await alice.press(card, "More"), "Offer a pause")
    await alice.press(card, "Agree to the pause")
    assert "Paused" not in card.text
    await bob.press(card, "Agree to the pause")
    await server.wait(DAY)
    assert "paused" in (await person.send_ids(card, move))[0].text
    assert await logged(server) == 1
    await bob.press(await bob.press(card, "More"), "Resume")
    await play_once(server, card)


async def test_players_can_agree_to_a_draw_or_refuse_one(server, alice, bob, carol):
    card = await start_rated_duel(server)
    menu = await alice.press(card, "More")
    offer = menu.buttons["Offer a draw"]
    await alice.press(menu, "Offer a draw")
    assert "watching" in (await carol.press(card, "Agree to the draw")).text
    await bob.press(card, "No draw")
    await alice.send_ids(menu, offer)
    await bob.press(card, "Agree to the draw")
    assert "A draw, by agreement" in card.text
    assert "1 drawn" in (await alice.slash("ladder")).text


async def test_a_game_with_no_clock_is_closed_after_30_days_with_notice(server, alice, bob):
    card = await start_duel(server, mode="arena", pace="none")
    await server.wait(29 * DAY)
    assert "It closes" in server.pings(alice)[-1]
    assert "It closes" in server.pings(bob)[-1]
    assert (await server.game()).status == "active"
    await server.wait(DAY + 1)
    assert "Closed" in card.text


async def test_a_moderator_pauses_reseats_and_ends_in_public(server, alice, bob, carol):
    moderator = server.join("mod", manage_messages=True)
    card = await start_duel(server, mode="arena")
    game = (await server.game()).id
    await moderator.slash("moderate pause", game=game)
    assert "only a moderator" in (await bob.press(await bob.press(card, "More"), "Resume")).text
    await moderator.slash("moderate resume", game=game)
    await moderator.slash("moderate reseat", game=game, leaver=bob, replacement=carol)
    assert "(carol)" in card.text
    await play_once(server, card, people=(alice, carol))
    await moderator.slash("moderate end", game=game)
    assert len(server.pings(moderator)) == 4
    assert "Ended by a moderator" in card.text
    assert "No rated games" in (await alice.slash("ladder")).text


async def test_two_autopilots_reach_elites_in_two_sittings_each_with_one_digest(server, alice, bob):
    card = await start_campaign(server, bob, start="classic")
    await alice.slash("rts autopilot", buy="miners, then age 2, then elites", turns=30)
    await server.wait(HOUR)
    pings = len(server.pings(alice))
    page = await bob.slash("rts autopilot")
    await bob.pick(page, "Add to the list", "Miners")
    await bob.pick(page, "Add to the list", "Elites building")
    assert "2. Age 2\n3. Elites building" in page.text
    await bob.press(page, "Play 20 turns")
    assert (await world_of(server)).turn >= 12
    assert "Turns " in card.text

    sittings = [1, 1]
    while len({b.seat for b in (await world_of(server)).buildings if b.kind == "elites"}) < 2:
        seat = (await world_of(server)).seat
        sittings[seat] += 1
        assert "Everything on the list" in (await (alice, bob)[seat].slash("rts status")).text
        await (alice, bob)[seat].slash("rts autopilot", turns=5)
    assert max(sittings) <= 2
    assert len(server.pings(alice)) <= pings + 1


@pytest.mark.parametrize("reason", ["An enemy has come near", "You have taken a loss"])
async def test_the_autopilot_stops_when_something_needs_a_decision(server, alice, bob, reason):
    card = await start_campaign(server, bob)
    await alice.slash("rts autopilot", turns=10)

    def approach(field):
        unit = next(u for u in field.codex.units_of(field.faction(1).name) if u.can_mine)
        field.mark(put(field, 1, unit.name, (1, 24)), "fresh")
        field.world.players[0].losses += "loss" in reason

    await rig(server, approach)
    await bob.press(card, "End turn")
    assert (await world_of(server)).seat == 0
    assert reason in (await alice.slash("rts status")).text


async def test_a_30_day_campaign_with_restarts_an_outage_and_an_absent_player(
    server, alice, bob, carol
):
    await start_campaign(server, bob, carol, start="classic", if_absent="computer", turn_limit=500)
    people = alice, bob, carol
    for day in range(1, 31):
        if day % 7 == 0:
            await server.restart(down_for=5 * DAY if day == 14 else MINUTE)
        if day == 4:
            server.guild.remove_member(carol.actor)
        for person in people[: 3 if day < 4 else 2]:
            game = await server.game()
            if game.seat_of(person.id) in game.waiting:
                await person.slash("rts end")
        await server.wait(DAY + 1)
    game = await server.game()
    assert game.computers == {2: "easy"}
    assert game.status == "active"
    assert game.campaign.world.turn >= 15
    assert not game.timing.misses.keys() & {0, 1}
    assert "the computer takes your seat" in server.pings(carol)[-2]
    assert "the computer plays on" in server.pings(carol)[-1]
    ended = [e.seat for e in await server.app.storage.entries(game) if isinstance(e.order, EndTurn)]
    assert max(map(ended.count, range(3))) - min(map(ended.count, range(3))) <= 1


async def test_playing_on_declines_a_draw(server, alice, bob):
    card = await start_campaign(server, bob)
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    await alice.press(card, "End turn")
    assert "Agree to the draw" in card.buttons
    await bob.press(card, "End turn")
    assert "Agree to the draw" not in card.buttons


async def test_an_offer_takes_effect_when_the_last_holdout_leaves(server, alice, bob, carol):
    card = await start_campaign(server, bob, carol)
    await alice.press(await alice.press(card, "More"), "Offer a pause")
    await bob.press(card, "Agree to the pause")
    await carol.press(await carol.slash("rts resign"), "Resign")
    assert "Paused by the players" in card.text
    assert "Paused by the players" in (await alice.slash("rts status")).text
