"""Presets, options, teams and armies in a campaign's lobby."""

import pytest

from formats.house_rules.builtin import balanced
from referee.timing.clocks import DAY, HOUR
from rules.rts import presets
from rules.rts.presets import PRESETS, CampaignOptions
from rules.rts.skirmish import armies
from rules.ruleset import standard


async def lobby_of(server):
    return (await server.game()).lobby


async def rematch(server, person):
    """The lobby that they open for the game just finished."""
    finished = await server.game()
    await server.wait(1)
    [lobby] = await person.send_ids(await server.card(), f"rts-rematch:{finished.id}")
    lobby.id = (await server.game()).place.message_id
    return lobby


async def test_a_newcomer_starts_the_recommended_game_in_three_presses(server, alice):
    lobby = await alice.slash("rts new")
    assert (await lobby_of(server)).options == CampaignOptions(turn_limit=100)
    await alice.pick(lobby, "Ways to play", "Skirmish (recommended)")
    assert "Skirmish · turns together · Balanced rules" in lobby.text
    assert "First to 16 wins" in lobby.text
    assert lobby.file().startswith(b"\x89PNG")
    await alice.pick(lobby, "Computer", "Add a computer: easy")
    await alice.press(lobby, "Start")
    game = await server.game()
    setup, factions = game.campaign.setup, [army.faction for army in game.campaign.setup.armies]
    wanted = PRESETS["skirmish"].options
    assert setup == presets.make_setup(wanted, balanced().codex, factions, setup.seed)
    assert game.kind.ladder(game) == "balanced-campaign"


async def test_the_play_card_leads_to_the_recommended_preset(alice):
    lobby = await alice.press(await alice.slash("play"), "Start a skirmish")
    assert "Skirmish · turns together · Balanced rules" in lobby.text
    assert "at 1 day a move" in lobby.text
    assert "It needs a rival" in lobby.text
    await alice.pick(lobby, "Computer", "Add a computer: easy")
    assert "It needs a rival" not in lobby.text


@pytest.mark.parametrize("key", PRESETS)
async def test_each_preset_starts_its_own_game_whichever_was_picked_before(server, alice, bob, key):
    preset = PRESETS[key]
    lobby = await alice.slash("rts new", preset="classic" if key == "skirmish" else "skirmish")
    await bob.press(lobby, "Join")
    await alice.pick(lobby, "Ways to play", preset.name)
    await alice.press(lobby, "Start")
    setup = (await server.game()).campaign.setup
    codex = (balanced() if preset.rules == "balanced" else standard()).codex
    factions = [army.faction for army in setup.armies]
    assert setup == presets.make_setup(preset.options, codex, factions, setup.seed)


async def test_a_skirmish_of_three_is_shown_the_triangle_until_a_fourth_sits(alice, bob, carol):
    lobby = await alice.slash("rts new", preset="skirmish")
    await bob.press(lobby, "Join")
    for_two = lobby.file()
    await carol.press(lobby, "Join")
    assert lobby.file() != for_two
    assert all(words in lobby.text for words in ("Triangle", "First to 12", "get this map"))
    await alice.pick(lobby, "Computer", "Add a computer: easy")
    assert all(words in lobby.text for words in ("Front line", "First to 10", "About 11 rounds"))
    assert "get this map" not in lobby.text


async def test_the_skirmish_preset_is_played_at_a_day_a_move(server, alice, bob):
    lobby = await alice.slash("rts new")
    assert (
        "About 11 rounds, up to 11 days" in lobby.menu("Ways to play")["options"][0]["description"]
    )
    await alice.pick(lobby, "Ways to play", "Skirmish")
    assert "up to 11 days at 1 day a move" in lobby.text
    await alice.pick(lobby, "Ways to play", "Classic")
    assert "at 2 days a move" in lobby.text
    await alice.pick(lobby, "Ways to play", "Skirmish")
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Start")
    await server.wait(DAY - HOUR)
    assert not (await server.game()).timing.misses
    await server.wait(2 * HOUR)
    assert (await server.game()).timing.misses == {0: 1, 1: 1}


@pytest.mark.parametrize(
    ("servers", "hosts", "played"),
    [
        ("days", {}, "daily"),
        ("none", {}, "daily"),
        ("hours", {}, "hours"),
        ("days", {"pace": "days"}, "days"),
        ("hours", {"pace": "daily"}, "daily"),
    ],
)
async def test_the_presets_pace_yields_to_the_host_or_a_faster_server(
    server, alice, servers, hosts, played
):
    manager = server.join("manager", manage_guild=True)
    await server.env.settle()
    await manager.pick(await manager.slash("settings"), "Pace", servers)
    await alice.slash("rts new", preset="skirmish", **hosts)
    assert (await server.game()).timing.pace == played


