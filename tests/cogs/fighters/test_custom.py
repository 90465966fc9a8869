from pathlib import Path

import pytest
from msgspec.structs import replace

from cogs.fighters.custom import forms
from cogs.fighters.custom.panel import MEANINGS
from cogs.fighters.datasheets import boxes_of
from formats.rosters.typed import LAYOUTS
from referee.guild import fighter_library
from referee.guild.ladder import ladder_of
from rules.combat.weapons import Weapon
from rules.fighters import custom, keywords
from rules.fighters.assembly import ready_made
from tests.cogs.fighters.typing_in import GLAIVE, add, amend, begin, boxes, type_in

EXAMPLE = Path(__file__).parents[3] / "examples/marshal-oriel.toml"


async def library_of(server, person):
    return await fighter_library.of_player(server.app.storage, server.guild.id, person.id)


async def saved_fighter(server, person):
    return await (await library_of(server, person)).usual_fighter()


async def test_f10_a_character_is_typed_in_across_a_restart_and_fights_unrated(server, alice, bob):
    panel = await begin(alice, name="*Oriel* @everyone", invulnerable="4++")
    assert panel.private
    assert "WS5 BS5 S4 T4 W3 I5 A3 Ld10 · 3+ armour, 4+ invulnerable" in panel.text
    await add(alice, panel, **GLAIVE)
    await server.restart()
    await add(alice, panel, name="Storm gun", type="rapid fire 2, Shred", strength="4", ap="5")
    assert "Cinder glaive: S+2, AP2 · 3 attacks" in panel.text
    assert "Storm gun: 4 shots, S4, AP5, Shred" in panel.text
    await alice.pick(panel, "Abilities", "Flight", "Psyker")
    await alice.pick(panel, "Extra rules", "Hatred")
    card = await alice.press(panel, "Save")
    assert "weight class · typed in" in card.text
    assert "@everyone" not in card.text

    challenge = await alice.slash("duel challenge", opponent=bob)
    assert "face a fighter with its owner's figures and extra rules" in challenge.text
    await bob.press(challenge, "Accept")
    game = await server.game()
    own, lent = game.state.terms.fighters
    assert (own.traits, own.psyker, own.weapons[0].hands) == (("Flight",), True, 2)
    assert own.weight == lent.weight
    assert ladder_of(game) is None


async def test_a_refused_form_names_each_cause_and_opens_again_as_it_was_typed(server, alice):
    panel = await begin(alice, profile="5 5 4 4 3 5 3", armour="good")
    assert "has 7 numbers" in panel.text
    assert "armour save is a roll" in panel.text
    await server.restart()
    assert "Unnamed" in (await alice.slash("fighter list")).options("Unsaved")
    panel = await alice.slash("fighter custom")
    await alice.press(panel, "Correct it")
    assert boxes(alice)["profile"] == "5 5 4 4 3 5 3"
    await amend(alice, profile="5 5 4 11 3 5 3 10", armour="1+")
    assert "T must be from 1 to 10" in panel.text
    assert "from 2+ to 6+" in panel.text
    await alice.press(panel, "Correct it")
    await amend(alice, profile="5 5 4 4 3 5 3 10", armour="")
    assert "no save" in panel.text

    await add(alice, panel, **GLAIVE | {"keywords": "Poisoned 9"})
    assert "Poisoned needs a number from 2 to 6" in panel.text
    await alice.press(panel, "Leave it as it was")
    assert "glaive" not in panel.text
    assert "Save" in panel.buttons


async def test_special_rules_are_taken_or_left_out_as_an_army_lists_are(alice):
    panel = await begin(alice)
    rules = "[Lethal Hits], Anti-Infantry 4+, Twin-linked, Rendng"
    await add(alice, panel, **GLAIVE | {"keywords": rules})
    assert "AP2, Poisoned 4, Twin-linked" in panel.text
    assert 'in a duel: Lethal Hits; Rendng (did you mean "Rending"?)' in panel.text


async def test_play_leads_to_the_form_and_the_builder(alice):
    fighters = await alice.press(await alice.slash("play"), "My fighters")
    await alice.press(await alice.press(fighters, "Type one in"), "Heresy or older")
    assert (await amend(alice, name="Vex", profile="4 4 3 3 2 4 2 8")).text.count("Vex") == 1
    fighters = await alice.slash("fighter list")
    assert "Step 1 of 5" in (await alice.press(fighters, "Build one")).text


async def test_a_name_alone_is_taken_from_the_armoury(alice):
    panel = await begin(alice)
    await add(alice, panel, name="power fist")
    await add(alice, panel, name="Iron halo")
    assert "Power fist: S×2" in panel.text
    assert "4+ invulnerable" in panel.text
    await add(alice, panel, name="Cinder glaive")
    assert "give its Strength" in panel.text


