"""A campaign's lobby, its rematch, and what the autopilot tells its player."""

from functools import partial

from tests.cogs.campaigning import end_turn, put, rig, start_campaign


async def test_the_lobby_shows_what_the_starting_miners_will_earn(alice):
    lobby = await alice.slash("rts new", faction="Orks")
    assert "6 × Ork Boy miner: about 16 points a turn, and 53 once the mine is full" in lobby.text


async def test_only_the_host_can_remove_a_guest(server, alice, bob, carol):
    lobby = await alice.slash("rts new")
    await bob.press(lobby, "Join")
    await carol.press(lobby, "Join")
    assert "who opened the lobby" in (await carol.pick(lobby, "Remove a guest", "Remove bob")).text
    menu = lobby.menu("Remove a guest")["custom_id"]
    await alice.pick(lobby, "Remove a guest", "Remove bob")
    [again] = await alice.send_ids(lobby, menu, values=[str(bob.id)])
    assert "already left" in again.text
    assert [player.name for player in (await server.game()).players] == ["alice", "carol"]


async def test_a_rematch_keeps_options_armies_and_computers_and_seats_nobody_unasked(
    server, alice, bob, carol
):
    options = {"faction": "Space Marines", "chapter": "Iron Owls", "computer": "easy"}
    lobby = await alice.slash("rts new", start="quick", turn_limit=1, duels=1, **options)
    await bob.pick(lobby, "Join as", "Tau")
    await alice.press(lobby, "Start")
    card, first = await server.card(), await server.game()
    rematch = f"rts-rematch:{first.id}"
    assert "Finish this campaign first" in (await bob.send_ids(card, rematch))[0].text
    while (first := await server.game()).status == "active":
        await end_turn({0: alice, 2: bob}[first.waiting[0]])
    assert "You are watching" in (await carol.send_ids(card, rematch))[0].text

    [lobby] = await bob.send_ids(card, rematch)
    load, armies = partial(server.app.storage.load, first.guild_id), first.campaign.setup.armies
    game = await load((await load(first.id)).rematch)
    assert [player.user_id for player in game.players] == [bob.id, None]
    assert (game.lobby.quick, game.lobby.turn_limit, game.lobby.duels) == (True, 1, 1)
    assert "already been opened" in (await alice.send_ids(card, rematch))[0].text
    assert "Everyone starts afresh" in lobby.text
    lobby.id = game.place.message_id
    await alice.press(lobby, "Join")
    game = await load(game.id)
    assert (game.lobby.armies, game.computers) == (list(reversed(armies)), {1: "easy"})


async def test_the_autopilot_names_the_enemy_that_stopped_it_and_what_is_left(server, alice, bob):
    card = await start_campaign(server, bob, start="classic")
    await alice.slash("rts autopilot", buy="miners, 5 terminators")

    def approach(field):
        squad = put(field, 1, field.codex.units_of(field.faction(1).name)[0].name, (1, 24))
        field.mark(squad, "fresh")
        return f"{squad.models[0].unit} ({squad.label})"

    enemy = await rig(server, approach)
    await bob.press(card, "End turn")
    text = (await alice.slash("rts status")).text
    assert f"An enemy has come near: {enemy}." in text
    assert "Miners, until the mine is full; Age 2; Elites building; 5 × Terminator" in text


async def test_the_card_points_to_teams_and_offers_them_once_there_are_rivals(server, alice, bob):
    lobby = await alice.slash("rts new", preset="skirmish")
    assert not any("Teams" in menu for menu in lobby.menus)
    await bob.press(lobby, "Join")
    assert "All are enemies. For allies, alice picks **Teams**." in lobby.text
    assert "who opened the lobby" in (await bob.pick(lobby, "Teams", "Two teams")).text
    await alice.pick(lobby, "Teams", "People against computers")
    assert "All are enemies" not in lobby.text
    for _ in range(2):
        await alice.pick(lobby, "Computer", "Add a computer: easy")
    await alice.press(lobby, "Start")
    assert (await server.game()).campaign.setup.teams == (1, 1, 2, 2)


async def test_the_card_recommends_only_what_is_not_chosen_and_keeps_its_hash_short(server, alice):
    lobby = await alice.slash("rts new")
    assert "Ways to play (try Skirmish)" in lobby.menus
    await alice.pick(lobby, "Ways to play", "Skirmish")
    assert "Ways to play" in lobby.menus
    assert f"`{(await server.game()).commitment[:32]}`" in lobby.text


async def test_a_troops_panel_from_before_the_start_changed_leads_to_a_new_one(alice):
    lobby = await alice.slash("rts new", preset="skirmish")
    panel = await alice.press(lobby, "My troops")
    await alice.pick(lobby, "Ways to play", "Classic")
    refusal = await alice.pick(panel, "Age", "Age 3")
    assert "The lobby has changed" in refusal.text
    assert "Left for your pool" in (await alice.press(refusal, "My troops")).text
