import pytest

from cogs.runtime.gateway import PERMISSIONS
from referee.kinds.duel.challenges import LIFETIME


async def test_a_challenge_lends_both_players_fighters_of_one_class(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob)
    first, second = (await server.game()).lobby.fighters
    assert first.weight == second.weight
    assert first.name != second.name
    commitment = (await server.game()).commitment
    assert f"`{commitment[:32]}`" in card.text
    assert commitment in (await bob.press(card, "Details")).text


async def test_the_challenge_is_short_and_the_rest_is_a_button_away(server, alice, bob, carol):
    card = await alice.slash("duel challenge", opponent=bob, fighter="Warden Castellan")
    assert "Epic duel · Original rules" in card.text
    assert "4 attacks with Thunder hammer" in card.text
    assert "WS5" not in card.text
    assert len(card.text) < 600
    assert len(card.parts) <= 22
    details = await carol.press(card, "Details")
    assert details.private
    assert "WS5" in details.text
    assert "S×2, AP2, Unwieldy, Stun · 4 attacks (A3, +1 Terminator armour)" in details.text


async def test_each_player_can_pick_a_fighter(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob)
    await alice.pick(card, "Pick another", "Brother Aldric")
    assert card.text.count("Skull ·") == 2
    await bob.pick(card, "Pick another", "Vexa")
    await bob.press(card, "Accept")
    fighters = (await server.game()).state.terms.fighters
    assert [fighter.name for fighter in fighters] == ["Brother Aldric", "Vexa the Flayer"]


async def test_nobody_accepts_terms_that_they_have_not_seen(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob)
    old_accept = card.buttons["Accept"]
    await alice.pick(card, "Pick another", "The Hollow Queen")
    [answer] = await bob.send_ids(card, old_accept)
    assert "terms changed" in answer.text
    assert (await server.game()).status == "open"


async def test_f6_a_challenge_across_classes_says_so_and_needs_both(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, fighter="brother aldric")
    await bob.pick(card, "Pick another", "The Hollow Queen")
    assert "Across weight classes: Skull against Titan" in card.text
    await bob.press(card, "Accept")
    assert (await server.game()).status == "open"
    await alice.press(card, "Approve")
    assert (await server.game()).status != "open"


@pytest.mark.parametrize(("who", "label"), [("bob", "Decline"), ("alice", "Withdraw")])
async def test_a_challenge_can_be_called_off(server, alice, bob, who, label):
    card = await alice.slash("duel challenge", opponent=bob)
    await getattr(server, who).press(card, label)
    assert label.lower() in card.text
    assert not card.buttons


@pytest.mark.parametrize(("who", "label"), [("alice", "Accept"), ("carol", "Decline")])
async def test_only_the_right_person_answers(server, alice, bob, who, label):
    card = await alice.slash("duel challenge", opponent=bob)
    assert (await getattr(server, who).press(card, label)).private
    assert (await server.game()).revision == 1


async def test_a_challenge_blocks_nobody_and_expires_by_itself(server, alice, bob, carol):
    ignored = await alice.slash("duel challenge", opponent=bob)
    accept = ignored.buttons["Accept"]
    assert "Accept" in (await alice.slash("duel challenge", opponent=carol)).buttons
    await server.env.advance_time(LIFETIME + 1)
    assert "expired" in ignored.text
    [answer] = await bob.send_ids(ignored, accept)
    assert "expired" in answer.text


async def test_refused_challenges_leave_no_game(server, alice, bob):
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    muted = server.new_channel("muted")
    server.mute_bot(muted)
    await server.env.settle()
    refusals = {
        "yourself": await alice.slash("duel challenge", opponent=alice),
        "Other bots": await alice.slash("duel challenge", opponent=robot),
        "Send Messages": await alice.slash("duel challenge", muted, opponent=bob),
        "Brother Aldric": await alice.slash(
            "duel challenge", opponent=bob, fighter="brother aldrik"
        ),
        "only in honour": await alice.slash(
            "duel challenge", opponent=bob, fighter="Old Tiberon", mode="epic"
        ),
    }
    for reason, answer in refusals.items():
        assert answer.private
        assert reason in answer.text
    assert await server.games() == []


async def test_a_card_that_discord_refuses_leaves_no_game(server, alice, bob):
    server.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    answer = await alice.slash("duel challenge", opponent=bob)
    assert "no game was started" in answer.text
    assert await server.games() == []


async def test_commands_are_not_offered_in_direct_messages(server):
    tree = server.env.bot.tree
    assert {tuple(each.to_dict(tree)["contexts"]) for each in tree.get_commands()} == {(0,)}


def test_the_invite_asks_for_the_least_permissions():
    assert PERMISSIONS.value == 309237763072
