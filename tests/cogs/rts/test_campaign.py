import io

import pytest
from PIL import Image

from rules.rts import game as campaign
from rules.rts import lattice
from rules.rts.orders import AttackTarget, Enter, GoTo
from tests.cogs.campaigning import end_turn, put, rig, start_campaign, world_of


async def own_view(server):
    return campaign.view((await server.game()).campaign, 0)


async def test_a_campaign_is_played_from_new_to_victory_with_a_restart(server, alice, bob):
    lobby = await alice.slash("rts new", faction="tau", start="quick")
    await bob.slash("rts join", faction="imperial guard")
    await alice.press(lobby, "Start")
    card = await server.card()
    plan = [("rts research", {"age": age}) for age in "234"] + [("rts build heavy-support", {})]
    plan.insert(0, ("rts train", {"unit": "miner", "repeat": True}))
    plan.append(("rts train", {"unit": "hammerhead gunship", "repeat": True}))
    while "wins" not in card.text:
        world = await world_of(server)
        if world.seat == 1:
            await end_turn(bob, card)
            continue
        while plan and "✓" in (await alice.slash(plan[0][0], **plan[0][1])).text:
            plan.pop(0)
        if world.turn == 12:
            await server.restart()
        if not plan:
            await alice.slash("rts order attack", squad="ALL", target="hq2")
        await end_turn(alice)
    assert "alice wins by conquest" in card.text
    assert Image.open(io.BytesIO(card.file())).width > 400
    assert "Railgun" in (await bob.press(card, "Every roll")).text


async def test_the_lobby_seats_players_with_their_factions_and_troops(server, alice, bob, carol):
    lobby = await alice.slash("rts new", chapter="**Blood** Angels", turn_limit=7)
    assert "Start" not in lobby.buttons
    await bob.pick(lobby, "Join as", "Orks")
    troops = await bob.press(lobby, "My troops")
    await bob.press(troops, "Remove all")
    await bob.pick(troops, "Add one", "Gretchin miner")
    await bob.pick(troops, "Add one", "Ork Boy · 6")
    await carol.press(lobby, "Join")
    await alice.pick(lobby, "Computer", "Add a computer: easy")
    assert "four seats" in (await server.join("dave").slash("rts join")).text
    await carol.press(lobby, "Leave")
    assert "\\*\\*Blood\\*\\* Angels (Space Marines)" in lobby.text
    assert "Only alice" in (await bob.press(lobby, "Start")).text
    await alice.press(lobby, "Start")
    game = await server.game()
    assert game.computers == {2: "easy"}
    assert game.campaign.setup.turn_limit == 7
    orks = [(m.unit, m.mining) for s in game.campaign.world.squads if s.seat == 1 for m in s.models]
    assert sorted(orks) == [("Gretchin", True), ("Ork Boy", False)]


async def test_r2_players_can_place_the_mines(server, alice):
    card = await start_campaign(server, mines="players")
    panel = await alice.press(card, "Give orders")
    await alice.press(panel, "Choose a square")
    assert "no room" in (await alice.fill_in(answer="A1")).text
    while "Choose for me" in panel.buttons:
        await alice.press(panel, "Choose for me")
    assert len((await world_of(server)).mines) == 6
    assert "End turn" in card.buttons


async def test_a_routine_turn_takes_three_presses_and_the_computer_answers_at_once(server, alice):
    card = await start_campaign(server)
    panel = await alice.press(card, "Give orders")
    assert "next income" in panel.text
    await alice.pick(panel, "Build or research", "Age 2")
    await alice.press(panel, "End turn")
    assert "Turn 2 of 100: alice" in card.text
    assert "age 2" in card.text
    assert len(server.posts()) == 1


async def test_build_elites_works_as_typed_or_says_how_to_get_there(server, alice):
    await start_campaign(server, start="classic")
    await alice.slash("rts end")
    refusal = (await alice.slash("rts build elites")).text
    assert "needs age 2: research costs 400 points, you have" in refusal
    assert "about" in refusal
    await rig(server, lambda field: setattr(field.world.players[0], "pool", 700))
    await alice.slash("rts research", age="Age 2")
    panel = await alice.slash("rts build elites")
    assert "Build Elites in" in panel.text
    assert 'within 6"' in (await alice.slash("rts build elites", at="g5")).text
    await alice.pick(panel, "Put that building", "Near your miners")
    assert [b.kind for b in (await own_view(server)).world.buildings].count("elites") == 1


