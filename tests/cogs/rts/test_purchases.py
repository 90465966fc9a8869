import re

from rules.rts import game as campaign
from rules.rts.economy import construction
from rules.rts.geometry import Shape
from rules.rts.orders import Enter
from tests.cogs.campaigning import end_turn, put, rig, start_campaign


async def own_world(server):
    return campaign.view((await server.game()).campaign, 0).world


async def pool(server):
    return (await own_world(server)).players[0].pool


async def test_a_player_reads_what_a_unit_is_for_and_chooses_how_many(server, alice):
    panel = await alice.press(await start_campaign(server), "Give orders")
    before = await pool(server)
    about = {o["value"]: o["description"] for o in panel.menu("Train")["options"]}
    assert about["Terminator"].endswith("cracks bases · tough")
    await alice.pick(panel, "Train", "🔒 Terminator")
    assert "**Power fist**" in panel.text
    assert "Elites building" in panel.text
    await alice.press(panel, "Back")
    await alice.pick(panel, "Train", f"Scout · 11, leaves {before - 11}")
    assert await pool(server) == before
    await alice.press(panel, f"1 for 11, leaves {before - 11}")
    assert await pool(server) == before - 11
    await alice.pick(panel, "Train", "Scout ·")
    assert not any(label.startswith("2 for") for label in panel.buttons)
    await alice.press(panel, "Train every turn")
    assert f"Queues will spend 11, leaving {before - 22}" in panel.text


async def test_r7_a_buildings_price_includes_its_builders_mining(server, alice):
    card = await start_campaign(server)
    for _ in range(3):
        await end_turn(alice, card)
    panel = await alice.press(card, "Give orders")
    [label] = (label for label in panel.options("Build") if label.startswith("Resource dump"))
    price, left = map(int, re.findall(r"\d+", label))
    before = await pool(server)
    await alice.pick(panel, "Build", label)
    assert price > 50
    assert (before - price, await pool(server)) == (left, left)
    assert f"Your orders have spent {price}" in panel.text


async def test_several_upgrades_are_bought_and_undone_at_once(server, alice):
    card = await start_campaign(server)

    def at_a_station(field):
        construction.erect(field, 0, field.codex.building("upgrade-station"), Shape(3600, 200))
        return put(field, 0, "Devastator", *[(39, row) for row in range(5)]).label

    label, before = await rig(server, at_a_station), await pool(server)
    panel = await alice.press(card, "Give orders")
    await alice.pick(panel, "Order a squad", label)
    await alice.pick(panel, "Upgrade", "Lascannon")
    assert "cracks bases" in panel.text
    assert [label[0] for label in panel.buttons] == ["1", "2", "3", "B"]
    await alice.press(panel, f"2 for 40, leaves {before - 40}")
    assert await pool(server) == before - 40
    await alice.slash("rts undo")
    assert await pool(server) == before


async def test_the_panel_offers_hold_fire_and_a_choice_of_sergeant(server, alice):
    card = await start_campaign(server)

    def led_squad(field):
        squad = put(field, 0, "Tactical Marine", *[(1, row) for row in range(3, 9)])
        squad.models[0].upgrades = ("Sergeant",)
        return squad.label

    label = await rig(server, led_squad)
    panel = await alice.press(card, "Give orders")
    for choice, goes_in in (("Garrison, with the", True), ("Garrison, without", False)):
        await alice.pick(panel, "Order a squad", label)
        await alice.pick(panel, choice, "Garrison HQ1")
        [party] = (s for s in (await own_world(server)).squads if isinstance(s.task, Enter))
        assert any(model.upgrades for model in party.models) == goes_in
        await alice.press(panel, "Undo")
    await alice.pick(panel, "Queues", "HQ1")
    await alice.press(panel, "Hold fire")
    assert (await own_world(server)).buildings[0].holds_fire
    await alice.press(panel, "Fire at will")
    assert not (await own_world(server)).buildings[0].holds_fire


async def test_every_order_of_a_long_list_can_be_read(server, alice):
    await start_campaign(server)
    squads = await rig(server, lambda f: [put(f, 0, "Scout", (x, 20)) for x in range(9, 36, 3)])
    for squad, column in zip(squads, "ABCDEFGHI", strict=True):
        panel = await alice.slash("rts order move", squad=squad.label, to=f"{column}1")
    assert "After 2 earlier orders" in panel.text
    await alice.press(panel, "All")
    assert all(f"move to {column}1" in panel.text for column in "ABCDEFGHI")
