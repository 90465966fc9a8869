"""Forecasts, against the same orders really played."""

import pytest

from rules.dice import seeded
from rules.rts import turns
from rules.rts.events import Rolled
from rules.rts.field import Field, bodies
from rules.rts.orders import AttackTarget
from tactics.rts.forecast import Forecast, forecast
from tests.rules.rts.table import MARINE, TANK, Table, blade, gun, has

TURNS = 200
BRAWLERS = {"count": 6, "weapons": (blade(), gun(type="Pistol", range=12)), "a": 2}
CROWD = {"count": 8, "ld": 10, "keywords": ("Fearless",)}
MARINES = {"unit": MARINE, "count": 8}

SCENES = {
    "bolters": (MARINES, CROWD, 20, None),
    "a walk into range": (MARINES, CROWD, 28, None),
    "cover": (MARINES, CROWD, 20, ("ruin", 40, 24, 5)),
    "overkill": (MARINES, {"count": 1}, 10, None),
    "many wounds": (MARINES, {**CROWD, "count": 3, "w": 3}, 10, None),
    "a tank": ({"count": 4, "weapons": (gun(s=9, ap=2),)}, TANK, 20, None),
    "a charge": (BRAWLERS, CROWD, 14, None),
    "a fleet charge": ({**BRAWLERS, **has("Fleet")}, CROWD, 15, None),
    "a charge through a wood": (BRAWLERS, CROWD, 11, ("wood", 24, 23, 6)),
    "quicker foes": (BRAWLERS, {**CROWD, "i": 6, "weapons": (gun(),)}, 9, None),
}


def played(table, squad, target):
    """The mean casualties, and how often a charge connected."""
    casualties = connected = 0
    measure = (lambda body: body.wounds) if table.field.kit(target).hull else (lambda _: 1)
    for number in range(TURNS):
        field = Field(table.setup, table.world.copy(), seeded(number, "forecast"))
        field.units[squad.id].task = AttackTarget(target.id)
        turns.resolve(field)
        left = bodies(field.units[target.id]) if field.alive(target) else ()
        casualties += sum(map(measure, bodies(target))) - sum(map(measure, left))
        rolls = (event for event in field.events if isinstance(event, Rolled))
        connected += any(roll.reason == "charge" and roll.passed for roll in rolls)
    return casualties / TURNS, connected / TURNS


@pytest.mark.parametrize("scene", SCENES)
def test_it_agrees_with_real_turns(scene):
    ours, theirs, distance, terrain = SCENES[scene]
    table = Table()
    squad, target = table.squad(0, 20, 20, **ours), table.squad(1, 20 + distance, 20, **theirs)
    if terrain:
        table.terrain(*terrain)
    before = table.world.copy()
    told = forecast(table.field, squad, target)
    assert table.world == before
    casualties, connected = played(table, squad, target)
    assert told.in_range
    assert told.casualties == pytest.approx(casualties, rel=0.2, abs=0.1)
    assert (told.charge or 0) == pytest.approx(connected, abs=0.1)


def test_a_building_loses_hull_points():
    table = Table()
    squad = table.squad(0, 20, 20, count=4, weapons=(gun(s=9, ap=2),))
    dump = table.building(1, "troops-hq", 34, 20)
    told = forecast(table.field, squad, dump)
    assert told.casualties == pytest.approx(played(table, squad, dump)[0], rel=0.2)


def test_nothing_is_expected_from_afar_or_from_new_models():
    table = Table()
    squad, far = table.squad(0, 12, 20, MARINE), table.squad(1, 48, 20)
    assert forecast(table.field, squad, far) == Forecast(0, None, False)
    near = table.squad(1, 20, 20)
    table.field.mark(squad, "fresh")
    assert forecast(table.field, squad, near) == Forecast(0, None, False)


def test_the_order_decides_whether_it_charges():
    table = Table()
    squad, target = table.squad(0, 20, 20, **BRAWLERS), table.squad(1, 27, 20, **CROWD)
    assert forecast(table.field, squad, target, charge=True).charge == 1
    assert forecast(table.field, squad, target, charge=False).charge is None


def test_a_squad_in_melee_strikes_only_its_foe():
    table = Table()
    squad, foe = table.melee(theirs={"w": 1})
    other = table.squad(1, 34, 20)
    assert forecast(table.field, squad, foe) == Forecast(pytest.approx(0.25), None, True)
    assert not forecast(table.field, squad, other).in_range
