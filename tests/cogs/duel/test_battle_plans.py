import json

from referee.kinds.duel import plans
from referee.timing.clocks import HOUR, MINUTE
from rules.duel.events import RoundBegan
from tests.cogs.duelling import against_the_computer, into_melee, start_duel

LONGEST = plans.QUICKEST + plans.USUAL_EXTRA + plans.DISTRACTED_EXTRA


async def follow(person, card, recall="Fight to the end", mix=(), **picks):
    panel = await person.press(card, "Battle plan")
    await person.pick(panel, "When to stop", recall)
    if mix:
        await person.pick(panel, "Mix", *mix)
    for menu, label in picks.items():
        await person.pick(panel, menu.title(), label)
    await person.press(panel, "Follow this plan")
    return panel


async def attacks_of(server, seat):
    entries = await server.app.storage.entries(await server.game())
    rounds = (e for entry in entries for e in entry.events if isinstance(e, RoundBegan))
    return [each.strikes[seat].attack for each in rounds]


async def test_two_plans_fight_at_once_as_they_were_told(server, alice, bob):
    card = await start_duel(server)
    await follow(alice, card, mix=["Parry", "Taunt"], opening="Open with Take Distance")
    assert (await server.game()).status == "active"
    await follow(bob, card)
    assert (await server.game()).status == "finished"
    first, *later = await attacks_of(server, 0)
    assert (first, set(later)) == ("take-distance", {"parry", "taunt"})
    assert set(await attacks_of(server, 1)) == {"plain"}
    assert "is over" in server.pings(alice)[-1]


async def test_a_plan_is_ready_after_a_while_like_a_person(server, alice, bob, monkeypatch):
    monkeypatch.setattr("rules.duel.roller.roll_plan", lambda terms, plan, sides, *_: sides)
    card = await start_duel(server, mode="honour", pace="hours")
    await follow(alice, card)
    waits = []
    for _ in range(6):
        await bob.press(card, "Plain attack")
        waits.append(0)
        while "alice is ready" not in card.text:
            assert waits[-1] <= LONGEST
            await server.wait(1)
            waits[-1] += 1
    assert (min(waits) >= plans.QUICKEST, len(set(waits)) > 2) == (True, True)
    assert server.pings(alice) == []


async def test_nothing_that_others_see_tells_a_plan_from_a_pick(server, alice, bob):
    card = await start_duel(server, mode="honour")

    async def seen():
        views = [card.parts, (await bob.press(card, "Battle plan")).parts]
        return json.dumps([*views, (await bob.press(card, "More")).parts])

    await alice.press(card, "Plain attack")
    by_hand = await seen()
    await follow(alice, card, mix=["Taunt"])
    assert await seen() == by_hand


async def test_a_plan_hands_back_when_asked_to_and_survives_a_restart(server, alice, bob):
    card = await start_duel(server, pace="hours")
    await follow(alice, card, recall="Stop after 3 rounds", mix=["Parry"])
    await server.restart(down_for=HOUR)
    await follow(bob, card, mix=["Parry"])
    assert len(await attacks_of(server, 0)) == 3
    await server.wait(3 * MINUTE)
    assert "your move" in server.pings(alice)[-1]
    assert "set to stop after 3 rounds" in (await alice.press(card, "Battle plan")).text


async def test_a_plan_can_be_stopped_and_fights_the_computer_at_once(server, alice):
    card = await against_the_computer(server, mode="arena")
    panel = await follow(alice, card, at="At a distance: shoot")
    assert ("duel is over" in panel.text, "Rematch" in card.buttons) == (True, True)
    card = await start_duel(server, mode="honour")
    panel = await follow(alice, card)
    await alice.press(panel, "Stop the plan")
    await server.bob.press(card, "Plain attack")
    await server.wait(LONGEST)
    assert (await server.game()).waiting == (0, 1)


async def test_with_no_clock_a_plan_still_chooses_after_its_opponent_has(server, alice, bob):
    card = await start_duel(server, pace="none")
    await into_melee(server, card)
    await follow(alice, card)
    for _ in range(2):
        await bob.press(card, "Plain attack")
    decision = (await server.game()).state.decision
    await server.wait(LONGEST)
    assert (await server.game()).state.decision > decision


async def test_the_panel_says_what_a_plan_did_and_why_it_stopped(server, alice):
    card = await against_the_computer(server, mode="arena", rules="balanced")
    left_open = await alice.press(card, "Battle plan")
    before = (await server.game()).duel.position.sides[0].wounds
    panel = await follow(alice, card, recall="Stop when I lose a wound")
    lost = before - (await server.game()).duel.position.sides[0].wounds
    assert "is off" not in panel.text
    assert f"and you lost {lost} wound" in panel.text
    assert "set to stop when you lost a wound" in panel.text
    assert "Go to the card" in panel.buttons

    await follow(alice, card)
    await alice.press(left_open, "Follow this plan")
    assert "The duel is over" in left_open.text
    assert ("wins" in left_open.text, list(left_open.buttons)) == (True, ["Go to the card"])


async def test_a_chosen_option_fits_a_phone(server, alice):
    panel = await alice.press(await start_duel(server, rules="balanced"), "Battle plan")
    labels = [label for menu in panel.menus if "Mix" not in menu for label in panel.options(menu)]
    assert "No special opening" in labels
    assert [label for label in labels if len(label) > 28] == []
    assert "draws at random from: Plain attack" in panel.text


async def test_the_panel_explains_the_read_under_rules_that_have_one(server, alice):
    for rules in ("balanced", "original"):
        panel = await alice.press(await start_duel(server, rules=rules), "Battle plan")
        assert ("Might beats Trick" in panel.text) == (rules == "balanced")
