"""Giving the orders that let a squad look after itself, and seeing what came of them."""

import pytest

from referee.timing.clocks import MINUTE
from rules.rts.events import UnitChanged
from tests.cogs.campaigning import end_turn, put, rig, start_campaign, world_of


def line_of(seat, unit, column, count=4):
    def place(field):
        field.world.terrain.clear()
        return put(field, seat, unit, *[(column, row) for row in range(1, count + 1)]).label

    return place


async def test_the_panel_gives_each_order_and_only_its_owner_reads_them(server, alice, bob):
    card = await start_campaign(server, bob)
    label = await rig(server, line_of(0, "Scout", 30))

    async def away_page():
        panel = await alice.press(card, "Give orders")
        return await alice.press(await alice.pick(panel, "Order a squad", label), "Guard, keep")

    page = await away_page()
    assert "Never" not in page.options("Fall back")
    assert label not in page.options("Guard").values()
    assert f"({label}): guard HQ1" in (await alice.pick(page, "Guard", "HQ1")).text
    given = await alice.pick(await away_page(), "Keep distance", "From any enemy")
    assert f"({label}): keep its distance" in given.text
    await alice.pick(await away_page(), "Guard", "A square")
    assert f"({label}): guard F2" in (await alice.fill_in(answer="f2")).text
    await alice.pick(await away_page(), "Fall back", "When it has lost half")
    await end_turn(alice)
    sheets = [(await person.slash("rts inspect", unit=label)).text for person in (alice, bob)]
    assert "Order: guard F2 · Falls back when down to 2 models" in sheets[0]
    assert "guard" not in sheets[1]
    assert "Falls back" not in sheets[1]


async def test_an_order_to_all_passes_over_those_who_cannot_obey(server, alice):
    await start_campaign(server, faction="Tyranids")
    armed = await rig(server, line_of(0, "Termagant", 30))
    unarmed = await rig(server, line_of(0, "Hormagaunt", 34, count=1))
    given = (await alice.slash("rts order keep-distance", squad="all")).text
    assert f"({armed}): keep its distance" in given
    assert f"({unarmed}): keep" not in given
    given = (await alice.slash("rts order guard", squad="all", what=armed)).text
    assert f"({unarmed}): guard {armed}" in given
    assert "M1" in (await alice.suggestions("rts order guard", "what", squad=armed)).values()
    for command, options, why in (
        ("keep-distance", {"squad": unarmed}, "has no guns"),
        ("fall-back", {"squad": unarmed}, "too small"),
        ("guard", {"squad": armed, "what": "HQ2"}, "of its own side"),
        ("guard", {"squad": "HQ1"}, "is a building"),
    ):
        assert why in (await alice.slash(f"rts order {command}", **options)).text


async def test_the_report_says_what_each_squad_decided(server, alice, bob):
    card = await start_campaign(server, bob)
    wary, guard, hurt = [await rig(server, line_of(0, "Scout", x)) for x in (34, 36, 24)]
    enemy = await rig(
        server, lambda field: put(field, 1, field.squads(1)[0].models[0].unit, (46, 2))
    )
    await alice.slash("rts order keep-distance", squad=wary)
    await alice.slash("rts order guard", squad=guard)
    await alice.slash("rts order fall-back", squad=hurt, when="25")
    await end_turn(alice)
    told = (await alice.press(card, "Every roll")).text
    assert f"{wary} Scout backs away from {enemy.label}" in told
    assert f"{guard} Scout is on guard, and goes after {enemy.label}" in told
    await end_turn(bob)
    await rig(server, lambda f: next(s for s in f.squads(0) if s.label == hurt).models.pop())
    assert "Hurt: it falls back next" in (await alice.slash("rts inspect", unit=hurt)).text
    await end_turn(alice)
    assert f"({hurt}) got hurt, and fell back towards HQ1 as ordered" in card.text


@pytest.mark.parametrize("turns", ["alternate", "together"])
async def test_a_missed_deadline_leaves_each_squad_to_follow_its_order(server, alice, bob, turns):
    await start_campaign(server, bob, pace="live", turns=turns)
    wary, guard, hurt = [await rig(server, line_of(0, "Scout", x)) for x in (34, 36, 24)]
    await alice.slash("rts order keep-distance", squad=wary)
    await alice.slash("rts order guard", squad=guard)
    await alice.slash("rts order fall-back", squad=hurt, when="25")
    await end_turn(alice)
    await end_turn(bob)

    def raid(field):
        next(squad for squad in field.squads(0) if squad.label == hurt).models.pop()
        return put(field, 1, field.squads(1)[0].models[0].unit, (46, 2)).label

    enemy = await rig(server, raid)
    await server.wait(5 * MINUTE + 1)
    game = await server.game()
    assert game.timing.misses[0] == 1
    events = [event for entry in await server.app.storage.entries(game) for event in entry.events]
    told = {(e.who.label, e.what, e.detail) for e in events if isinstance(e, UnitChanged)}
    assert (hurt, "withdrew", "HQ1") in told
    assert {(wary, "backed-off", enemy), (guard, "intercepted", enemy)} <= told


async def test_a_squad_that_guards_a_contested_mine_scores_it_each_round(server, alice, bob):
    await start_campaign(server, bob, start="skirmish", turns="together")
    await alice.slash("rts order guard", squad="all", what="M5")
    scores = []
    for _ in range(4):
        await end_turn(alice)
        await end_turn(bob)
        scores.append((await world_of(server)).players[0].score)
    assert scores[-2:] == [scores[1] + 1, scores[1] + 2]
