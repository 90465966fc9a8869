import io

import pytest
from PIL import Image

from referee.guild.fighter_library import MOST_FIGHTERS
from rules.fighters.catalogue import standard
from tests.cogs.duelling import play_out

ALDRIC = b"""
name = "Aldric"
base = "Force Commander"
wargear = ["Power weapon", "Bolt pistol", "Iron halo"]
"""


async def bring(person, text=ALDRIC):
    return await person.slash("fighter import", file=("fighter.toml", text))


async def test_a_fighter_is_built_in_one_panel_that_survives_a_restart(server, alice):
    panel = await alice.slash("fighter create", name="Zoë")
    await alice.pick(panel, "Faction", "Space Wolves")
    await alice.pick(panel, "Base", "Wolf Lord")
    assert "**Skull**: 15 more points fit" in panel.text
    await alice.press(panel, "Weapons")
    fits = {o["value"]: o["description"] for o in panel.menu("Melee")["options"]}
    assert fits["Power weapon"].startswith("Fits Skull")
    assert fits["Frost blade"].startswith("Makes it Plasteel")
    await alice.pick(panel, "Guns", "Storm bolter")
    assert "Not Plasteel: Storm bolter is an Assault weapon" in panel.text
    await server.restart()
    await alice.pick(panel, "Melee", "Frost blade")
    await alice.press(panel, "Wargear")
    await alice.pick(panel, "Mount", "Jump pack")
    await alice.press(panel, "Upgrades")
    await alice.pick(panel, "Upgrades", "+1 Strength ·", "+1 Strength again")
    await alice.pick(panel, "Extra rules", "Furious")
    assert "S6" in panel.text
    assert "160 points" in panel.text
    await alice.press(panel, "Names")
    await alice.pick(panel, "Rename", "Frost blade")
    await server.restart()
    await alice.fill_in(name="Wîntër's *Bite*")
    await alice.pick(panel, "Rename", "Furious")
    await alice.fill_in(name="Red Mist", text="@everyone runs")
    await alice.press(panel, "Save")
    assert "Wîntër's \\*Bite\\* (Frost blade)" in panel.text
    assert "Red Mist (Furious)" in panel.text
    assert "@everyone" not in panel.text
    assert Image.open(io.BytesIO(panel.file())).width == 720
    assert "**Zoë** (in use)" in (await alice.slash("fighter list")).text
    assert len(server.env.backend.messages[server.channel.id]) == 2


@pytest.mark.parametrize("faction", standard().factions)
async def test_every_base_can_buy_everything_on_offer_within_discords_limits(alice, faction):
    panel = await alice.slash("fighter create")
    await alice.pick(panel, "Faction", faction)
    await alice.pick(panel, "Base", list(panel.options("Base"))[-1])
    for step in ("Weapons", "Wargear", "Upgrades"):
        await alice.press(panel, step)
        for prompt in list(panel.menus):
            if prompt in panel.menus:
                most = panel.menu(prompt).get("max_values", 1)
                await alice.pick(panel, prompt, *list(panel.options(prompt))[:most])
    assert "250 is the limit" in panel.text
    assert "Save" not in panel.buttons


async def test_the_builder_does_not_offer_what_would_have_no_effect(alice):
    panel = await alice.slash("fighter create")
    await alice.pick(panel, "Base", "Chaplain")
    await alice.press(panel, "Wargear")
    assert "Iron halo" not in panel.options("Armour").values()
    await alice.press(panel, "Upgrades")
    assert "ballistic-skill" not in panel.options("Upgrades").values()
    assert "bandolier" not in panel.options("Extra rules")


async def test_export_and_import_carry_a_fighter_to_another_player(alice, bob):
    await bring(alice, ALDRIC + '[rename]\n"Iron halo" = "Auréole"'.encode())
    file = (await alice.slash("fighter export", name="aldric")).file()
    assert "no fighters" in (await bob.slash("fighter delete", name="Aldric")).text
    assert "Auréole (Iron halo)" in (await bring(bob, file)).text


async def test_fighters_belong_to_one_guild(server, alice):
    await bring(alice)
    elsewhere = server.env.create_guild("Elsewhere")
    alice.actor = elsewhere.add_member(alice.actor.user)
    channel = server.new_channel("other", elsewhere)
    await server.env.settle()
    assert "0 of 25" in (await alice.slash("fighter list", channel)).text


