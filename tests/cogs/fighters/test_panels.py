"""Each control does what its own message shows, in words that a player can read."""

from itertools import product

from cogs.fighters import menus
from cogs.ui.card import OPTION_LIMIT
from referee.guild.fighter_drafts import MOST_DRAFTS, Drafts
from rules.fighters.catalogue import standard
from rules.fighters.model import Build
from store.documents import Document
from tests.cogs.fighters.test_fighters import ALDRIC, bring


async def listed(person):
    return (await person.slash("fighter list")).text


async def saved(person, name="Aldric"):
    panel = await person.slash("fighter create", name=name)
    return await person.press(panel, "Save")


async def rename(person, panel, name):
    await person.press(panel, "Names")
    await person.pick(panel, "Rename", "The fighter")
    await person.fill_in(name=name, text="")


async def test_two_new_fighters_are_each_saved_from_their_own_panel(alice):
    first = await alice.slash("fighter create", name="First")
    second = await alice.slash("fighter create", name="Second")
    await alice.pick(second, "Base", "Chaplain")
    assert "**First**\n-# Force Commander" in (await alice.press(first, "Save")).text
    assert "**Second**\n-# Chaplain" in (await alice.press(second, "Save")).text
    assert "Unsaved drafts" not in (await alice.slash("fighter list")).menus


async def test_two_panels_on_one_fighter_each_save_what_they_show(alice):
    await saved(alice)
    first = await alice.slash("fighter edit", name="Aldric")
    await alice.pick(first, "Base", "Chaplain")
    second = await alice.slash("fighter edit", name="Aldric")
    assert "unsaved changes" in second.text
    await alice.pick(second, "Faction", "Orks")
    assert "Chaplain" in (await alice.press(first, "Save")).text
    await alice.press(second, "Save")
    assert "1 of 25" in await listed(alice)
    assert "Chaplain" not in await listed(alice)


async def test_an_import_over_a_namesake_has_its_own_draft_and_may_be_renamed(alice):
    await saved(alice)
    editing = await alice.slash("fighter edit", name="Aldric")
    imported = await bring(alice)
    await alice.press(imported, "Weapons")
    assert "**Save** replaces it" in imported.text
    assert "Iron halo" not in (await alice.press(editing, "Save")).text
    await rename(alice, imported, "Other")
    assert "replaces" not in imported.text
    await alice.press(imported, "Save")
    assert "2 of 25" in await listed(alice)


async def test_drafts_are_bounded_and_the_unsaved_ones_can_be_reached(server, alice):
    work = await alice.slash("fighter create", name="Work")
    drafts = Drafts(server.app.storage, server.guild.id, alice.id)
    idle = [await drafts.start("new-x", Build("X", "Chaplain")) for _ in range(MOST_DRAFTS)]
    assert [await drafts.find(each.id) for each in idle] == [None, *idle[1:]]
    panel = await alice.pick(await alice.slash("fighter list"), "Unsaved drafts", "Work")
    assert "### Work" in panel.text
    await alice.press(panel, "Discard")
    assert "### Nameless Champion" in (await alice.slash("fighter create")).text
    assert "Saved." in (await alice.press(work, "Save")).text


async def test_a_draft_and_buttons_from_the_first_release_still_work(server, alice):
    old = Document("draft:new", Build)
    await server.app.storage.database.write(
        old.put, Build("Old", "Chaplain"), server.guild.id, alice.id
    )
    message = await alice.slash("fighter list")
    await alice.send_ids(message, "build-base:new", values=["Force Commander"])
    await alice.send_ids(message, "build-save:new")
    assert "**Old**\n-# Force Commander" in message.text
    assert "saved or discarded" in (await alice.send_ids(message, "build-save:new"))[0].text


