from simcord import UserHandle

from referee.timing.clocks import HOUR, MINUTE
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import against_the_computer, start_duel


async def ladder(person):
    return (await person.slash("ladder")).text


async def end_turn(server, card):
    game, people = await server.game(), (server.alice, server.bob, server.carol)
    await people[game.waiting[0]].send_ids(card, f"rts-end:{game.id}:{game.state.decision}")


async def all_move(server, card):
    while (await server.game()).unmoved:
        await end_turn(server, card)


async def test_a_secret_pick_declines_a_draw(server, alice, bob):
    card = await start_duel(server, mode="honour")
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    agree = card.buttons["Agree to the draw"]
    await bob.pick(card, "bob", "Parry")
    assert "Agree to the draw" not in card.buttons
    assert "no longer open" in (await bob.send_ids(card, agree))[0].text


async def test_a_draw_offer_does_not_outlive_a_round_picked_for_earlier(server, alice, bob):
    card = await start_duel(server, mode="honour")
    await bob.pick(card, "bob", "Parry")
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    await alice.pick(card, "alice", "Parry")
    assert "Agree to the draw" not in card.buttons


async def test_someone_who_resigned_before_the_others_drew_has_lost(server, alice, bob, carol):
    card = await start_campaign(server, bob, carol)
    await all_move(server, card)
    await carol.press(await carol.slash("rts resign"), "Resign")
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    await bob.press(card, "Agree to the draw")
    assert "A draw between alice and bob" in card.text
    record = (await alice.slash("ladder", player=alice)).text
    assert "Against carol: 1 won, 0 lost\n" in record + "\n"
    assert "Against bob: 0 won, 0 lost, 1 drawn" in record


async def test_one_players_erasure_leaves_the_game_rated_for_the_rest(server, alice, bob, carol):
    card = await start_campaign(server, bob, carol)
    await all_move(server, card)
    await carol.send_ids(await carol.slash("privacy"), "privacy-erase:me")
    assert "carol" not in card.text
    await bob.press(await bob.slash("rts resign"), "Resign")
    board = await ladder(alice)
    assert ("1. **alice**" in board, "2. **bob**" in board, "3." in board) == (True, True, False)


async def test_a_live_challenge_accepted_late_waits_for_its_sender(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, pace="live")
    await server.wait(20 * HOUR)
    await bob.press(card, "Accept")
    assert "Confirm on its card that you are here" in server.pings(alice)[-1]
    await server.wait(HOUR)
    await alice.press(card, "Start")
    assert "Confirm on its card that you are here" in server.pings(bob)[-1]
    await server.wait(MINUTE)
    await bob.press(card, "Accept")
    assert (await server.game()).status == "active"


async def test_a_game_in_which_a_side_never_moved_is_unrated(server, alice, bob):
    card = await start_campaign(server, bob, pace="live")
    while (await server.game()).status == "active":
        await server.wait(5 * MINUTE + 1)
        if (await server.game()).waiting == (1,):
            await end_turn(server, card)
    assert "Unrated: alice never moved" in card.text
    assert "No rated games" in await ladder(alice)


async def test_a_moderator_needs_consent_in_their_own_game(server, bob, carol):
    boss, other = (server.join(name, manage_messages=True) for name in ("boss", "other"))
    card = await boss.slash("duel challenge", opponent=bob)
    await bob.press(card, "Accept")
    game = (await server.game()).id
    for command in ("moderate pause", "moderate end"):
        assert "Your offer is on the card" in (await boss.slash(command, game=game)).text
    assert (await server.game()).is_playable
    refusal = await boss.slash("moderate reseat", game=game, leaver=bob, replacement=carol)
    assert "another moderator" in refusal.text
    await other.slash("moderate pause", game=game)
    assert "another moderator" in (await boss.slash("moderate resume", game=game)).text
    await bob.press(card, "Agree to end it")
    assert "Ended with no result, by agreement" in card.text


async def test_a_successor_does_not_inherit_a_secret_pick(server, alice, bob, carol):
    moderator = server.join("mod", manage_messages=True)
    card = await start_duel(server, mode="honour")
    await bob.pick(card, "bob", "Taunt")
    game = (await server.game()).id
    await moderator.slash("moderate pause", game=game)
    await moderator.slash("moderate reseat", game=game, leaver=bob, replacement=carol)
    assert (await server.game()).duel.picks == (None, None)
    assert "has seated carol" in server.pings(bob)[-1]
    await moderator.slash("moderate resume", game=game)
    await moderator.slash("moderate reseat", game=game, leaver=carol, replacement=bob)
    assert "has seated bob" in server.pings(bob)[-1]


async def test_a_seat_given_to_the_computer_can_be_given_back(server, alice, bob):
    moderator = server.join("mod", manage_messages=True)
    await start_duel(server, mode="honour")
    game = (await server.game()).id
    for leaver in (bob, UserHandle(server.env, server.env.backend.bot_user)):
        await moderator.slash("moderate reseat", game=game, leaver=bob)
        assert (await server.game()).computers == {1: "greedy"}
        await moderator.slash("moderate reseat", game=game, leaver=leaver, replacement=bob)
        given_back = await server.game()
        assert (given_back.computers, given_back.seat_of(bob.id)) == ({}, 1)


async def test_in_honour_a_swap_to_another_class_needs_approval(server, alice, bob):
    card = await alice.slash(
        "duel challenge", opponent=bob, mode="honour", fighter="Brother Aldric"
    )
    await bob.pick(card, "Pick another", "The Hollow Queen")
    await bob.press(card, "Accept")
    assert (await server.game()).status == "open"
    await alice.press(card, "Approve")
    assert (await server.game()).status == "active"


async def test_fighting_on_does_not_show_as_being_ready(server, alice, bob, monkeypatch):
    monkeypatch.setattr("rules.dice.HashDice.roll", lambda self, sides=6: 1)
    card = await start_duel(server, mode="honour")
    await bob.press(card, "Plain attack")
    await alice.press(card, "Plain attack")
    by_hand = [line for line in card.text.splitlines() if line.startswith(("⏳", "✅"))]
    await bob.press(card, "Fight on")
    await alice.press(card, "Plain attack")
    assert (await server.game()).waiting == (0,)
    assert [line for line in card.text.splitlines() if line.startswith(("⏳", "✅"))] == by_hand


async def test_a_draw_against_the_computer_can_be_backed_out_of(server, alice):
    card = await against_the_computer(server, mode="honour")
    question = await alice.press(await alice.press(card, "More"), "Offer a draw")
    sure = question.buttons["End it as a draw"]
    await alice.press(question, "Play on")
    assert (await server.game()).status == "active"
    await alice.send_ids(question, sure)
    assert "A draw, by agreement" in card.text
