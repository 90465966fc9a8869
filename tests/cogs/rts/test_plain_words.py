"""What a newcomer must be able to read from a card or a menu."""

import re

import pytest

from cogs.reference import purposes
from cogs.rts import advice, choices, words
from cogs.rts.inspection import threat_view
from formats.house_rules.builtin import balanced
from rules.rts import game
from rules.rts.orders import Train
from tactics.rts.perils import perils, public_perils
from tactics.rts.race import MineToTake
from tests.cogs.campaigning import end_turn, start_campaign, world_of
from tests.rules.rts.table import MARINE, Table, gun, to


def under_fire(models, shots):
    table = Table()
    ours = table.squad(0, 30, 20, MARINE, models)
    table.squad(1, 56, 20, weapons=(gun(shots=shots, s=8, ap=1, range=36),))
    return game.view(table.campaign, None), ours


def test_the_card_warns_of_a_loss_too_small_to_stop_the_turn_for():
    view, _ = under_fire(1, 3)
    assert perils(view, 0) == []
    [line] = advice.warnings(public_perils(view, 0))
    assert line.startswith("⚠️ **Tactical Marine (S1)** could be destroyed by ")
    [line] = advice.warnings(public_perils(under_fire(8, 4)[0], 0))
    assert line.startswith("⚠️ **Tactical Marines (S1)** could lose about 2 of 8 models to ")


@pytest.mark.parametrize(
    ("models", "shots", "told"),
    [(1, 4, "it may well be destroyed"), (8, 4, "about 2 wounds"), (8, 1, "0 or 1 wound")],
)
def test_threats_are_told_in_whole_wounds(models, shots, told):
    view, ours = under_fire(models, shots)
    lines = threat_view.prepare(view, ["alice", "bob"], ours.id).lines
    assert f"**{told}**" in lines[0]
    assert not re.search(r"\d\.\d", " ".join(lines))


@pytest.mark.parametrize(
    ("average", "told"),
    [(0.04, "unlikely to kill any"), (0.5, "may kill one"), (2.6, "kills about 3")],
)
def test_a_forecast_is_told_in_whole_models(average, told):
    assert words.expected_harm(average, is_machine=False) == told


def test_no_distant_target_looks_nearer_than_one_that_is_out_of_reach():
    table = Table()
    ours = table.squad(0, 10, 20, MARINE)
    for number in range(14):
        table.squad(1, 44 + 2 * number, 20)
    options = choices.targets(table.field, 0, ours)
    assert all("out of reach" in option.description for option in options)
    assert "out of reach this turn" in options[-1].description


def test_a_squad_is_named_in_the_plural_and_never_told_to_go_where_it_is():
    table = Table()
    squad = table.squad(0, 13, 7, MARINE, 2, task=to(16, 10))
    assert words.title(table.field, squad) == "S1: 2 Tactical Marines"
    assert words.standing_orders(table.field, squad) == ["Order: move a few more inches"]
    option = choices.unit_option(table.field, squad, 0)
    assert option.description == "move a few more inches · now in C2"
    squad.recruits = True
    assert words.doing(table.field, squad) == "gather here, and wait for orders"


def test_an_age_is_sold_for_what_it_adds_to_those_already_owned():
    codex = balanced().codex
    first = purposes.of_age(codex, "Orks", 3, (), is_skirmish=False)
    assert "Upgrade station" in first
    second = purposes.of_age(codex, "Orks", 3, (2,), is_skirmish=True)
    assert second.startswith("+46% income · Opens Fast attack")  # From 185% to 270%.
    assert "Upgrade station" not in second


@pytest.mark.parametrize(
    ("ours", "coming", "said"),
    [
        (0, 88, "nobody there, and 88 on the way. That will take it"),
        (40, 46, "40 there, and 46 on the way. Send more"),
        (40, 0, "40 there. Send more"),
    ],
)
def test_a_hint_says_whether_those_on_the_way_will_take_a_mine(ours, coming, said):
    hint = advice.note(MineToTake(Table().mine(), ours, 86, coming))
    assert "troop strength of 86 at **M1**" in hint
    assert said in hint


def test_the_training_cap_is_given_with_its_reason():
    table = Table(pool=500)
    table.refuses(Train(table.home.id, MARINE, 3), "HQ1 can make 2 Troops a turn")
    table.order(Train(table.home.id, MARINE, 2))
    table.refuses(Train(table.home.id, MARINE), "2 Troops a turn, and has made 2 already")
    table.refuses(Train(table.home.id, "Captain"), "it trains Troops or HQ in a turn, never both")


async def test_the_ending_on_points_is_announced_and_then_broken_down(server, alice, bob):
    card = await start_campaign(server, bob, turn_limit=6)
    assert "🏁" not in card.text
    told = set()
    while not (world := await world_of(server)).outcome:
        told |= set(re.findall(r"🏁 \*\*(.+)\*\*, and then the best score wins. Now: ", card.text))
        await end_turn((alice, bob)[world.seat], card)
    assert told == {"Last turn", *(f"{n} turns left" for n in range(2, 6))}
    sums = re.findall(r"score (\d+): (\d+) for models and (\d+) for buildings", card.text)
    assert sorted(int(total) for total, _, _ in sums) == sorted(world.outcome.scores)
    assert all(int(total) == int(models) + int(buildings) for total, models, buildings in sums)