async def test_a_pace_picked_in_the_lobby_outlasts_a_preset(alice):
    lobby = await alice.slash("rts new")
    await alice.pick(await alice.press(lobby, "Options"), "Pace", "Pace: days")
    assert "up to 3 weeks" in lobby.menu("Ways to play")["options"][0]["description"]
    await alice.pick(lobby, "Ways to play", "Skirmish")
    assert "up to 3 weeks at 2 days a move" in lobby.text


async def test_each_preset_says_how_long_it_takes_at_this_pace_with_these_seats(alice, bob, carol):
    def lengths():
        return [o["description"].partition(".")[0] for o in lobby.menu("Ways to play")["options"]]

    lobby = await alice.slash("rts new", pace="hours")
    skirmish, _, classic = lengths()
    assert classic == "About 40 rounds, up to 6 weeks"
    await bob.press(lobby, "Join")
    await carol.press(lobby, "Join")
    assert lengths()[::2] == [skirmish, "About 40 rounds, up to 9 weeks"]


async def test_the_commands_options_override_its_preset(server, alice):
    await alice.slash(
        "rts new", preset="skirmish", turns="alternate", layout="crossfire", rules="original"
    )
    game = await server.game()
    assert game.lobby.options == CampaignOptions("skirmish", False, "crossfire", turn_limit=15)
    assert (game.pack, game.kind.ladder(game)) == ("", "campaign")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"start": "skirmish", "mines": "players"}, "cannot place the mines"),
        ({"teams": "1,1"}, "same team"),
        ({"teams": "1,2,1,2,1"}, "such as 1,2,1,2"),
    ],
)
async def test_options_that_cannot_be_played_open_no_lobby(alice, options, why):
    answer = await alice.slash("rts new", **options)
    assert answer.private
    assert why in answer.text


async def test_only_the_host_changes_the_options_and_each_one_reaches_the_game(server, alice, bob):
    lobby = await alice.slash("rts new", turn_limit=9, mines="players")
    await bob.press(lobby, "Join")
    assert "Only alice" in (await bob.press(lobby, "Options")).text
    assert "Only alice" in (await bob.pick(lobby, "Ways to play", "Conquest")).text
    panel = await alice.press(lobby, "Options")
    before = panel.file()
    await alice.pick(panel, "Start", "Start: skirmish")
    await alice.pick(panel, "Layout", "Layout: Motherlode")
    assert panel.file() != before
    await alice.pick(panel, "Turns", "Turns: together")
    await alice.pick(panel, "Rules", "Rules: Balanced")
    await alice.pick(panel, "Pace", "Pace: live")
    await alice.press(lobby, "Start")
    game = await server.game()
    wanted = CampaignOptions("skirmish", True, "motherlode", turn_limit=9)
    assert presets.options_of(game.campaign.setup) == wanted
    assert (game.timing.pace, game.pack) == ("live", balanced().name)


async def test_a_player_picks_an_age_and_an_army_which_outlasts_a_change_of_layout(server, alice):
    lobby = await alice.slash("rts new", start="skirmish", faction="Space Marines")
    panel = await alice.press(lobby, "My troops")
    await alice.pick(panel, "Age", "Age 4")
    [army] = (await lobby_of(server)).armies
    assert army == armies.default(standard().codex, "Space Marines", 4)
    await alice.press(panel, "Remove all")
    assert "The army is full" not in panel.text
    await alice.pick(panel, "Add to", "Add 5 Scouts")
    await alice.pick(panel, "Add to", "Add 1 Predator")
    await alice.pick(panel, "Take out", "Take out 1 Scout")
    options = await alice.press(lobby, "Options")
    await alice.pick(options, "Layout", "Layout: Crossfire")
    assert "4 Scouts and 1 Predator. Researched age 4, so it can also train Heavy" in lobby.text
    await alice.pick(options, "Start", "Start: classic")
    assert "Starts with 3 × Scout miner" in lobby.text
    assert (await lobby_of(server)).turn_limit == 100
    assert "lobby has changed" in (await alice.pick(panel, "Add to", "Add 1 Scout")).text


