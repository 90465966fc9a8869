"""Keeping large models from being walled in."""

from rules.rts.economy import construction
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import Train
from tests.rules.rts.table import Table


def test_a_walker_is_not_trained_into_a_pocket_that_miners_close():
    table = Table(pool=500, ages=(2,))
    elites = table.building(0, "elites", 13, 0)
    table.building(0, "resource-dump", 0, 9)
    table.miners(table.mine(13, 9), 12)
    # The pocket between the buildings and the mine is empty, and the open side is crowded.
    for x in range(17, 23):
        table.squad(0, x, 0, count=12 if x > 17 else 6)
    table.squad(0, 16, 4, count=2)
    table.refuses(Train(elites.id, "Dreadnought"), "no room")


def test_a_proposed_building_leaves_a_lane_where_it_can():
    table = Table(pool=500, ages=(2,))
    table.miners(table.mine(), 12)
    dump = table.building(0, "resource-dump", 10, 12)
    order = construction.propose(table.field, 0, "elites", Shape(17 * INCH, 10 * INCH))
    assert gap(Shape(order.x, order.y, half=2 * INCH), dump) >= construction.LANE
