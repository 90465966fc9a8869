"""The fighters that a challenge lends."""

from tests.cogs.fighters.typing_in import type_in


async def fighters(server):
    return [fighter.name for fighter in (await server.game()).lobby.fighters]


async def test_a_stand_in_says_why_and_the_players_own_heads_the_menu(server, alice, bob):
    await type_in(bob)
    card = await alice.slash("duel challenge", opponent=bob, fighter="The Hollow Queen")
    assert "stands in:** bob's Oriel is in the Plasteel weight class, not Titan" in card.text
    assert list(card.options("Pick another"))[:2] == ["Oriel (Plasteel)", "One of my own…"]
    assert "your opponent" in (await alice.pick(card, "Pick another", "Oriel")).text
    await server.restart()
    await bob.pick(card, "Pick another", "Oriel")
    assert await fighters(server) == ["The Hollow Queen", "Oriel"]
    assert "stands in" not in card.text


async def test_the_players_own_returns_when_the_challenger_comes_to_its_class(server, alice, bob):
    await type_in(bob)
    card = await alice.slash("duel challenge", opponent=bob, fighter="The Hollow Queen")
    await alice.pick(card, "Pick another", "Karguul")
    assert await fighters(server) == ["Karguul the Red", "Oriel"]


async def test_those_with_no_fighter_are_told_of_the_loan_and_reach_their_own(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob)
    assert "Lent to alice and bob" in card.text
    await type_in(bob)
    await bob.pick(await bob.pick(card, "Pick another", "One of my own"), "Yours", "Oriel")
    assert (await fighters(server))[1] == "Oriel"
    assert "Lent to alice," in card.text


async def test_a_walker_says_why_it_sits_out(alice, bob):
    await alice.slash("fighter use", name="Old Tiberon")
    card = await alice.slash("duel challenge", opponent=bob, mode="epic")
    assert "alice's Old Tiberon is a walker" in card.text
