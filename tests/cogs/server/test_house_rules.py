import pytest

from referee.guild import house_rules
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import into_melee, play_out, start_duel
from tests.formats.test_house_rules import EXAMPLE


@pytest.fixture
async def admin(server):
    return server.join("admin", manage_guild=True)


async def upload(person, data=EXAMPLE):
    return await person.slash("house-rules upload", file=("pack.toml", data))


async def pack_name(server):
    return (await house_rules.of_guild(server.app.storage, server.guild.id)).name


async def test_a_pack_is_shown_confirmed_after_a_restart_and_reverted(server, admin, alice):
    assert b"Lobba" in (await alice.slash("house-rules download")).file()
    assert "Manage Server" in (await upload(alice)).text
    offer = await upload(admin)
    assert "60" in offer.text
    assert await pack_name(server) == ""
    await server.restart()
    await admin.press(offer, "Confirm")
    assert "Shoulder Barge" in (await alice.slash("house-rules show")).text
    assert (await alice.slash("house-rules download")).file() == EXAMPLE
    for expected in ("", "Border War"):
        await admin.press(await admin.slash("house-rules revert"), "Confirm")
        assert await pack_name(server) == expected


async def test_a_bad_pack_and_a_stale_confirm_change_nothing(server, admin):
    many = b'name = "x"\n' + b"".join(b'[[units]]\nname = "u%d"\n' % n for n in range(90))
    refusal = await upload(admin, many)
    assert b'"u89"' in refusal.file()
    assert not refusal.buttons
    stale = await upload(admin)
    await upload(admin, b'name = "Other"')
    assert "out of date" in (await admin.press(stale, "Confirm")).text
    assert await pack_name(server) == ""


async def test_a_lobby_keeps_the_pack_that_it_was_opened_with(server, admin, alice):
    await admin.press(await upload(admin), "Confirm")
    lobby = await alice.slash("rts new", faction="Orks", computer="easy")
    await admin.press(await admin.slash("house-rules revert", to="standard"), "Confirm")
    await alice.press(lobby, "Start")
    game = await server.game()
    assert game.pack == "Border War"
    assert game.state.setup.codex.unit("Orks", "Scrap gunner").points == 30


async def test_a_challenge_keeps_the_pack_that_it_was_opened_with(server, admin, alice, bob):
    await admin.press(await upload(admin), "Confirm")
    challenge = await alice.slash("duel challenge", opponent=bob, fighter="Castellan Voss")
    await admin.press(await admin.slash("house-rules revert"), "Confirm")
    await bob.send_ids(
        challenge, challenge.menu("Pick another")["custom_id"], values=["Castellan Voss"]
    )
    game = await server.game()
    assert game.pack == "Border War"
    assert game.lobby.fighters[1].name == "Castellan Voss"
    assert [each.name for each in game.lobby.attacks] == ["Shoulder Barge", "Reckless Swing"]


async def test_a_duel_offers_the_packs_attacks_to_the_end(server, admin):
    await admin.press(await upload(admin), "Confirm")
    card = await start_duel(server, mode="honour")
    await into_melee(server, card)
    assert any(label.startswith("Reckless Swing") for label in card.options("alice"))
    await play_out(server, card)


async def test_a_packs_prices_and_repeats_read_well(admin):
    pack = b"""name = "Cheap"
    [[bases]]
    name = "Acolyte"
    faction = "Orks"
    points = 1
    body = "infantry"
    profile = { ws = 1, bs = 1, s = 1, t = 1, w = 1, i = 1, a = 1, ld = 1 }
    issued = ["Choppa", "Choppa"]"""
    await admin.press(await upload(admin, pack), "Confirm")
    panel = await admin.slash("fighter create")
    await admin.pick(panel, "Faction", "Orks")
    await admin.pick(panel, "Base", "Acolyte")
    assert "Acolyte · 1 pt" in panel.options("Base")
    assert "1 point\n" in panel.text
    assert "2 × Choppa" in (await admin.press(panel, "Save")).text


async def test_a_factions_mining_training_and_ages_show_wherever_they_matter(server, admin, alice):
    pack = b"""name = "Crusade"
    factions = [{ name = "Space Marines", mining = 150, training = { Troops = 2 } }]
    units = [{ name = "Captain", ages = [3] }]"""
    await admin.press(await upload(admin, pack), "Confirm")
    for search, said in {
        "R13": "Miners of Space Marines earn 150% of the usual income.",
        "R16": "Buildings of Space Marines train 2 more Troops a turn.",
        "R19": "Captain needs age 3.",
        "Space Marines (faction)": "Captain 90 (needs age 3)",
    }.items():
        assert said in (await alice.slash("rules", search=search)).text
    assert "house rules" not in (await alice.slash("rules", search="Building wargear")).text

    panel = await alice.press(await start_campaign(server), "Give orders")
    about = {option["value"]: option["description"] for option in panel.menu("Train")["options"]}
    assert about["Tactical Marine miner"].startswith("Mines up to 10.5 a turn")
    assert about["Captain"].startswith("Needs age 3")
    assert about["Terminator"].startswith("Needs an Elites building · ")
    await alice.pick(panel, "Train", "🔒 Captain")
    assert "Captain needs age 3: research it first, for 400 points" in panel.text
    assert list(panel.buttons) == ["Back"]
    assert "Trains 4 Troops or 1 HQ" in (await alice.slash("rts inspect", unit="HQ1")).text