async def test_a_weapon_is_changed_put_first_and_removed_only_once(server, alice):
    panel = await begin(alice)
    for name in ("Knife", "Axe", "Club"):
        await add(alice, panel, name=name, strength="User")
    await alice.pick(panel, "Change or remove", "Axe")
    await alice.pick(panel, "Special rules", "Poisoned 4", "Unwieldy")
    await alice.press(panel, "Change its numbers")
    assert boxes(alice)["keywords"] == "Poisoned 4, Unwieldy"
    await amend(alice, keywords="Poisoned 2+", ap="AP3")
    await alice.pick(panel, "Change or remove", "Axe")
    assert "Poisoned 2" in panel.options("Special rules")
    await alice.press(panel, "Make it the main")
    await alice.pick(panel, "Change or remove", "Knife")
    await alice.send_ids(panel, panel.buttons["Remove"], panel.buttons["Remove"])
    await alice.press(panel, "Save")
    assert (await saved_fighter(server, alice)).weapons == (
        Weapon("Axe", ap=3, keywords=("Poisoned 2",)),
        Weapon("Club"),
    )


async def test_f11_a_correction_places_an_import_again_and_a_new_name_does_not(server, alice):
    listed = EXAMPLE.read_text().replace(
        "[profile]", 'origin = "army list"\nclass = "titan"\n[profile]'
    )
    card = await alice.slash("fighter import", file=("oriel.toml", listed.encode()))
    before = await saved_fighter(server, alice)
    await alice.press(card, "Edit")
    for form in ("Profile", "More"):
        await alice.press(card, form)
        await amend(alice)
    for name in card.options("Change or remove"):
        await alice.pick(card, "Change or remove", name)
        await alice.press(card, "Change its numbers")
        await amend(alice)
    await alice.press(card, "Profile")
    await amend(alice, name="Oriel II")
    await alice.press(card, "Save")
    assert await saved_fighter(server, alice) == replace(before, name="Oriel II")

    await alice.press(card, "Edit")
    await alice.press(card, "Profile")
    await amend(alice, profile="2 2 3 3 1 2 1 6", armour="", invulnerable="")
    await alice.press(card, "Save")
    assert "Skull weight class · imported, then edited" in card.text
    assert "It has two actions a turn." in card.text
    assert "1 of 25" in (await alice.slash("fighter list")).text


async def test_an_old_import_that_is_out_of_bounds_is_mended_a_step_at_a_time(server, alice):
    knives = tuple(Weapon(f"Knife {n}") for n in range(14))
    old = replace(ready_made()[0], name="Old", imported=True, weapons=knives)
    await (await library_of(server, alice)).save_imported(old)
    panel = await alice.slash("fighter edit", name="Old")
    for left in (14, 13):
        assert f"It has {left} weapons" in panel.text
        assert "Save" not in panel.buttons
        await alice.pick(panel, "Change or remove", "Knife")
        await alice.press(panel, "Remove")
    assert "Saved." in (await alice.press(panel, "Save")).text


async def test_a_taken_name_is_refused_and_the_draft_kept(alice):
    await type_in(alice)
    panel = await begin(alice)
    assert "Press Rename" in (await alice.press(panel, "Save")).text
    assert "Oriel" in (await alice.slash("fighter list")).options("Unsaved")


async def test_the_largest_fighter_fits_its_panel_and_a_challenge(alice, bob):
    rules = "Wounds against Ld, No invulnerable, Master-crafted, Extra attacks 1, Twin-linked, Stun"
    for person in (alice, bob):
        panel = await begin(person, name="_" * 32, base="*" * 32)
        for n in range(custom.MOST_WEAPONS):
            await add(person, panel, name=f"{n:_<40}", strength="x2", ap="1", keywords=rules)
        await add(person, panel, name="One more", strength="4")
        assert "12 is the limit" in panel.text
        await person.press(panel, "Leave it")
        assert "Saved." in (await person.press(panel, "Save")).text
    card = await alice.slash("duel challenge", opponent=bob)
    assert "do you accept?" in card.text
    assert "It has more" in card.text
    assert (await bob.press(card, "Details")).file().count(b"Twin-linked") == 24


def test_every_keyword_on_offer_is_explained():
    assert {name for useful in keywords.USEFUL.values() for name in useful} <= set(MEANINGS)


@pytest.mark.parametrize(
    "form", [forms._PROFILE, forms._DETAILS, forms._WEAPON, *map(boxes_of, LAYOUTS.values())]
)
def test_forms_keep_to_discords_limits(form):
    assert len(form) <= 5
    for box in form.values():
        assert len(box.label) <= 45
        assert max(len(box.about), len(box.example)) <= 100
