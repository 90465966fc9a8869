"""Hints and warnings: each is given when it is true, and only then."""

import pytest

from rules.rts import game
from rules.rts.orders import AttackTarget, Hold, Repeat
from tactics.rts import advice, regrets, threats
from tactics.rts.perils import HomeInDanger, SquadInDanger
from tests.rules.rts.table import MARINE, Table, gun, to


def hints(table):
    return [type(hint) for hint in advice.advise(game.view(table.campaign, 0), 0)]


def warnings(table):
    return regrets.regrets(game.view(table.campaign, 0), 0)


def kinds(table):
    return [type(regret.fact) for regret in warnings(table)]


def working(miners=12, **options):
    table = Table(**options)
    table.diggers = table.miners(table.mine(), miners)
    return table


def test_a_second_mine_is_due_only_once_the_first_is_full():
    for miners, hint in ((6, advice.MineHasRoom), (12, advice.NextMineDue)):
        table = working(miners)
        table.mine(30, 30)
        assert hints(table) == [hint]


def test_an_idle_building_is_mentioned_only_while_training_there_is_the_next_step():
    table = working(pool=30, ages=[2])
    table.building(0, "elites", 6, 16)
    assert advice.BuildingsIdle not in hints(table)
    table.player.pool = 100
    assert advice.BuildingsIdle in hints(table)
    table.squad(0, 30, 20, "Terminator")
    assert advice.BuildingsIdle not in hints(table)


def test_a_home_in_danger_comes_first_and_rifles_are_no_danger_to_it():
    table = Table(pool=400)
    table.squad(1, 14, 12, count=5, weapons=[gun()], s=1)
    assert HomeInDanger not in hints(table)
    table.squad(1, 16, 12, count=5, weapons=[gun(s=10)])
    assert hints(table) == [HomeInDanger, advice.NoMiners, advice.AgeAffordable]


def test_a_squads_danger_is_judged_where_its_order_takes_it():
    table = Table()
    squad = table.squad(0, 20, 30, MARINE, 5)
    table.squad(1, 54, 30, count=8, weapons=[gun(s=8, ap=2)])
    assert kinds(table) == []
    squad.task = to(30, 32)
    assert kinds(table) == [SquadInDanger]


def test_a_squad_that_is_about_to_charge_home_is_not_warned_of_fire():
    table = Table()
    squad = table.squad(0, 30, 30, "Assault Marine", 5)
    enemy = table.squad(1, 36, 30, count=8, weapons=[gun(s=8, ap=2)])
    assert kinds(table) == [SquadInDanger]
    squad.task = AttackTarget(enemy.id, True)
    assert kinds(table) == []


def test_nothing_threatens_after_the_enemys_last_turn():
    table = Table(turn_limit=1)
    table.squad(1, 16, 12, count=5, weapons=[gun(s=10)])
    assert kinds(table) == [HomeInDanger]
    table.world.players[1].turns = 1
    assert kinds(table) == []


@pytest.mark.parametrize(
    ("pool", "ages", "is_warned"),
    [(399, [], False), (400, [], True), (499, [2, 3], False), (300, [2, 3, 4], True)],
)
def test_saving_for_an_age_is_not_hoarding(pool, ages, is_warned):
    assert (regrets.PoolUnspent in kinds(working(pool=pool, ages=ages))) == is_warned


def test_what_the_queues_will_spend_is_not_unspent():
    table = working(pool=320, ages=[2, 3, 4])
    table.order(Repeat(table.home.id, "Captain"))
    assert kinds(table) == []


def test_a_warning_returns_when_it_gets_worse_or_comes_anew():
    table = working(3)
    table.diggers.task = Hold()
    waved = regrets.waved_through(warnings(table), {})
    assert kinds(table) == [advice.MinersIdle]
    assert regrets.unheard(warnings(table), waved) == []
    assert regrets.unheard(warnings(table), regrets.waved_through([], waved))
    table.squad(0, 30, 20, MARINE, mining=True)
    assert regrets.unheard(warnings(table), waved)


def test_a_crowded_battle_is_judged_from_a_bounded_number_of_attacks(monkeypatch):
    table, tried = Table(), []
    for column in range(20, 50, 2):
        table.squad(0, column, 20, MARINE)
        table.squad(1, column, 24, MARINE)
    table.squad(1, 16, 12, count=5, weapons=[gun(s=10)])
    attack = threats.threat_from
    monkeypatch.setattr(threats, "threat_from", lambda *pair: tried.append(pair) or attack(*pair))
    assert kinds(table)[0] is HomeInDanger
    assert len(tried) == 150
