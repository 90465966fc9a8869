"""What a campaign's cards say of teams, and passing points."""

import re

from cogs.rts.report import report
from referee.timing.clocks import MINUTE
from rules.rts.events import Lost, Who
from rules.rts.orders import GoTo
from tests.cogs.campaigning import end_turn, put, rig, start_campaign, start_in_teams, world_of


async def test_points_are_passed_from_the_panel_or_by_command_and_reported(
    server, alice, bob, carol
):
    card = await start_in_teams(server, (alice, bob, carol), (1, 2, 1))
    before = [player.pool for player in (await world_of(server)).players]
    page = await alice.press(await alice.press(card, "Give orders"), "Pass points")
    assert list(page.menus) == ["Pass to carol"]
    panel = await alice.pick(page, "Pass to carol", "100 points")
    await alice.pick(await alice.press(panel, "Pass points"), "Pass to carol", "Another")
    assert "Pass 7 points" in (await alice.fill_in(answer="7")).text
    assert await alice.suggestions("rts pass", "to") == {"carol": "carol"}
    await alice.slash("rts pass", points=20)
    assert "to pass" in (await alice.slash("rts pass", points=9999)).text
    assert "carol" in (await alice.slash("rts pass", points=1, to="bob")).text
    await end_turn(alice)
    assert "**alice** passed 127 points to carol" in card.text
    world = await world_of(server)
    assert world.players[0].pool == before[0] - 127
    assert world.players[2].pool >= before[2] + 127


async def test_a_player_with_no_ally_is_offered_no_passing(server, alice):
    card = await start_campaign(server)
    assert "Pass points" not in (await alice.press(card, "Give orders")).buttons
    assert "no ally" in (await alice.slash("rts pass", points=5)).text


async def test_the_card_and_its_text_view_group_the_sides_by_team(server, alice, bob, carol):
    card = await start_in_teams(server, (alice, bob, carol), (1, 2, 1), turn_limit=2)
    places = [card.text.index(f"**{name}**") for name in ("Team 1", "alice", "Team 2")]
    assert places == sorted(places)
    assert "Now: alice & carol 4" in card.text
    assert "carol (team 1) has" in card.alt_text[0]
    text = (await alice.press(card, "As text")).text
    assert "**carol** (team 1, your ally)" in text
    assert text.count("mine M") == 2
    assert "your ally's" in (await alice.slash("rts order attack", squad="S1", target="HQ3")).text
    while not (world := await world_of(server)).outcome:
        await end_turn((alice, bob, carol)[world.seat])
    assert "alice and carol win on points" in card.text
    assert f"**Team 1**: {world.outcome.scores[0] + world.outcome.scores[2]} in all" in card.text


async def test_a_player_is_told_of_enemies_at_an_ally_s_home(server, alice, bob, carol):
    card = await start_in_teams(server, (alice, bob, carol), (1, 2, 1))
    raider = await rig(server, lambda field: put(field, 1, "Scout", (1, 33)).label)
    panel = await alice.press(card, "Give orders")
    assert f"Enemies near your ally's home base HQ3: Scout ({raider})" in panel.text


async def test_a_lobby_s_host_is_told_who_has_joined_team_by_team(server, alice, bob):
    lobby = await alice.slash("rts new", teams="1,1,2,2")
    await bob.press(lobby, "Join")
    await server.wait(3 * MINUTE)
    assert "has players: alice & bob." in server.pings(alice)[-1]


def test_a_blast_that_kills_an_ally_is_friendly_fire():
    loss = Lost(Who(2, "S3", "Scout"), "shooting", Who(0, "S1", "Predator"))
    told = ["\n".join(report("abc", [loss], teams=teams)) for teams in ((1, 2, 1), (1, 1, 2), ())]
    assert ["Friendly fire" in text for text in told] == [True, False, False]


async def test_an_ally_s_plan_is_worded_for_whoever_reads_it(server, alice, bob, carol):
    await start_in_teams(server, (alice, bob, carol), (1, 2, 1))
    await alice.slash("rts order move", squad="S1", to="M2")
    assert "✓ Pass 25 points to carol" in (await alice.slash("rts pass", points=25)).text
    told = (await carol.slash("rts status")).text
    assert "is planning: Scouts (S1): move to M2; Pass 25 points to you" in told


async def test_an_ally_sees_the_moves_first_and_the_training_in_sum(server, alice, bob, carol):
    await start_in_teams(server, (alice, bob, carol), (1, 2, 1))
    for _ in range(2):
        await alice.slash("rts train", unit="Scout", count=1)
    await alice.slash("rts order move", squad="S1", to="M1")
    own = (await alice.slash("rts order move", squad="S1", to="M2")).text
    assert re.findall(r"✓ Scouts \(S1\): move to (\w+)", own) == ["M2"]
    told = (await carol.slash("rts status")).text
    assert "is planning: Scouts (S1): move to M2; Train 2 × Scout\n" in told + "\n"


async def test_an_ally_s_plan_has_the_marches_that_it_ordered_earlier(server, alice, bob, carol):
    await start_in_teams(server, (alice, bob, carol), (1, 2, 1))

    def march(field):
        put(field, 0, "Captain", (20, 20)).task = GoTo(4500, 2100)
        put(field, 1, "Captain", (60, 20)).task = GoTo(4500, 2700)

    await rig(server, march)
    [plan] = re.findall(r"🤝.*is planning: .*", (await carol.slash("rts status")).text)
    assert re.fullmatch(r"🤝 \*\*alice\*\* is planning: Captain \(S\d+\): move to H4", plan)
