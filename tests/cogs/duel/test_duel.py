import pytest

from rules.duel import game as duel
from tests.cogs.duelling import into_melee, on_turn, orders, play_once, play_out, start_duel


@pytest.mark.parametrize("mode", ["epic", "arena", "honour"])
async def test_a_whole_duel_is_played_on_one_card(server, alice, bob, mode):
    card = await start_duel(server, mode=mode)
    await play_out(server, card)
    winner = (await server.game()).state.result.winner
    assert ("draw" if winner is None else f"{('alice', 'bob')[winner]} wins") in card.text
    first, challenge, end = server.posts()
    assert (first.id, "challenges you" in challenge.text, "is over" in end.text) == (
        card.id,
        True,
        True,
    )
    assert len(server.env.backend.messages[server.channel.id]) == 3


async def test_the_card_shows_wounds_shots_turn_dice_and_only_legal_buttons(server):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    assert f"{person.name}'s turn" in card.text
    assert "5/5 wounds · 9 shots" in card.text
    state = (await server.game()).state
    assert len(orders(card)) == len(duel.legal(state, state.position.turn))
    await person.press(card, "Shoot" if any("Shoot" in o for o in orders(card)) else "Cast")
    assert "hit on 2+:" in card.text or "or less on two dice" in card.text


async def test_a_duel_moves_into_a_thread_where_the_bot_may_make_one(server, bob):
    channel = server.new_channel("hall", create_public_threads=True)
    card = await start_duel(server, channel)
    [thread] = channel.threads
    assert card.channel_id == thread.id
    assert f"<#{thread.id}>" in server.posts(channel)[0].text
    await play_out(server, card)


async def test_a_restart_loses_nothing_and_old_buttons_work(server):
    card = await start_duel(server)
    await into_melee(server, card)
    await play_once(server, card)
    before = await server.game()
    await server.restart()
    assert (await server.game()).played == before.state
    await play_out(server, card)


async def test_two_presses_at_once_act_once(server):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    logged = (await server.game()).log.length
    custom_id = card.buttons[orders(card)[0]]
    answers = await person.send_ids(card, custom_id, custom_id)
    assert (await server.game()).log.length == logged + 1
    assert [answer.private for answer in answers] == [False, True]
    assert "moved on" in answers[1].text
    assert "Refresh" in (await person.press(answers[1], "Show my choices now")).buttons


async def test_a_spectator_and_the_player_off_turn_change_nothing(server, carol):
    card = await start_duel(server, mode="arena")
    _, waiting = await on_turn(server)
    revision = (await server.game()).revision
    for person, reason in ((carol, "watching"), (waiting, "up to your opponent")):
        answer = await person.press(card, orders(card)[0])
        assert answer.private
        assert reason in answer.text
    assert (await server.game()).revision == revision


async def test_an_id_from_another_guild_changes_nothing(server, alice, bob):
    challenge = await alice.slash("duel challenge", opponent=bob)
    elsewhere = server.env.create_guild("Elsewhere")
    channel = server.new_channel("other", elsewhere)
    bob.actor = elsewhere.add_member(bob.actor.user)
    await server.env.settle()
    message = await bob.slash("help", channel)
    [answer] = await bob.send_ids(message, challenge.buttons["Accept"])
    assert answer.private
    assert "not one of this server's" in answer.text
    assert (await server.game()).status == "open"


@pytest.mark.parametrize(
    "custom_id", ["nonsense", "duel:x", "duel:x:NaN:charge", "duel:x:1:charge"]
)
async def test_an_unknown_control_is_answered(server, alice, custom_id):
    [answer] = await alice.send_ids(await alice.slash("help"), custom_id)
    assert answer.private


async def test_fight_on_plays_until_a_wound_and_can_be_switched_off(server, alice, bob):
    card = await start_duel(server, mode="arena")
    await into_melee(server, card)
    person, other = await on_turn(server)
    assert "**Fight on** keeps attacking" in card.text
    await other.press(card, "Fight on")
    assert f"Fighting on until a wound is lost: {other.name}" in card.text
    await other.press(card, "Stop fighting on")
    assert "Fighting on" not in card.text

    def wounds(game):
        return [side.wounds for side in game.state.position.sides]

    before = wounds(await server.game())
    await other.press(card, "Fight on")
    await person.press(card, "Fight on")
    assert wounds(await server.game()) != before
    assert "Fighting on" not in card.text


