"""Turns together and planning ahead, through the bot."""

import io

from PIL import Image

from cogs.rts.history import watching
from referee import records
from referee.timing.clocks import HOUR, MINUTE
from tests.cogs.campaigning import end_turn, put, rig, start_campaign, world_of
from tests.cogs.rts.test_history import drawn


def calls(server, words="It is your move"):
    return [post.stored.content for post in server.posts() if words in post.text]


async def test_the_card_says_who_is_ready_and_a_round_can_be_reopened(server, alice, bob):
    card = await start_campaign(server, bob, turns="together")
    assert "Round 1 of 100: everyone plans" in card.text
    assert not {"Reopen", "Watch the turn"} & set(card.buttons)
    await alice.slash("rts research", age="2")
    panel = await end_turn(alice)
    assert "Ready: **alice**\n⏳ Planning: **bob**" in card.text
    assert "Round 1: you are ready" in panel.text
    assert "Waiting for **bob**" in panel.text
    assert "✓ Research age 2" in panel.text
    assert "press Reopen" in (await alice.slash("rts research", age="3")).text
    assert "none to reopen" in (await bob.press(card, "Reopen")).text
    await alice.press(panel, "Reopen")
    assert "Planning: **alice and bob**" in card.text
    await alice.press(panel, "Undo")
    await alice.pick(panel, "Build or research", "Age 3")
    await end_turn(bob, card)
    await alice.press(panel, "End turn")
    assert "Round 2 of 100" in card.text
    assert "went first, then" in card.text
    assert "plans at once" in card.text
    assert "**Reopen** lets you" in card.text
    assert "**alice** bought age 3" in card.text


async def test_a_lost_site_is_reported_with_its_refund(server, alice, bob, carol):
    card = await start_campaign(server, bob, turns="together")

    def meet(field):
        field.world.terrain.clear()
        field.world.mines[4:] = []
        for seat, column in ((0, 28), (1, 37)):
            unit = field.squads(seat)[0].models[0].unit
            put(field, seat, unit, (column, 21)).models[0].mining = True

    await rig(server, meet)
    for person in (alice, bob):
        await person.slash("rts build resource-dump", at="F4")
        await end_turn(person)
    lost = "order to build a Resource dump was dropped: the ground was taken"
    assert lost in card.text
    assert "Refunded: 50 points" in card.text
    assert "moves, shoots and fights" in (await carol.press(card, "Every roll")).text


async def test_each_turn_of_a_round_is_animated_and_a_replay_has_a_step_a_round(
    server, alice, carol, monkeypatch
):
    card = await start_campaign(server, turns="together", turn_limit=2)
    await end_turn(alice, card)
    film = await drawn(server, carol, card, "Watch the turn")
    assert Image.open(io.BytesIO(film.file())).n_frames >= 5
    await end_turn(alice, card)
    game = await server.game()
    entries = await server.app.storage.entries(game)
    assert await watching._spans(server.app, game, 0) == [(1, len(entries))]
    monkeypatch.setattr(watching, "MOST_TURNS", 5)
    assert await watching._spans(server.app, game, 0) == [(3, 5), (1, 3)]
    [step] = await carol.send_ids(card, f"replay:{game.id}:2")
    await server.odds_arrive()
    assert "Round 2: " in step.text


async def test_a_round_has_one_call_and_each_direct_message_is_its_own(server, alice, bob, carol):
    await carol.pick(await carol.slash("games"), "When it is", "Ping me by direct")
    await start_campaign(server, bob, carol, turns="together", pace="hours")
    await server.wait(3 * MINUTE)
    [call] = calls(server)
    assert call.startswith(f"<@{alice.id}> <@{bob.id}> · ")
    assert "Give your orders for round 1" in call
    assert len(server.posts(carol.actor.user.dm_channel)) == 1
    await end_turn(alice)
    await server.wait(10 * HOUR)
    [warning] = calls(server, "nearly up")
    assert warning.startswith(f"<@{bob.id}> · ")


async def test_whoever_ended_first_is_called_at_once_and_every_old_button_leads_on(
    server, alice, bob
):
    card = await start_campaign(server, bob, turns="together")
    planning = await alice.press(card, "Give orders")
    waiting = await end_turn(alice)
    await end_turn(bob)
    await server.wait(1)
    [call] = calls(server)
    assert f"<@{alice.id}>" in call
    assert "round 2" in call
    stale = [
        await alice.press(waiting, "Reopen"),
        await alice.press(planning, "End turn"),
        await alice.pick(planning, "Build or research", "Age 2"),
    ]
    for refusal in stale:
        assert "nothing was done" in refusal.text
        assert "Round 2: your orders" in (await alice.press(refusal, "Go to my orders")).text
    assert "Round 2: your orders" in (await alice.press(waiting, "Go to the latest round")).text
    await server.wait(3 * MINUTE)
    assert len(calls(server)) == 1


