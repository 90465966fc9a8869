import pytest

from referee.guild.ladder import ladder_of
from tests.cogs.duelling import play_out


@pytest.mark.parametrize(
    ("mode", "theirs", "why"),
    [
        ("arena", "Chaplain Mordane", None),
        ("honour", "Chaplain Mordane", "honour duels never count"),
        ("arena", "The Hollow Queen", "the weight classes differ"),
    ],
)
async def test_a_challenge_and_its_result_say_why_they_are_unrated(
    server, alice, bob, mode, theirs, why
):
    card = await alice.slash("duel challenge", opponent=bob, mode=mode, fighter="Karguul the Red")
    await bob.pick(card, "Pick another", theirs)
    offered = card.text
    await bob.press(card, "Accept")
    if "Approve" in card.buttons:
        await alice.press(card, "Approve")
    assert (ladder_of(await server.game()) is None) == bool(why)
    await play_out(server, card)
    for text in (offered, card.text):
        assert f"Unrated: {why}" in text if why else "Unrated" not in text


async def test_a_duel_against_the_computer_says_so(alice):
    card = await alice.slash("duel challenge", level="greedy")
    assert "Unrated: a computer plays" in card.text