async def test_resigning_ends_the_duel_and_rematch_opens_one_challenge(server, alice, bob):
    card = await start_duel(server)
    assert "resigned" in (await alice.slash("duel resign")).text
    assert "bob wins" in card.text
    rematch = card.buttons["Rematch"]
    challenge, refusal = await bob.send_ids(card, rematch, rematch)
    assert "bob challenges alice" in challenge.text
    assert "Karguul the Red" in challenge.text
    assert "already been offered" in refusal.text
    await alice.press(challenge, "Accept")
    assert sorted(game.status for game in await server.games()) == ["active", "finished"]


async def test_status_gives_a_working_private_copy(server):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    before = card.text
    copy = await person.slash("duel status")
    assert copy.private
    await person.press(copy, "Charge" if "Charge" in copy.buttons else "Receive")
    assert card.text == copy.text != before


async def test_a_player_with_several_duels_must_say_which_to_resign(server, alice, bob, carol):
    await start_duel(server)
    await carol.press(await alice.slash("duel challenge", opponent=carol), "Accept")
    assert "several duels" in (await alice.slash("duel resign")).text
    duels = await alice.suggestions("duel resign", "game", "carol")
    await alice.slash("duel resign", game=next(iter(duels.values())))
    statuses = {game.players[1].name: game.status for game in await server.games()}
    assert statuses == {"bob": "active", "carol": "finished"}


async def test_hostile_nicknames_ping_nobody_and_break_no_card(server):
    people = server.join("x", nick="@everyone"), server.join("y", nick="**x <@1> [a](b)")
    await server.env.settle()
    card = await people[0].slash("duel challenge", opponent=people[1])
    assert "@\u200beveryone challenges \\*\\*x \\<@\u200b1\\> \\[a\\](b)" in card.text
    await people[1].press(card, "Accept")
    await people[0].slash("duel resign")
    assert "@everyone" not in card.text
    sent = [
        r.json.get("data", r.json) for r in server.env.http_requests if isinstance(r.json, dict)
    ]
    allowed = [body["allowed_mentions"] for body in sent if "components" in body]
    assert len(allowed) >= 3
    assert all(each["parse"] == [] for each in allowed)
    assert {int(user) for each in allowed for user in each.get("users", [])} == {people[1].id}


async def test_a_200_turn_duel_breaks_no_limit(server, alice, bob, monkeypatch):
    card = await start_duel(server, mode="arena")
    await into_melee(server, card)
    monkeypatch.setattr("rules.dice.HashDice.roll", lambda self, sides=6: 1)
    person, other = await on_turn(server)
    await other.press(card, "Fight on")
    await person.press(card, "Fight on")
    assert "after 200 turns" in card.text
    page = await alice.press(card, "History")
    assert "Turn 200" in page.text
    await alice.press(page, "First")
    assert "goes first" in page.text
    pages = 1
    while "Later" in page.enabled:
        await alice.press(page, "Later")
        pages += 1
    assert pages > 5
    assert "Turn 200" in page.text


async def test_a_failing_handler_gives_a_reference_and_logs_the_trace(server, errors, monkeypatch):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    with monkeypatch.context() as patch:
        patch.setattr("rules.duel.game.apply", lambda *_: 1 / 0)
        answer = await person.press(card, orders(card)[0])
    record = errors.pop()
    assert record.exc_info[0] is ZeroDivisionError
    assert answer.private
    assert answer.text.split("`")[1] in record.getMessage()
    await play_once(server, card)


async def test_a_mirror_match_is_told_by_the_players_names(server, alice, bob):
    for person in (alice, bob):
        await person.slash("fighter use", name="Subject Nine")
    card = await start_duel(server, fighter="Subject Nine", rules="balanced")
    while "What just happened" not in card.text:
        await play_once(server, card)
    turn = (await server.game()).duel.turns
    assert f"now turn {turn}**\nWhat just happened, in turn {turn - 1}:" in card.text
    assert card.alt_text[0].startswith(f"Turn {turn - 1}. alice: ")
    assert card.text.count("Subject Nine") == 2  # Once each, where their wounds are given.
    await bob.slash("duel resign")
    assert card.alt_text[0].startswith("Victory for alice over bob:")