async def test_the_host_sets_a_computers_level_faction_and_team(server, alice, bob):
    lobby = await alice.slash("rts new", teams="1,2,1,2")
    await bob.press(lobby, "Join")
    for level in ("easy", "turtle"):
        await alice.pick(lobby, "Computer", f"Add a computer: {level}")
    assert "Only alice" in (await bob.pick(lobby, "Computer", "Set up Easy Computer 1")).text
    panel = await alice.pick(lobby, "Computer", "Set up Easy Computer 1")
    await bob.press(lobby, "Leave")
    await alice.pick(panel, "Level", "Level: rush")
    await alice.pick(panel, "Faction", "Tau")
    await alice.pick(panel, "Team", "Team 2")
    assert "Team 2: 🔶 **Rush Computer 1**, Tau" in lobby.text
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Start")
    game = await server.game()
    assert (game.computers, game.campaign.setup.teams) == ({1: "rush", 2: "turtle"}, (1, 2, 2, 1))


async def test_a_full_army_says_how_to_make_room(alice):
    lobby = await alice.slash("rts new", start="skirmish", faction="Space Marines")
    assert "The army is full" in (await alice.press(lobby, "My troops")).text


async def test_giving_a_computer_a_team_makes_teams_of_a_lobby_without_any(server, alice, bob):
    lobby = await alice.slash("rts new", computer="easy")
    await bob.press(lobby, "Join")
    panel = await alice.pick(lobby, "Computer", "Set up Easy")
    offered = [(each["description"], each["default"]) for each in panel.menu("Team")["options"]]
    assert offered == [("With alice and bob", False), ("Nobody else yet", False)]
    await alice.pick(panel, "Team", "Team 2")
    await alice.press(lobby, "Start")
    assert (await server.game()).campaign.setup.teams == (1, 2, 1)


async def test_a_computer_can_be_removed_alone(server, alice):
    lobby = await alice.slash("rts new", computer="easy")
    await alice.pick(lobby, "Computer", "Add a computer: hard")
    await alice.press(await alice.pick(lobby, "Computer", "Set up Easy"), "Remove this computer")
    assert [each.name for each in (await server.game()).players] == ["alice", "Hard Computer 1"]


async def test_people_are_one_team_against_the_computers_whoever_joins(server, alice, bob):
    lobby = await alice.slash("rts new", teams="people")
    await bob.press(lobby, "Join")
    assert "same team" in (await alice.press(lobby, "Start")).text
    await alice.pick(lobby, "Computer", "Add a computer: random")
    await alice.press(lobby, "Start")
    assert (await server.game()).campaign.setup.teams == (1, 1, 2)


async def test_a_rematch_that_becomes_a_skirmish_gives_a_late_joiner_an_army(server, alice, bob):
    lobby = await alice.slash("rts new")
    await bob.pick(lobby, "Join as", "Tau")
    await alice.press(lobby, "Start")
    await bob.press(await bob.slash("rts resign"), "Resign")
    lobby = await rematch(server, alice)
    await alice.pick(lobby, "Ways to play", "Skirmish")
    await bob.press(lobby, "Join")
    assert (await lobby_of(server)).armies[1] == armies.default(balanced().codex, "Tau")


async def test_a_rematch_keeps_every_option_and_everyones_team(server, alice, bob):
    options = {"preset": "skirmish", "layout": "motherlode", "teams": "1,1,2", "turn_limit": 7}
    lobby = await alice.slash("rts new", computer="random", **options)
    await bob.press(lobby, "Join")
    await bob.pick(await bob.press(lobby, "My team and troops"), "Age", "Age 3")
    await alice.press(lobby, "Start")
    for person in (alice, bob):
        await person.press(await person.slash("rts resign"), "Resign")
    first = await server.game()
    lobby = await rematch(server, bob)
    await alice.press(lobby, "Join")
    game, setup = await server.game(), first.campaign.setup
    assert (game.lobby.options, game.pack) == (presets.options_of(setup), first.pack)
    assert (game.lobby.armies, game.lobby.teams) == (list(reversed(setup.armies)), [2, 1, 1])


async def test_a_rematch_against_the_computers_puts_a_new_guest_with_the_people(server, alice, bob):
    lobby = await alice.slash("rts new", teams="people", computer="random")
    await alice.pick(lobby, "Computer", "Add a computer: random")
    await alice.press(lobby, "Start")
    await alice.press(await alice.slash("rts resign"), "Resign")
    lobby = await rematch(server, alice)
    await alice.press(
        await alice.pick(lobby, "Computer", "Set up Random Computer 2"), "Remove this"
    )
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Start")
    assert (await server.game()).campaign.setup.teams == (1, 2, 1)
