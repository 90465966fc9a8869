import re
from pathlib import Path

from referee.guild.ladder import ladder_of
from tests.cogs.fighters.typing_in import amend
from tests.formats.rosters.writing import (
    as_json,
    character,
    hero,
    roster,
    selection,
    tenth_row,
    tenth_weapon,
    zipped,
)


async def bring(person, *heroes, filename="list.rosz"):
    return await person.slash("fighter import", file=(filename, zipped(roster(*heroes))))


async def test_a_character_is_picked_across_a_restart_and_fights_unrated(server, alice, bob):
    last = hero("*Zoë* @everyone", selection("Power sword"), selection("_Cape_"))
    panel = await bring(alice, *(hero(f"Hero {n}") for n in range(27)), last, hero("Odd", A="D6"))
    assert 'Odd: A is "D6"' in panel.text
    await server.restart()
    await alice.press(panel, "Next")
    await alice.pick(panel, "Character", "28.")
    assert "Power sword → Power weapon" in panel.text
    assert "**Left out:** \\_Cape\\_" in panel.text
    assert "@everyone" not in panel.text
    assert "100 points · imported" in (await alice.press(panel, "Save")).text
    card = await alice.slash("duel challenge", opponent=bob)
    assert "face a fighter with its owner's figures" in card.text
    await bob.press(card, "Accept")
    await server.restart()
    game = await server.game()
    assert [fighter.weight for fighter in game.state.terms.fighters] == ["plasteel"] * 2
    assert ladder_of(game) is None


async def test_an_imported_fighter_is_kept_once(alice):
    old = await bring(alice, hero(), filename="misnamed.toml")
    await alice.press(old, "Save")
    await alice.press(old, "Save")
    assert "Zoë 2" in (await alice.press(await bring(alice, hero(WS="7")), "Save")).text
    assert "another roster" in (await alice.press(old, "Save")).text
    await alice.press(await alice.slash("fighter delete", name="Zoë"), "Delete")
    assert "1 of 25" in (await alice.slash("fighter list")).text


async def test_a_large_roster_is_refused_before_it_is_fetched(alice, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    answer = await alice.slash("fighter import", file=("big.ros", b" " * (5 * 2**20 + 1)))
    assert "5 MB" in answer.text


async def test_a_custom_fighter_s_file_is_placed_and_exported_whole(alice, bob):
    example = Path(__file__).parents[3] / "examples/marshal-oriel.toml"
    card = await alice.slash("fighter import", file=("oriel.toml", example.read_bytes()))
    assert "Marshal · Plasteel weight class · typed in" in card.text
    exported = (await alice.slash("fighter export", name="Marshal Oriel")).file()
    assert (await bob.slash("fighter import", file=("again.toml", exported))).text == card.text


def tenth_list(*more):
    warden = character(tenth_row(), tenth_weapon("Ash sword", "Melee|5|2+|5|-2|2|Lethal Hits"))
    return "list.json", as_json(roster(warden, *more, system="Warhammer 40,000 10th Edition"))


async def test_the_preview_shows_what_was_read_what_it_became_and_how_it_fares(alice):
    preview = await alice.slash("fighter import", file=tenth_list())
    assert "WS 2+ → 6" in preview.text.replace("\xa0", " ")
    assert "**Ash sword:** A5, S5, AP-2, D2 → S+1, AP3" in preview.text
    assert "**Weapon keywords left out:** Lethal Hits" in preview.text
    [(weight, score)] = re.findall(r"\*\*(\w+)\*\* weight class.*about \*\*(\d+)%", preview.text)
    assert int(score) <= 65
    assert "no special attacks, under the Original rules" in preview.text
    assert "older editions' scale" in preview.text
    assert (
        "**Figures left out:** Damage (Ash sword 2), as every wound costs one; Move; OC"
        in preview.text
    )
    card = await alice.press(preview, "Save")
    assert f"{weight} weight class · imported" in card.text
    assert f"{weight} is a weight class" in card.text
    assert "90 points" not in card.text


async def test_an_import_is_renamed_corrected_exported_and_imported_again(alice, bob):
    preview = await alice.slash("fighter import", file=tenth_list())
    panel = await alice.press(preview, "Rename or correct")
    await alice.press(panel, "Rename")
    await amend(alice, name="Oriel")
    assert "edited" not in panel.text
    await alice.press(panel, "Profile")
    await amend(alice, invulnerable="4+")
    card = await alice.press(panel, "Save")
    assert "**Oriel**" in card.text
    assert "imported, then edited" in card.text
    assert "3+ armour, 4+ invulnerable" in card.text
    assert "Save" in preview.buttons
    exported = (await alice.slash("fighter export", name="Oriel")).file()
    again = await bob.slash("fighter import", file=("oriel.toml", exported))
    assert again.text == card.text.replace("Saved.", "Imported.")


async def test_the_last_of_the_most_characters_can_be_reached(alice):
    panel = await bring(alice, *(hero(f"Hero {n}") for n in range(250)))
    for _ in range(9):
        await alice.press(panel, "Next")
    await alice.pick(panel, "Character", "250.")
    assert "Hero 249" in (await alice.press(panel, "Save")).text


async def test_a_text_export_is_told_what_to_export_instead(alice):
    text = "Ash Host (990 Points)\n\nCHARACTERS\n\nWarden (80 Points)\n  • 1x Ash sword\n"
    for encoding in ("utf-8", "utf-16"):
        answer = await alice.slash("fighter import", file=("message.txt", text.encode(encoding)))
        assert "no profiles" in answer.text
        assert "New Recruit" in answer.text


async def test_a_list_with_no_characters_says_so(alice):
    assert "this list has none" in (await bring(alice)).text