async def test_a_bad_import_lists_every_problem_and_saves_nothing(alice):
    answer = await bring(alice, b'name = "X"\nbase = "Warboss"\nwargear = ["Chopa", "Bolter"]')
    assert 'Did you mean "Choppa"' in answer.text
    assert "not in the Orks armoury" in answer.text
    assert "0 of 25" in (await alice.slash("fighter list")).text


async def test_a_large_file_is_refused_before_it_is_fetched(alice, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "64 KB" in (await bring(alice, b"#" * 5 * 2**20)).text


async def test_importing_a_namesake_asks_before_replacing_it(alice):
    await bring(alice)
    panel = await bring(alice, ALDRIC.replace(b', "Iron halo"', b""))
    assert "101 points" in (await alice.slash("fighter list")).text
    await alice.press(panel, "Save")
    assert "76 points" in (await alice.slash("fighter list")).text


async def test_a_player_keeps_25_fighters(alice):
    for number in range(MOST_FIGHTERS + 1):
        answer = await bring(alice, ALDRIC.replace(b"Aldric", b"*" * 30 + b"%d" % number))
    assert "the limit" in answer.text
    assert "25 of 25" in (await alice.slash("fighter list")).text
    assert len(await alice.suggestions("duel challenge", "fighter")) == 25


async def test_editing_or_deleting_a_fighter_never_changes_a_duel(server, alice, bob):
    await bring(alice)
    card = await alice.slash("duel challenge", opponent=bob)
    await bob.press(card, "Accept")
    terms = (await server.game()).state.terms
    assert terms.fighters[0].name == "Aldric"
    panel = await alice.slash("fighter edit", name="Aldric")
    await alice.pick(panel, "Faction", "Orks")
    await alice.press(panel, "Save")
    await alice.press(await alice.slash("fighter delete", name="Aldric"), "Delete")
    await play_out(server, card)
    assert (await server.game()).state.terms == terms


async def test_f4_each_side_approves_or_strikes_out_the_others_extra_rules(server, alice, bob):
    await bring(alice, ALDRIC + b'rules = ["furious", "hatred"]')
    await bring(bob, ALDRIC + b'rules = ["slippery"]')
    card = await alice.slash("duel challenge", opponent=bob)
    assert (await alice.pick(card, "bob: strike out", "Hatred")).private
    await bob.pick(card, "bob: strike out", "Hatred")
    await bob.press(card, "Accept")
    assert (await server.game()).status == "open"
    await alice.press(card, "Approve")
    fighters = (await server.game()).state.terms.fighters
    assert [[extra.key for extra in f.extras] for f in fighters] == [["furious"], ["slippery"]]


async def test_f6_a_plasteels_bike_needs_the_opponents_approval(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob)
    await bring(bob, b'name = "Biker"\nbase = "Force Commander"\nwargear = ["Bike"]')
    await bob.pick(await bob.press(card, "My fighters"), "Yours", "Biker")
    await bob.press(card, "Accept")
    assert "approve your opponent's bike" in card.text
    await alice.press(card, "Withdraw")
    assert (await server.game()).played is None


async def test_a_walker_is_challenged_in_honour_mode(server, alice, bob):
    await alice.slash("fighter use", name="old tiberon")
    card = await alice.slash("duel challenge", opponent=bob)
    await bob.press(card, "Accept")
    assert "3/3 hull points" in card.text
    await play_out(server, card)


async def test_editing_a_ready_made_fighter_leaves_other_drafts_alone(alice):
    await alice.slash("fighter create", name="Mine")
    await alice.slash("fighter edit", name="Karguul the Red")
    panel = await alice.slash("fighter edit", name="Chaplain Mordane")
    assert "Chaplain Mordane" in (await alice.press(panel, "Save")).text
    assert "### Mine" in (await alice.slash("fighter create")).text


async def test_a_picture_called_a_fighter_file_is_told_so_whatever_its_size(alice):
    picture = b"\x89PNG\r\n\x1a\n" + bytes(200_000)
    answer = await alice.slash("fighter import", file=("hero.toml", picture))
    assert ("picture" in answer.text, "too large" in answer.text) == (True, False)
