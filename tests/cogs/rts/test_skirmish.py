"""What a skirmish's card, report, warnings and autopilot say of the race."""

import re

from tests.cogs.campaigning import end_turn, put, rig, start_campaign, world_of


async def skirmish(server, bob):
    return await start_campaign(server, bob, start="skirmish", layout="motherlode")


def at_the_mine(seat, score=0):
    def change(field):
        put(field, seat, field.codex.units_of(field.faction(seat).name)[0].name, (36, 28))
        field.world.players[seat].score = score

    return change


async def finish_the_round(server, *people):
    turn = (await world_of(server)).players[0].turns
    while not (world := await world_of(server)).outcome and world.players[0].turns == turn:
        await end_turn(people[world.seat])


async def test_the_card_says_how_to_win_and_an_idle_army_is_warned(server, alice, bob):
    card = await skirmish(server, bob)
    for words in ("First to 8 wins", "Nobody holds M5", "move squads to M5"):
        assert words in card.text
    assert "You hold no contested mine" in (await alice.slash("rts end")).text
    await alice.slash("rts order move", squad="all", to="M5")
    assert "You hold no contested mine" not in (await alice.slash("rts status")).text


async def test_the_card_gives_the_score_once_and_the_target_wins(server, alice, bob):
    card = await skirmish(server, bob)
    await rig(server, at_the_mine(0, score=6))
    await finish_the_round(server, alice, bob)
    assert "scored 1" not in card.text
    assert "M5 scores for alice" in (await bob.press(card, "Every roll")).text
    assert "wins.**\n🔵 alice: **7**, holding M5\n🔶 bob: **0**\n" in card.text
    await finish_the_round(server, alice, bob)
    assert "alice wins by holding the mines" in card.text
    assert "**alice** scored 1, for M5" in card.text
    assert "scored 8 of 8" in card.text


async def test_the_autopilot_stops_when_an_enemy_takes_the_lead(server, alice, bob):
    await skirmish(server, bob)
    await alice.slash("rts autopilot", turns=10)
    await rig(server, at_the_mine(1))
    await end_turn(bob)
    assert "An enemy has scored, and leads you by 1." in (await alice.slash("rts status")).text


async def test_a_balanced_campaign_is_rated_on_a_ladder_of_its_own(server, alice, bob):
    await start_campaign(server, bob, start="skirmish", layout="motherlode", rules="balanced")
    await rig(server, at_the_mine(1, score=7))
    await finish_the_round(server, alice, bob)
    own = (await alice.slash("ladder", board="balanced-campaign")).text
    assert own.index("bob") < own.index("alice")
    assert "No rated games yet" in (await alice.slash("ladder", board="campaign")).text


async def test_each_dip_in_income_is_explained_to_the_point(server, alice, bob):
    await skirmish(server, bob)
    promised, dips = [], []
    for _ in range(3):
        text = (await alice.slash("rts status")).text
        promised.append(int(re.search(r"next income (?:about )?(\d+)", text)[1]))
        dips.append(sum(map(int, re.findall(r"Income dips by (\d+) while", text))))
        await finish_the_round(server, alice, bob)
    assert any(dips)
    assert dips == [max(promised) - each for each in promised]


async def test_mine_hints_and_menus_keep_the_word_points_for_money(server, alice, bob):
    await skirmish(server, bob)
    await rig(server, at_the_mine(1))
    await alice.slash("rts order move", squad="all", to="M5")
    text = (await alice.slash("rts status")).text
    [hint] = [line for line in text.splitlines() if "The enemy has" in line]
    place = next(iter(await alice.suggestions("rts order move", "to")))
    for words in (hint, place):
        assert "troop strength" in words
        assert "point" not in words


async def test_the_menu_of_places_says_how_far_a_contested_mine_is(server, alice, bob):
    await skirmish(server, bob)
    await finish_the_round(server, alice, bob)
    far = await rig(server, lambda field: put(field, 0, "Tactical Marine", (36, 44)))
    near = await rig(server, lambda field: put(field, 0, "Terminator", (36, 28)))
    for squad, words in ((far, "about 3 moves away"), (near, "scores each round")):
        panel = await alice.slash("rts status")
        await alice.pick(panel, "Order a squad", f"{squad.label}:")
        [mine] = (each for each in panel.menu("Move to")["options"] if each["value"] == "M5")
        assert words in mine["description"]
