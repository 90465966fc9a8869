from typing import get_args

import pytest

from rules.rts.codex import standard
from rules.rts.units.roles import SquadRole, role_of, role_of_type
from tests.rules.rts.table import MARINE, TANK, WALKER, Table, has

ROLES = {
    "Tactical Marine": "troops",
    "Terminator": "elite",
    "Warbiker": "fast",
    "Devastator": "heavy",
    "Captain": "character",
    "Necron Lord": "character",
    "Daemon Prince": "monster",
    "Bloodthirster": "monster",
    "Dreadnought": "walker",
    "Scout Sentinel": "walker",
    "Predator": "tank",
    "Vyper": "tank",
}


def test_a_units_body_comes_before_its_slot():
    found = {unit.name: role_of_type(unit) for unit in standard().units}
    assert {name: found[name] for name in ROLES} == ROLES
    assert {"miner", *found.values()} == set(get_args(SquadRole))


@pytest.mark.parametrize(
    ("traits", "role"),
    [
        (TANK, "tank"),
        (WALKER, "walker"),
        ({"types": ("Monstrous Creature",)}, "monster"),
        (has("Independent Character"), "character"),
        ({"role": "Fast Attack"}, "fast"),
    ],
)
def test_a_house_rule_unit_gets_its_role_from_its_data(traits, role):
    table = Table()
    squad = table.squad(0, 30, 20, **traits)
    assert role_of(table.field, squad) == role


def test_miners_are_miners_and_a_joined_character_changes_nothing():
    table = Table()
    miners, led = table.squad(0, 20, 20, MARINE, mining=True), table.squad(0, 30, 20, MARINE)
    led.models += table.squad(0, 31, 20, "Captain").models
    assert [role_of(table.field, squad) for squad in (miners, led)] == ["miner", "troops"]
