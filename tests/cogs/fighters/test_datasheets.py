"""Typing in a datasheet as a newer edition prints it."""

from tests.cogs.fighters.typing_in import GRUKK, amend, boxes, type_datasheet


async def test_f12_a_tenth_edition_datasheet_is_converted_and_saved(alice):
    preview = await type_datasheet(alice)
    assert preview.private
    assert "WS4 BS2 S5 T5 W3 I3 A2 Ld9 · 4+ armour, 5+ invulnerable" in preview.text
    assert "**Weapon keywords left out:** Lethal Hits" in preview.text
    assert "Damage (Big klaw 2)" in preview.text
    assert "nothing" not in preview.text
    await alice.press(preview, "Change what I typed")
    await amend(alice, profile="6 5 3+ 6 6+ 1")
    card = await alice.press(preview, "Save")
    assert "Saved." in card.text
    assert "3+ armour" in card.text
    assert "weight class · typed in" in card.text


async def test_a_refused_datasheet_names_each_cause_and_is_kept(server, alice):
    panel = await type_datasheet(alice, profile="6 5 4+", weapons="*Klaw* 9 -2")
    assert "a profile is M T Sv W Ld OC" in panel.text
    assert '"\\*Klaw\\* 9 -2" is not a weapon' in panel.text
    await server.restart()
    await alice.press(panel, "Correct it")
    assert boxes(alice)["weapons"] == "*Klaw* 9 -2"
    await amend(alice, **GRUKK)
    assert "Save" in panel.buttons