async def test_a_player_who_resolves_each_round_alone_is_not_called(server, alice):
    await start_campaign(server, turns="together")
    await end_turn(alice)
    await server.wait(MINUTE)
    assert not calls(server)


async def test_a_challenge_stops_a_round_until_it_is_settled(server, alice, bob):
    card = await start_campaign(server, bob, turns="together")

    def champions(field):
        field.world.terrain.clear()
        hero = next(u for u in field.codex.units_of(field.faction(1).name) if u.role == "HQ")
        pair = put(field, 0, "Captain", (35, 1)), put(field, 1, hero.name, (36, 1))
        for squad, foe in (pair, pair[::-1]):
            squad.foes, squad.models[0].wounds = [foe.id], 30
        return [squad.label for squad in pair]

    ours, theirs = await rig(server, champions)
    await alice.slash("rts order challenge", squad=ours, target=theirs)
    await end_turn(alice)
    await end_turn(bob)
    assert "Round 1 of 100: alice" in card.text
    assert "End turn" not in card.buttons
    while (await world_of(server)).stage == "duel":
        for person in (alice, bob):
            await person.press(card, "Plain attack")
    assert "Round 2 of 100: everyone plans" in card.text
    assert "accepted the challenge" in card.text


async def test_a_waiting_player_plans_and_ends_their_next_turn_unseen(server, alice, bob):
    card = await start_campaign(server, bob)
    await end_turn(alice)
    await end_turn(bob)
    panel = await end_turn(alice)
    assert "bob's orders" in panel.text
    public = card.text, card.buttons
    await alice.press(panel, "Plan next turn")
    assert "Turn 3: your orders, ahead" in panel.text
    assert "that you have yet to mine" in panel.text
    await alice.pick(panel, "Build or research", "Age 2")
    await alice.press(panel, "End turn")
    assert "played as soon as it comes" in panel.text
    assert "✓ Research age 2" in (await alice.slash("rts undo")).text
    await end_turn(alice)
    assert (card.text, card.buttons) == public
    turn = (await world_of(server)).turn
    await end_turn(bob)
    assert f"Turn {turn + 1} of 100: bob" in card.text
    assert "**alice** bought age 2" in card.text
    assert "already over" in (await alice.press(panel, "Reopen")).text


async def test_a_waiting_player_is_asked_before_ending_a_turn_with_no_orders(server, bob):
    card = await start_campaign(server, bob)
    question = await bob.press(card, "End turn")
    assert "It is alice's turn" in question.text
    assert not (await world_of(server)).players[1].ready
    await bob.press(question, "End anyway")
    assert "Reopen" in question.buttons


async def test_a_plan_that_has_lost_an_order_says_so_on_the_panel(server, alice, bob, carol):
    await start_campaign(server, bob, carol)
    await bob.slash("rts order attack", squad="S2", target="HQ3")
    await carol.press(await carol.slash("rts resign"), "Resign")
    assert "(S2) was dropped: its target is gone" in (await bob.slash("rts status")).text
    assert "dropped" not in (await alice.slash("rts status")).text


async def test_two_against_two_play_a_skirmish_through_a_restart_and_an_absence(
    server, alice, bob, carol
):
    dave = server.join("dave")
    options = {"start": "skirmish", "turns": "together", "teams": "1,2,1,2", "turn_limit": 4}
    card = await start_campaign(server, bob, carol, dave, pace="hours", **options)
    mine = next(each.label for each in (await world_of(server)).mines if each.contested)
    await alice.slash("rts order move", squad="all", to=mine)
    assert "**alice** is planning: " in (await carol.slash("rts status")).text
    assert "planning: " not in (await bob.slash("rts status")).text
    for number in (1, 2, 3):
        await server.wait(3 * MINUTE)
        assert len(calls(server)) == number
        for person in (alice, bob, carol):
            await end_turn(person)
        if number == 1:
            await server.restart()
        assert "Planning: **dave**" in card.text
        await server.wait(12 * HOUR)
        assert f"Round {number + 1} of 4" in card.text
    assert "forfeits" in server.pings(dave)[-1]
    for person in (alice, bob, carol):
        await end_turn(person)
    game = await server.game()
    assert game.winners == (0, 2)
    assert "alice and carol win" in card.text
    record = records.write(game, await server.app.storage.entries(game))
    assert records.verify(records.read(record)) > 0


async def test_the_full_report_and_the_rolls_lead_a_player_back_to_their_orders(
    server, alice, carol
):
    card = await start_campaign(server, turns="together")
    panel = await end_turn(alice)
    for route in ("rts-report", "rts-rolls"):
        control = f"{route}:{(await server.game()).id}:0"
        await alice.send_ids(panel, control)
        assert "your orders" not in panel.text
        assert "Round 2: your orders" in (await alice.press(panel, "Back to my orders")).text
        [watched] = await carol.send_ids(card, control)
        assert not watched.buttons
