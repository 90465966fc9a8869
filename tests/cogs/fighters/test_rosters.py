from pathlib import Path

from referee.guild.ladder import ladder_of
from tests.formats.rosters.writing import hero, roster, selection, zipped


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
    assert "approves: custom fighter" in card.text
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
    assert "Marshal · Plasteel, by how it fares · typed in" in card.text
    exported = (await alice.slash("fighter export", name="Marshal Oriel")).file()
    assert (await bob.slash("fighter import", file=("again.toml", exported))).text == card.text
