import io

from PIL import Image

from rules.rts.units import garrisons
from tests.cogs.campaigning import end_turn, put, rig, start_campaign


def veterans(field):
    squad = put(field, 0, "Tactical Marine", *[(30, row) for row in range(20, 25)])
    squad.models[1].upgrades = ("Sergeant", "Power fist")
    captain = put(field, 0, "Captain", (30, 25))
    field.remove(captain)
    captain.models[0].wounds = 1
    squad.models += captain.models
    return squad.label


def alts(message):
    return [item["description"] for part in message.parts for item in part.get("items", ())]


async def test_a_datasheet_has_every_models_wounds_weapons_and_keywords(server, carol):
    await start_campaign(server)
    label = await rig(server, veterans)
    assert label in (await carol.suggestions("rts inspect", "unit", "captain")).values()
    sheet = await carol.slash("rts inspect", unit=label.lower())
    assert sheet.private
    for fact in (
        "**4 × Tactical Marine** · 1 wound each",
        "**1 × Tactical Marine with Sergeant and Power fist**",
        "**1 × Captain** · 1/3 wounds",
        "3+ armour save · 4+ invulnerable save",
        '**Boltgun**: 24", Rapid Fire, Strength 4, AP 5',
        "Unwieldy",
    ):
        assert fact in sheet.text
    meanings = await carol.press(sheet, "Special rules")
    assert "**Unwieldy**: It strikes at Initiative 1" in meanings.text
    assert "Nothing on the map" in (await carol.slash("rts inspect", unit="S99")).text


async def test_a_buildings_datasheet_has_its_damage_guns_and_occupants(server, carol):
    card = await start_campaign(server)

    def besiege(field):
        home, squad = field.buildings(0)[0], put(field, 0, "Scout", (30, 20))
        squad.models[0].x, squad.models[0].y, home.wounds = home.x, home.y, 3
        garrisons.try_to_enter(field, squad, home)
        return squad.label

    label = await rig(server, besiege)
    menus = await carol.press(card, "Inspect")
    [forces] = (name for name in menus.menus if "alice" in name)
    sheet = await carol.pick(menus, forces, "HQ1")
    for fact in ("3/7 hull points", "Armour 13", "**Lascannon**", f"Inside: {label}: Scout"):
        assert fact in sheet.text


async def test_only_its_owner_sees_a_units_orders_and_new_models(server, alice, bob, carol):
    await start_campaign(server, bob)

    async def seen_by(person):
        sheets = [await person.slash("rts inspect", unit=unit) for unit in ("S1", "HQ1")]
        texts = [sheet.text for sheet in sheets]
        threats = await person.press(sheets[0], "Threats")
        return texts, threats.file(), await person.suggestions("rts inspect", "unit")

    before = await seen_by(bob), await seen_by(carol)
    await alice.slash("rts order move", squad="S1", to="D4")
    await alice.slash("rts order hold-fire", building="HQ1")
    await alice.slash("rts train", unit="Captain")
    assert (await seen_by(bob), await seen_by(carol)) == before
    (squad, home), _, offered = await seen_by(alice)
    assert "Order: move to D4" in squad
    assert "Guns: hold fire" in home
    assert any("Captain" in name for name in offered)
    assert not any("Order" in text or "Guns" in text for text in before[0][0])


async def test_a_fight_brings_a_close_up_a_warning_and_a_threat_view(server, alice, bob):
    card = await start_campaign(server, bob)
    assert len(card.stored.attachments) == 1

    def face_off(field):
        field.world.terrain.clear()
        enemy = field.codex.units_of(field.faction(1).name)[0].name
        ours = put(field, 0, "Terminator", *[(35, row) for row in range(1, 9)])
        return ours.label, put(field, 1, enemy, (45, 4)).label

    ours, theirs = await rig(server, face_off)
    threats = await bob.press(await bob.slash("rts inspect", unit=theirs), "Threats")
    assert f"{ours}: 8 Terminators can shoot and can charge" in threats.text
    assert f"Can shoot it: {ours}" in alts(threats)[0]
    await end_turn(alice, card)
    assert alts(card)[1].startswith("The fight in")
    assert Image.open(io.BytesIO(card.file(1))).width > 400
    assert "The main fight" in (await alice.press(card, "As text")).text


async def test_no_page_speaks_of_a_turn_before_the_first(server, alice):
    card = await start_campaign(server, mines="players")
    for shown in (card, await alice.press(card, "Give orders")):
        assert "turn 0" not in (shown.text + alts(shown)[0]).lower()
    assert "Watch the turn" not in card.buttons


async def test_the_card_the_panel_and_the_text_agree_on_where_the_losses_were(server, alice, bob):
    card = await start_campaign(server, bob)

    def last_stand(field):
        ours = put(field, 0, "Terminator", *[(35, row) for row in range(20, 28)])
        enemy = field.squads(1)[0].models[0].unit
        theirs = put(field, 1, enemy, (36, 24))
        ours.foes, theirs.foes = [theirs.id], [ours.id]
        return put(field, 1, enemy, (66, 4)).label

    bystander = await rig(server, last_stand)
    await end_turn(alice, card)
    squares = alts(card)[1].removeprefix("The fight in ").split(".")[0]
    assert f"is in {squares}." in (await bob.press(card, "As text")).text
    await bob.slash("rts order move", squad=bystander, to="K2")
    assert squares in alts(await bob.press(card, "Give orders"))[1]
