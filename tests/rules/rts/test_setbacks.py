"""Why an order did not happen."""

import pytest

from rules.rts.events import Hindered
from rules.rts.orders import AttackTarget, Challenge, Enter, Join
from tests.rules.rts.table import MARINE, Table, gun


def setbacks(table):
    return [(e.attempt, e.obstacle) for e in table.events if isinstance(e, Hindered)]


@pytest.mark.parametrize(
    ("x", "expected"),
    [(33, [("challenge", "short")]), (43, [("challenge", "far")]), (60, [])],
)
def test_setbacks_a_challenge_that_never_charged_is_explained_once_it_is_near(x, expected):
    table = Table()
    enemy = table.squad(1, x, 20, role="HQ", largest=1)
    table.squad(0, 20, 20, task=Challenge(enemy.id), role="HQ", largest=1)
    table.end(always=1)
    assert setbacks(table) == expected


@pytest.mark.parametrize("mark", ["pinned", "fresh", "regrouped"])
def test_setbacks_a_squad_that_may_not_charge(mark):
    table = Table()
    squad = table.squad(0, 20, 20, task=AttackTarget(table.squad(1, 26, 20).id, True))
    table.field.mark(squad, mark)
    table.end(always=1)
    assert setbacks(table) == [("charge", mark)]


def test_setbacks_a_gun_that_cannot_harm_its_target():
    table = Table()
    table.squad(
        0, 20, 20, task=AttackTarget(table.squad(1, 30, 20, t=10).id, False), weapons=[gun()]
    )
    table.end(always=1)
    assert setbacks(table) == [("shoot", "no-shot")]


def test_setbacks_a_merger_too_large_and_a_building_that_has_gone():
    table = Table()
    table.squad(0, 21, 20, MARINE, 6, Join(table.squad(0, 20, 20, MARINE, 6).id))
    table.squad(0, 40, 20, task=Enter(999))
    table.end(always=1)
    assert setbacks(table) == [("join", "too-many"), ("garrison", "gone")]


def test_setbacks_an_order_that_is_carried_out_has_none():
    table = Table()
    table.melee(charge=True)
    table.end(always=3)
    assert table.rolled("charge")[0].passed
    assert setbacks(table) == []
