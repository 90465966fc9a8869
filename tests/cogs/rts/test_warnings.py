import re

from tests.cogs.campaigning import put, rig, start_campaign, world_of


async def turn(server):
    return (await world_of(server)).players[0].turns


async def test_a_turn_with_nothing_to_regret_is_one_press(server, alice):
    card = await start_campaign(server, start="classic", pool_warning=True)
    await alice.press(card, "End turn")
    assert await turn(server) == 2


async def test_a_warning_is_given_everywhere_and_once_waved_through_stays_quiet(server, alice):
    card = await start_campaign(server, pool_warning=True)
    panel = await alice.press(card, "Give orders")
    for warning in (
        await alice.slash("rts end"),
        await alice.press(card, "End turn"),
        await alice.press(panel, "End turn"),
    ):
        assert warning.private
        assert "would be left unspent" in warning.text
    await alice.press(panel, "Back")
    assert "your orders" in panel.text
    assert await turn(server) == 1
    await alice.press(await alice.press(card, "End turn"), "End anyway")
    await server.restart()
    await alice.press(card, "End turn")
    assert await turn(server) == 3
    await rig(server, lambda field: setattr(field.world.players[0], "pool", 2000))
    assert "**2000 points**" in (await alice.press(card, "End turn")).text


async def test_end_anyway_does_not_wave_through_what_was_ordered_since(server, alice):
    card = await start_campaign(server, pool_warning=True)
    warning = await alice.press(card, "End turn")
    await alice.slash("rts order hold", squad="S1")
    await alice.press(warning, "End anyway")
    assert re.search(r"Idle miners: \D+ \(S1\)", warning.text)
    ending = warning.buttons["End anyway"]
    await alice.send_ids(warning, ending, ending)
    assert await turn(server) == 2


async def test_an_end_turn_button_from_the_release_ends_the_turn_at_once(server, alice):
    card, game = await start_campaign(server, pool_warning=True), await server.game()
    await alice.send_ids(card, f"rts-end:{game.id}:{game.campaign.decision}")
    assert await turn(server) == 2


async def test_a_home_base_in_danger_is_on_the_card_and_stops_the_turn(server, alice, bob):
    card = await start_campaign(server, bob, start="classic")

    def siege(field):
        field.world.terrain.clear()
        home = field.buildings(1)[0]
        column, row = home.x // 100 - 6, home.y // 100 - 3
        squad = put(field, 0, "Terminator", *[(column, row + n) for n in range(5)])
        field.mark(squad, "fresh")
        return squad.label

    label = await rig(server, siege)
    await alice.press(card, "End turn")
    assert "Home base HQ2" in card.text
    warning = await bob.press(card, "End turn")
    assert "Home base HQ2" in warning.text
    assert label in warning.text
    assert (await world_of(server)).seat == 1
