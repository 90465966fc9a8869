import pytest

from rules.errors import BadInput
from rules.rts.orders import Repeat, Research, Train
from tactics.rts import shopping_list
from tests.rules.rts.table import MARINE, Table


@pytest.mark.parametrize(
    ("faction", "text", "wishes"),
    [
        ("Space Marines", "5 terminators", ["age 2", "elites", *["Terminator"] * 5]),
        ("Chaos Space Marines", " 2x Terminators", ["age 2", "elites", *["Chaos Terminator"] * 2]),
        ("Orks", "3 × boyz", ["Ork Boy"] * 3),
        ("Orks", "ork boys", ["Ork Boy"]),
        ("Imperial Guard", "2 guardsmen", ["Guardsman"] * 2),
        ("Tau", "2 resource dumps", ["resource-dump"] * 2),
        ("Tau", "age 2", ["age 2"]),
        ("Tau", "miners", ["miners"]),
        ("Tau", "2 miners", ["miner"] * 2),
    ],
)
def test_counts_and_plurals_are_read(faction, text, wishes):
    assert shopping_list.with_wish(Table(faction).field, 0, [], text) == wishes


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("0 scouts", "1 to 50"),
        ("9" * 200 + " scouts", "1 to 50"),
        ("5 termnators", "Did you mean"),
        ("5", "There is no"),
    ],
)
def test_a_bad_entry_is_explained(text, why):
    with pytest.raises(BadInput, match=why):
        shopping_list.with_wish(Table().field, 0, [], text)


def test_a_count_is_bought_over_several_turns():
    table = Table(pool=100)
    orders, left = shopping_list.purchases(table.field, 0, ["Scout"] * 5)
    assert orders == [Train(table.home.id, "Scout")] * 2
    assert shopping_list.grouped(table.field, 0, left) == ["3 × Scout"]


@pytest.mark.parametrize(("miners", "left"), [(9, ["miners"]), (10, [])])
def test_miners_are_done_only_when_the_mine_is_full_and_do_not_hold_up_the_rest(miners, left):
    table = Table(pool=500)
    table.miners(table.mine(), miners)
    one = Train(table.home.id, MARINE, 1, True)
    orders = [Repeat(table.home.id, MARINE, True), one, one, Research(2)]
    assert shopping_list.purchases(table.field, 0, ["miners", "age 2"]) == (orders, left)