async def test_planned_orders_are_private_and_can_all_be_undone(server, alice, bob):
    card = await start_campaign(server, bob)
    public = card.text, card.file(), (await bob.slash("rts map")).file()
    before = (await own_view(server)).world
    await alice.slash("rts research", age="2")
    await alice.slash("rts train", unit="tactical marines", count=2)
    panel = await alice.slash("rts order move", squad="s1", to="d4 NE")
    await bob.slash("rts status")
    assert (card.text, card.file(), (await bob.slash("rts map")).file()) == public
    assert "Tactical" not in (await bob.press(card, "As text")).text
    await alice.press(panel, "Undo")
    await alice.slash("rts undo")
    await alice.slash("rts undo")
    assert (await own_view(server)).world == before
    assert "nothing to undo" in (await alice.slash("rts undo")).text


async def test_undo_takes_back_one_command_however_many_squads_it_moved(server, alice):
    await start_campaign(server)
    first, second = await rig(
        server, lambda field: [put(field, 0, "Captain", (x, 0)).label for x in (20, 26)]
    )
    for squad in (first, second, "all"):
        await alice.slash("rts order attack", squad=squad, target="hq2")
    assert len((await server.game()).campaign.planned) >= 4
    for left in (2, 1, 0):
        await alice.slash("rts undo")
        assert len((await server.game()).campaign.planned) == left


@pytest.mark.parametrize(
    ("who", "command", "options", "reason"),
    [
        ("alice", "rts order move", {"squad": "S1", "to": "Z9"}, "off the board"),
        ("alice", "rts order move", {"squad": "S1", "to": "@everyone"}, "not a place"),
        ("alice", "rts order move", {"squad": "S2", "to": "C4"}, "not yours"),
        ("alice", "rts order hold", {"squad": "S99"}, "Nothing on the map"),
        ("alice", "rts order attack", {"squad": "S1", "target": "HQ1"}, "Name an enemy"),
        ("alice", "rts order split", {"squad": "S1", "models": 50}, "must stay"),
        ("alice", "rts train", {"unit": "Captain"}, "costs 90 points"),
        ("alice", "rts train", {"unit": "Terminator"}, "/rts build elites"),
        ("alice", "rts train", {"unit": "Tactikal Marine"}, "Did you mean"),
        ("alice", "rts research", {"age": "4"}, "needs ages 2 and 3"),
        ("alice", "rts upgrade", {"squad": "S1", "upgrade": "sergeant"}, "upgrade station"),
        ("bob", "rts end", {}, "alice's turn"),
        ("carol", "rts build elites", {}, "/rts new"),
    ],
)
async def test_an_illegal_order_gets_a_private_reason(server, bob, who, command, options, reason):
    await start_campaign(server, bob, start="classic")
    revision = (await server.game()).revision
    answer = await getattr(server, who).slash(command, **options)
    assert answer.private
    assert reason in answer.text
    assert (await server.game()).revision == revision


async def test_double_presses_buy_once_and_end_one_turn(server, alice):
    card = await start_campaign(server)
    panel = await alice.press(card, "Give orders")
    await alice.pick(panel, "Train", "Captain")
    [train] = (custom_id for label, custom_id in panel.buttons.items() if "1 for 90" in label)
    await alice.send_ids(panel, train, train)
    assert len((await own_view(server)).planned) == 1
    await alice.slash("rts research", age="2")
    await alice.send_ids(card, card.buttons["End turn"], card.buttons["End turn"])
    assert (await world_of(server)).turn == 2


