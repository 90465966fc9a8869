"""What a pack can set for a faction or a unit: mining, training, and the age that it needs."""

import pytest
from msgspec.structs import replace

from rules.rts.codex import standard
from rules.rts.economy import mining
from rules.rts.options import TurnOptions
from rules.rts.orders import Repeat, Research, Train
from tactics.rts import shopping_list
from tests.formats.test_house_rules import pack
from tests.rules.rts.table import MARINE, Table


def under(codex, faction="Space Marines", **options):
    table = Table(faction, **options)
    table.setup = replace(table.setup, codex=codex)
    return table


def marines(**fields):
    return pack(factions=[{"name": "Space Marines", **fields}]).codex


def late_captain(*ages):
    return pack(units=[{"name": "Captain", "ages": list(ages)}]).codex


@pytest.mark.parametrize(("percent", "income"), [(100, 21), (150, 31), (70, 14)])
def test_a_factions_income_is_scaled_and_then_rounded_down_once(percent, income):
    table = under(marines(mining=percent))
    table.miners(table.mine(), 3)
    assert mining.income_where_they_stand(table.field, 0) == income
    table.round()
    assert table.player.income == income


def test_a_faction_trains_more_of_one_role_only():
    table = under(marines(training={"Troops": 2}, capacity=1), pool=900)
    table.refuses(Train(table.home.id, MARINE, 6), "can make 5 Troops a turn")
    table.refuses(Train(table.home.id, "Captain", 3), "can make 2 HQ a turn")
    table.order(Train(table.home.id, MARINE, 5))


def test_a_unit_is_neither_trained_queued_nor_offered_before_its_age():
    table = under(late_captain(2, 3), pool=600)
    train, queue = Train(table.home.id, "Captain"), Repeat(table.home.id, "Captain")

    def offered():
        turn = TurnOptions(table.field, 0)
        queued = {kind.unit for kind in turn.trainable_at(table.home)}
        return train in [offer.order for offer in turn.purchases()], "Captain" in queued

    for order in (train, queue):
        table.refuses(order, "Captain needs age 2: research it first, for 400 points")
    assert offered() == (False, False)
    table.order(Research(3))
    assert offered() == (True, True)
    table.order(train, queue)


def test_a_wish_for_a_unit_brings_the_ages_that_it_needs():
    field = under(late_captain(4)).field
    wishes = shopping_list.with_wish(field, 0, ["age 3"], "captain")
    assert wishes == ["age 3", "age 2", "age 4", "Captain"]


def test_the_original_rules_use_none_of_this():
    assert {(each.mining, bool(each.training)) for each in standard().factions} == {(100, False)}
    assert not any(unit.ages for unit in standard().units)
