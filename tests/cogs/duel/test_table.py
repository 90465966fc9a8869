"""Honour duels that take up a game on a real table."""

import pytest

from referee import records
from rules.duel.state import Opening
from tests.cogs.duelling import play_out
from tests.cogs.fighters.typing_in import type_datasheet

KARGUUL = {"fighter": "Karguul the Red"}


async def test_a_tables_challenge_is_shown_fought_carried_back_and_fought_again(server, alice, bob):
    options = {"my_wounds_lost": 2, "their_wounds_lost": 1, "charging": "my opponent"}
    card = await alice.slash("duel challenge", opponent=bob, **KARGUUL, **options)
    await bob.pick(card, "Pick another", "Gorzag")
    assert "Honour duel" in card.text
    assert "Gorzag Skullsplitta charges. Karguul the Red starts on 1 of 3 wounds." in card.text
    await bob.press(card, "Accept")
    await alice.press(card, "Approve")
    assert "1/3 wounds" in card.text
    assert "2/3 wounds" in card.text
    await play_out(server, card)
    left = [side.wounds for side in (await server.game()).duel.position.sides]
    fates = {
        ("Karguul the Red", 0): "lost 1 wound: remove the model",
        ("Karguul the Red", 1): "lost nothing, and has 1 of 3 left",
        ("Gorzag Skullsplitta", 0): "lost 2 wounds: remove the model",
        ("Gorzag Skullsplitta", 1): "lost 1 wound, and has 1 of 3 left",
        ("Gorzag Skullsplitta", 2): "lost nothing, and has 2 of 3 left",
    }
    for name, wounds in zip(("Karguul the Red", "Gorzag Skullsplitta"), left, strict=True):
        assert f"{name} {fates[name, wounds]}" in card.text
    assert "Turn 1: Gorzag Skullsplitta charges home" in (await bob.press(card, "History")).text
    assert "1/3 wounds" in (await bob.slash("replay")).text
    assert records.verify(records.read((await bob.press(card, "Check the dice")).file())) > 0
    await server.wait(1)
    await bob.press(card, "Rematch")
    assert (await server.game()).lobby.opening == Opening((1, 2), 0)


async def test_the_challenger_sets_them_on_the_card_and_nobody_accepts_them_unseen(
    server, alice, bob
):
    card = await alice.slash("duel challenge", opponent=bob, mode="honour", **KARGUUL)
    seen = card.buttons["Accept"]
    assert "The challenger sets" in (await bob.press(card, "Wounds and charge")).text
    panel = await alice.press(card, "Wounds and charge")
    assert len(panel.options("Wounds: Karguul")) == 3
    await alice.pick(panel, "Who charges", "Neither")
    await alice.pick(panel, "Wounds: Karguul", "Karguul the Red: 1")
    assert "Neither charges. Karguul the Red starts on 2 of 3 wounds." in card.text
    [refusal] = await bob.send_ids(card, seen)
    assert "terms changed" in refusal.text
    await server.restart()
    await bob.press(card, "Accept")
    assert (await server.game()).duel.terms.opening == Opening((1, 0), None)


async def test_h10_converted_wounds_are_told_as_the_model_has_them(server, alice, bob):
    tough = {"profile": "6 14 2+ 5 6+ 1", "weapons": "Maul Melee 12 2+ 14 -4 1"}
    await alice.press(await type_datasheet(alice, **tough), "Save")
    panel = await alice.slash("duel table", opponent=bob)
    card = next(each for each in server.posts() if "Accept" in each.buttons)
    options = panel.menu("Wounds: Grukk")["options"]
    assert [each["description"].partition(" left")[0] for each in options] == [
        "5 of 5",
        "3–4 of 5",
        "1–2 of 5",
    ]
    await alice.pick(panel, "Wounds: Grukk", "Grukk: 1")
    assert "W5, which is 3 in a duel. This start is for 3–4 of 5 left on the model" in card.text
    await bob.pick(card, "Pick another", "Brother Aldric")
    await bob.press(card, "Accept")
    await alice.press(card, "Approve")
    await play_out(server, card)
    left = (await server.game()).duel.position.sides[0].wounds
    fates = "remove the model", "mark **2 more wounds** on the model", "mark nothing"
    assert fates[left] in card.text.partition("- Grukk")[2].partition("\n")[0]


async def test_wounds_wait_for_the_right_fighter(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, their_wounds_lost=2, **KARGUUL)
    await bob.pick(card, "Pick another", "Brother Aldric")
    assert "Brother Aldric cannot have lost 2 wounds" in card.text
    await bob.pick(card, "Pick another", "The Hollow Queen")
    assert "The Hollow Queen starts on 2 of 4 wounds" in card.text
    assert "cannot" not in card.text


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"my_wounds_lost": 3}, "has 3 wounds, so cannot begin with 3 lost"),
        ({"charging": "neither", "mode": "epic"}, "Only an honour duel"),
        ({"charging": "neither", "best_of": 3}, "In a match"),
    ],
)
async def test_an_impossible_opening_starts_nothing(server, alice, bob, options, why):
    answer = await alice.slash("duel challenge", opponent=bob, **KARGUUL, **options)
    assert why in answer.text
    assert not await server.games()