async def test_changing_faction_and_back_loses_nothing(alice):
    text = b'name = "A"\nbase = "Chaplain"\nwargear = ["Thunder hammer", "Power fist", "Bolter"]\n'
    await bring(alice, text + b'rename = { "Thunder hammer" = "Knock" }')
    before = (await alice.slash("fighter export", name="A")).file()
    panel = await alice.slash("fighter edit", name="A")
    await alice.pick(panel, "Faction", "Orks")
    assert "Thunder hammer" in panel.text.partition("set aside")[2]
    await alice.pick(panel, "Faction", "Eldar")
    await alice.pick(panel, "Faction", "Space Marines")
    assert "set aside" not in panel.text
    await alice.press(panel, "Save")
    assert (await alice.slash("fighter export", name="A")).file() == before


async def test_a_delete_can_be_called_off_and_spares_a_renamed_fighter(alice):
    await saved(alice)
    question = await alice.slash("fighter delete", name="Aldric")
    assert "Left as it was" in (await alice.press(question, "Keep it")).text
    question = await alice.slash("fighter delete", name="Aldric")
    panel = await alice.slash("fighter edit", name="Aldric")
    await rename(alice, panel, "Other")
    await alice.press(panel, "Save")
    assert "now called Other" in (await alice.press(question, "Delete")).text
    assert "1 of 25" in await listed(alice)


async def test_a_deleted_fighters_controls_say_so_without_its_id(alice, bob):
    card = await saved(alice)
    own = await alice.press(await alice.slash("duel challenge", opponent=bob), "My fighters")
    await saved(alice, "Other")
    await alice.press(await alice.slash("fighter delete", name="Aldric"), "Delete")
    assert "has been deleted" in (await alice.press(card, "Edit")).text
    assert "has been deleted" in (await alice.pick(own, "Yours", "Aldric")).text


async def test_a_ready_made_fighter_is_not_mistaken_for_the_players_namesake(alice):
    await saved(alice, "Subject Nine")
    card = await alice.pick(await alice.slash("fighter list"), "Ready-made", "Subject Nine")
    assert "Copy and edit" in card.buttons
    assert "Force Commander" not in (await alice.press(card, "Use in duels")).text


async def test_a_change_of_house_rules_can_be_cancelled(server):
    admin = server.join("admin", manage_guild=True)
    offer = await admin.slash("house-rules upload", file=("pack.toml", b'name = "Ours"'))
    assert "Left as it was" in (await admin.press(offer, "Cancel")).text
    assert "standard rules" in (await admin.slash("house-rules show")).text


async def test_rules_and_upgrades_go_by_their_names_and_wounds_by_the_duel(alice, bob):
    extras = b'rules = ["thick-skull"]\nupgrades = ["weapon-skill"]'
    card = await bring(alice, ALDRIC + extras)
    epic = await alice.slash("duel challenge", opponent=bob)
    assert " W3 " in card.text
    assert (await alice.press(epic, "Details")).text.count(" W5 ") == 2
    assert list(epic.options("bob: strike out")) == ["Thick skull"]
    panel = await alice.slash("fighter edit", name="Aldric")
    await alice.press(panel, "Upgrades")
    assert "Last stand" in panel.options("Extra rules")
    twice = await bring(
        alice, ALDRIC + b'upgrades = ["weapon-skill", "weapon-skill", "wepon-skill"]'
    )
    for message in (card, epic, panel, twice):
        assert "thick-skull" not in message.text
        assert "weapon-skill" not in message.text
    await alice.press(epic, "Withdraw")
    honour = await alice.slash("duel challenge", opponent=bob, mode="honour")
    assert " W3 " in (await alice.press(honour, "Details")).text


def test_no_base_is_offered_more_than_one_menu_holds():
    """A menu of several picks cannot go on to a second page."""
    catalogue = standard()
    assert len(catalogue.factions) <= OPTION_LIMIT
    for base, shelf in product(catalogue.bases, menus.PROMPTS):
        assert len(menus.options(Build("Bare", base.name), shelf, catalogue)) <= OPTION_LIMIT
