import json
import re

from tests.cogs.duelling import start_duel
from tests.cogs.fighters.test_fighters import bring


async def all_that_others_see(server, card):
    views = [card.parts]
    for person in (server.bob, server.carol):
        views += [(await person.press(card, label)).parts for label in ("Hints", "History")]
    copy = await server.bob.slash("duel status")
    views += [copy.parts, copy.file().hex(), card.file().hex()]
    views.append((await server.bob.pick(card, "alice", "Parry")).parts)
    # Discord numbers each upload afresh.
    return re.sub(r'/attachments/\d+/\d+|"attachment_id": "\d+"', "", json.dumps(views))


async def test_nothing_that_others_see_depends_on_the_secret_choice(server, alice):
    card = await start_duel(server, mode="honour")
    seen = set()
    for attack in ("Lunge", "Taunt", "Plain attack"):
        await alice.pick(card, "alice", attack)
        seen.add(await all_that_others_see(server, card))
    await alice.press(card, "Fight on")
    seen.add(await all_that_others_see(server, card))
    assert len(seen) == 1
    assert "alice is ready" in card.text
    assert "bob is choosing" in card.text


async def test_a_choice_can_change_survives_a_restart_and_is_then_revealed(server, alice, bob):
    card = await start_duel(server, mode="honour")
    await bob.pick(card, "bob", "Taunt")
    await bob.pick(card, "bob", "Take Distance")
    await server.restart()
    assert "You chose **Take Distance**" in (await bob.press(card, "Hints")).text
    await alice.pick(card, "alice", "Lunge")
    assert "**Lunge**" in card.text
    assert "**Take Distance**" in card.text


async def test_each_choice_says_what_it_does(server):
    card = await start_duel(server, mode="honour")
    descriptions = [option["description"] for option in card.menu("alice")["options"]]
    assert len(descriptions) > 10
    assert all(text.endswith(".") for text in descriptions)


async def test_a_fighter_with_more_choices_than_a_menu_holds_can_reach_them_all(server, alice, bob):
    wargear = ["Close combat weapon", "Power weapon", "Power fist", "Lightning claw"]
    wargear += ["Bolt pistol", "Plasma pistol", "Bolter"]
    await bring(alice, f'name = "A"\nbase = "Commander"\nupgrades = "fist"\n{wargear=}'.encode())
    card = await start_duel(server, mode="honour", fighter="A")
    panel = await alice.pick(card, "alice", "Other weapons")
    last = list(panel.menus)[-1]
    assert "Point Blank burst: Lightning claw, Bolter, no fist" in panel.options(last)
    await alice.pick(panel, last, "Point Blank burst: Lightning claw, Bolter, no fist")
    assert "alice is ready" in card.text
