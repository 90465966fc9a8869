import pytest

from referee.timing.clocks import MINUTE
from tests.cogs.campaigning import end_turn, put, rig, world_of


@pytest.fixture
async def card(server, alice, bob):
    """Alice's Captain has been ordered to challenge Bob's Warboss, an inch away."""
    lobby = await alice.slash("rts new", faction="Space Marines", pace="live")
    await bob.slash("rts join", faction="Orks")
    await alice.press(lobby, "Start")
    if (await world_of(server)).seat:
        await bob.slash("rts end")

    def champions(field):
        field.world.terrain.clear()
        return put(field, 0, "Captain", (35, 1)).label, put(field, 1, "Warboss", (37, 1)).label

    captain, warboss = await rig(server, champions)
    assert list(
        (await alice.suggestions("rts order challenge", "target", squad=captain)).values()
    ) == [warboss]
    await alice.slash("rts order challenge", squad=captain, target=warboss)
    return await server.card()


async def test_h5_h8_the_turn_waits_for_the_answer_and_the_secret_round(server, alice, bob, card):
    await end_turn(alice, card)
    assert "**bob**, do you accept?" in card.text
    assert (await alice.press(card, "Accept")).private
    await server.restart()
    await bob.press(card, "Accept")
    await alice.pick(card, "alice", "Battle Cry")
    assert "alice is ready" in card.text
    assert "**Battle Cry**" not in card.text
    await server.restart()
    await bob.press(card, "Plain attack")
    assert "**Battle Cry**" in card.text
    assert (await world_of(server)).seat == 1
    for shown in (card, await alice.slash("rts status"), await bob.slash("rts status")):
        assert "The next round is fought when bob ends this turn" in shown.text
        assert shown.text.count("/3 wounds") == 2
    assert "Battle Cry" in (await bob.press(card, "Every roll")).text


async def test_h6_a_standing_answer_is_given_without_waiting(server, alice, bob, card):
    await bob.pick(await bob.slash("rts status"), "If challenged", "If challenged: flee")
    await end_turn(alice, card)
    assert "refused the challenge" in card.text
    assert (await world_of(server)).seat == 1


async def test_the_answer_and_the_round_are_under_the_clock(server, alice, card):
    await end_turn(alice, card)
    await server.wait(5 * MINUTE + 1)
    await alice.press(card, "Plain attack")
    await server.wait(5 * MINUTE + 1)
    assert "bob has missed 2" in card.text
    assert (await world_of(server)).seat == 1


async def test_the_challenged_player_can_answer_from_their_own_panel(server, alice, bob, card):
    await end_turn(alice, card)
    assert "duel has to be settled" in (await bob.slash("rts end")).text
    await bob.press(await bob.slash("rts status"), "Accept")
    assert "bob is choosing" in card.text
