"""Which fighter /fighter show shows, and under which rules."""


async def test_a_fighter_names_its_rules_where_they_matter_and_offers_the_other(server, alice):
    card = await alice.slash("fighter show", name="Chaplain Mordane")
    original = card.text
    assert "Shown under **Original rules**" in original
    assert "111 points" in original
    posted = await alice.press(card, "Post in the channel")
    assert ("Original rules" in posted.text, posted.buttons) == (True, {})
    await alice.press(card, "See under Balanced rules")
    assert "Shown under **Balanced rules**" in card.text
    assert ("140 points" in card.text, "Plasma pistol" in card.text) == (True, True)
    await alice.press(card, "See under Original rules")
    assert (card.text, "Use in duels" in card.buttons) == (original, True)


async def test_with_no_name_it_shows_the_usual_fighter_or_a_menu(alice):
    menu = await alice.slash("fighter show")
    card = await alice.pick(menu, "Ready-made", "Chaplain Mordane")
    await alice.press(card, "Use in duels")
    assert "**Chaplain Mordane**" in (await alice.slash("fighter show")).text
