"""What the staff says will be earned is what is paid."""

import pytest

from rules.dice import seeded
from rules.rts import game
from rules.rts.codex import standard
from rules.rts.deployment import default_army
from rules.rts.editions import LATEST
from rules.rts.events import TurnBegan
from rules.rts.field import Field
from rules.rts.orders import EndTurn, Work
from rules.rts.state import Army, Setup
from tactics.rts import income, shopping_list
from tests.rules.rts.seeded import SEEDS, steps
from tests.rules.rts.table import FACTIONS, MARINE, Table


@pytest.mark.parametrize("seed", SEEDS)
def test_an_income_given_as_certain_is_what_is_paid(seed):
    promises, kept = {}, 0
    for before, seat, order, after, events in steps(seed):
        if isinstance(order, EndTurn):
            field = game.view(before, seat).field()
            for planned in order.first:
                game.carry_out(field, seat, planned)
            promises[seat] = [income.next_income(field, seat)]
        for event in (event for event in events if isinstance(event, TurnBegan)):
            for promise in promises.pop(event.seat, ()):
                assert promise.points == event.income or not promise.is_certain
                kept += promise.is_certain
        if seat in promises and after.world.seat != seat and not after.world.players[seat].out:
            promises[seat].append(income.next_income(Field(after.setup, after.world), seat))
    assert kept >= 4


def test_miners_who_will_reach_the_mine_this_turn_are_counted():
    table = Table()
    table.squad(0, 22, 5, MARINE, 2, Work(table.mine().id), mining=True)
    assert income.next_income(table.field, 0) == income.Income(14, True)
    table.round()
    assert table.player.income == 14


def test_an_enemy_within_reach_of_the_miners_makes_it_uncertain():
    table = Table()
    table.miners(table.mine(), 2)
    table.squad(1, 35, 6, MARINE)
    assert income.next_income(table.field, 0) == income.Income(14, False)


@pytest.mark.parametrize(("miners", "due"), [(11, None), (12, "M2")])
def test_a_second_mine_is_due_once_the_first_is_full(miners, due):
    table = Table()
    table.miners(table.mine(), miners)
    table.mine(16, 30)
    mine = income.next_mine_due(table.field, 0)
    assert (mine and mine.label) == due


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_default_army_grows_into_the_income_that_the_lobby_shows(faction):
    codex = standard().only([faction])
    army = default_army(codex, faction)
    setup = Setup(codex, (army, Army(faction, ())), "1", edition=LATEST)
    campaign, _ = game.start(setup, dice := seeded(1))
    wishes, paid = [shopping_list.MINERS], []
    while len(paid) < 13:
        seat, orders = campaign.world.seat, []
        if seat == 0:
            paid.append(campaign.world.players[0].income)
            orders, wishes = shopping_list.purchases(game.view(campaign, 0).field(), 0, wishes)
        campaign, _ = game.apply(campaign, seat, EndTurn(tuple(orders)), dice)
    promised = income.outlook(codex, army).when_full
    assert wishes == []
    assert promised >= 53
    assert sum(paid[-3:]) / 3 == pytest.approx(promised, abs=1)


def test_the_haul_and_the_walk_to_work_account_for_a_low_income():
    table = Table()
    mine = table.mine()
    for model in table.miners(mine, 3).models:
        model.load = 2
    table.squad(0, 40, 40, MARINE, 2, Work(mine.id), mining=True)
    expected = income.Income(14, True, hauling=3, haulage=7, absent=2)
    assert income.next_income(table.field, 0) == expected