async def test_the_panel_reaches_every_order(server, alice):
    card = await start_campaign(server)
    await rig(server, lambda f: put(f, 0, "Tactical Marine", *[(1, row) for row in range(3, 9)]))
    panel = await alice.press(card, "Give orders")

    async def squad_page():
        await alice.pick(
            panel, "Order a squad", next(o for o in panel.options("Order") if "Tactical" in o)
        )

    async def marines():
        return [
            s
            for s in (await own_view(server)).world.squads
            if s.models[0].unit == "Tactical Marine"
        ]

    await squad_page()
    await alice.pick(panel, "Move to", "A square")
    await alice.fill_in(answer="c4")
    assert (await marines())[0].task == GoTo(1500, 2100)
    await squad_page()
    await alice.pick(panel, "Attack, and", "HQ2")
    assert (await marines())[0].task == AttackTarget(2, charge=True)
    await squad_page()
    await alice.press(panel, "Split")
    await alice.fill_in(answer="2")
    await squad_page()
    await alice.pick(panel, "Mine, join", "Garrison HQ1")
    assert [(len(s.models), s.task) for s in await marines()] == [
        (4, Enter(1)),
        (2, AttackTarget(2, True)),
    ]
    await alice.pick(panel, "Queues", "HQ1")
    await alice.pick(panel, "Train every turn", "Scout ·")
    await alice.pick(panel, "Send new models", "A square")
    await alice.fill_in(answer="E2")
    assert "Queue: Scout · New models: move to E2" in panel.text
    await alice.press(panel, "Back")
    await alice.pick(panel, "Build or research", "Age 3")
    await alice.press(panel, "End turn")
    assert "age 3 and 2 Scouts" in card.text


async def test_autocomplete_shows_prices_and_what_is_affordable(server, alice):
    await start_campaign(server, start="classic")
    units = await alice.suggestions("rts train", "unit")
    assert any(name.startswith("🔒 Captain · 90") for name in units)
    assert any("Scout miner · " in name and "🔒" not in name for name in units)
    assert "HQ2" in (await alice.suggestions("rts order attack", "target", squad="S1")).values()
    assert "C4" in (await alice.suggestions("rts order move", "to", "c4", squad="S1")).values()


async def test_a_spectator_can_zoom_and_see_a_squads_reach(server, carol):
    card = await start_campaign(server)
    options = ({}, {"zoom": "b2"}, {"squad": "s1"})
    assert len({(await carol.slash("rts map", **each)).file() for each in options}) == 3
    assert "watching" in (await carol.press(card, "End turn")).text


async def test_resigning_needs_a_second_press(server, alice, bob):
    card = await start_campaign(server, bob)
    question = await bob.slash("rts resign")
    assert "wins" not in card.text
    await bob.press(question, "Keep playing")
    assert "wins" not in card.text
    await bob.press(await bob.slash("rts resign"), "Resign")
    assert "alice wins\n" in card.text


async def test_four_players_with_150_models_each_break_no_limit(server, alice, bob, carol):
    people = bob, carol, server.join("dave", nick="*" * 32)
    card = await start_campaign(server, *people)

    def fill(field):
        cells = sorted(
            lattice.centres(field.free), key=lambda at: abs(at[0] - 3600) + abs(at[1] - 2400)
        )
        for seat in range(4):
            unit = next(u for u in field.codex.units_of(field.faction(seat).name) if u.can_mine)
            have = sum(len(squad.models) for squad in field.squads(seat))
            for x, y in cells[seat::4][: 150 - have]:
                put(field, seat, unit.name, (x // 100, y // 100))

    await rig(server, fill)
    panel = await alice.press(card, "Give orders")
    rest = await alice.pick(panel, "Order a squad", list(panel.options("Order a squad"))[-1])
    await alice.press(await alice.pick(rest, next(iter(rest.menus)), "S"), "Threats")
    await alice.press(card, "Inspect")
    await alice.suggestions("rts order attack", "squad")
    await end_turn(alice, card)
    for label in ("Every roll", "As text"):
        await alice.press(await alice.press(card, label), "Last")
    assert "lost" in card.text


async def test_a_campaign_that_one_has_left_does_not_block_the_next(server, alice, bob, carol):
    await start_campaign(server, bob, carol)
    await alice.press(await alice.slash("rts resign"), "Resign")
    await start_campaign(server)
    assert "✓ Research age 2" in (await alice.slash("rts research", age="2")).text
