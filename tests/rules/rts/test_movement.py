"""Moving, standing orders and squads (C13, R17)."""

import pytest

from rules.rts.geometry import INCH, gap
from rules.rts.orders import Assign, AttackTarget, Hold, Join, Split
from rules.rts.units.squads import is_coherent
from tests.rules.rts.table import MARINE, TANK, WALKER, Table, gun, has, place, to


def kind(*types):
    return {"types": types}


@pytest.mark.parametrize(
    ("traits", "dice", "inches"),
    [
        ({}, (2,), 8),
        (WALKER, (2,), 8),
        (kind("Monstrous Creature"), (2,), 8),
        (kind("Jet Pack Infantry"), (2, 3, 4), 15),
        (kind("Jump Infantry"), (2,), 14),
        (kind("Flying Monstrous Creature"), (2,), 14),
        (kind("Bike"), (2,), 14),
        (kind("Beast"), (3, 1), 13),
        (kind("Cavalry"), (4,), 16),
        (has("Fleet"), (3, 5), 11),
        (has("Slow and Purposeful"), (), 6),
        (TANK, (), 12),
        (TANK | kind("Tank", "Heavy"), (), 6),
    ],
)
def test_c13_a_move_and_a_run(traits, dice, inches):
    table = Table()
    squad = table.squad(0, 10, 20, task=to(60, 20), **traits)
    table.end(*dice)
    assert place(squad)[0] == 10 + inches


@pytest.mark.parametrize(
    ("traits", "dice", "inches"),
    [
        ({}, (2, 3, 1), 4),
        (has("Move Through Cover"), (2, 3, 5, 1), 6),
        (kind("Beast"), (4,), 16),
        (kind("Jump Infantry"), (1,), 13),
    ],
)
def test_c13_difficult_terrain(traits, dice, inches):
    table = Table()
    table.terrain("wood", 16, 20, 5)
    squad = table.squad(0, 10, 20, task=to(60, 20), **traits)
    table.end(*dice)
    assert place(squad)[0] == 10 + inches


def test_c13_a_diagonal_step_is_one_and_a_half_and_turns_a_vehicle():
    table = Table()
    tank = table.squad(0, 12, 12, task=to(41, 41), **TANK)
    table.end()
    assert (place(tank), tank.models[0].facing) == ((20, 20), (800, 800))


@pytest.mark.parametrize(("traits", "passes"), [({}, False), (kind("Jump Infantry"), True)])
def test_c13_only_fliers_cross_a_wall_of_models(traits, passes):
    table = Table()
    table.squad(1, 22, 0, count=48)
    squad = table.squad(0, 20, 20, task=to(40, 20), **traits)
    table.round(2)
    assert (place(squad)[0] > 22) == passes


@pytest.mark.parametrize("traits", [{"count": 10}, {"count": 3, **kind("Bike")}, TANK])
def test_c13_a_squad_goes_round_obstacles_in_coherency_and_arrives(traits):
    table = Table()
    table.terrain("rock", 24, 22, 3)
    table.mine(32, 26)
    table.building(0, "elites", 29, 16)
    squad = table.squad(0, 14, 18, task=to(45, 22), **traits)
    for _ in range(8):
        table.round()
        assert is_coherent(squad.models)
    assert squad.task == Hold()
    assert min(gap(model, table.homes[0]) for model in squad.models) > 2500


@pytest.mark.parametrize(
    ("wall", "options", "x"),
    [
        (0, {}, 29),
        (2, {"seats": 3, "teams": (1, 2, 1)}, 29),
        (1, {}, 21),
        (0, {"edition": 3}, 21),
    ],
    ids=["its own", "an ally's", "an enemy's", "in an older game"],
)
def test_c13_a_wall_of_friends_makes_way_for_a_jammed_squad(wall, options, x):
    table = Table(**options)
    table.squad(wall, 22, 0, count=48)
    squad = table.squad(0, 21, 20, task=to(40, 20))
    table.end(2)
    assert place(squad)[0] == x


@pytest.mark.parametrize(("length", "x"), [(3, 27), (21, 29)])
def test_c13_a_squad_goes_round_friends_unless_that_would_waste_half_of_its_move(length, x):
    table = Table()
    table.squad(0, 22, 20 - length // 2, count=length)
    squad = table.squad(0, 21, 20, task=to(40, 20))
    table.end(2)
    assert place(squad)[0] == x


def test_c13_a_squad_that_cannot_pass_its_friends_together_strings_out_and_closes_ranks():
    table = Table()
    for x, y in [(15, 18), (19, 16), (23, 16), (19, 21), (23, 21)]:  # A blind alley.
        table.building(0, "elites", x, y)
    for x in range(22, 27):
        table.squad(0, x, 20)
    squad = table.squad(0, 21, 20, count=3, task=to(50, 20), **has("Slow and Purposeful"))
    for number, model in enumerate(squad.models):
        model.x, model.y = model.x - number * INCH, squad.models[0].y
    table.round()
    assert [model.x // INCH for model in squad.models] == [27, 21, 20]
    table.round(8)
    assert squad.task == Hold()
    assert is_coherent(squad.models)


def test_c13_a_scattered_squad_closes_ranks():
    table = Table()
    squad = table.squad(0, 20, 20, count=3)
    squad.models[2].y += 500
    table.end()
    assert is_coherent(squad.models)


def test_an_attack_order_stops_in_range_and_ends_with_its_target():
    table = Table()
    enemy = table.squad(1, 50, 20)
    squad = table.squad(0, 10, 20, task=AttackTarget(enemy.id), weapons=[gun(shots=4)])
    table.round(5)
    assert 2000 < gap(squad.models[0], enemy.models[0]) <= 2400
    table.end(always=6)
    assert (enemy.models, squad.task) == ([], Hold())


@pytest.mark.parametrize(("x", "rounds"), [(23, 0), (24, 1), (40, 3)])
def test_r17_squads_merge_at_once_within_2_inches_or_else_walk_over(x, rounds):
    table = Table()
    host, other = table.squad(0, 20, 20, MARINE, 2), table.squad(0, x, 20, MARINE, 3)
    table.order(Assign(other.id, Join(host.id)))
    assert len(host.models) == (2 if rounds else 5)
    table.round(rounds)
    assert [len(squad.models) for squad in table.world.squads] == [5]


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ({"unit": "Scout"}, "same unit"),
        ({"unit": MARINE, "mining": True}, "both miners"),
        ({"unit": MARINE, "count": 6}, "10 models at most"),
    ],
)
def test_r17_only_like_squads_merge_up_to_the_maximum(other, why):
    table = Table()
    host = table.squad(0, 20, 20, MARINE, 5)
    table.refuses(Assign(table.squad(0, 21, 20, **other).id, Join(host.id)), why)


def test_r17_a_squad_splits_down_to_one():
    table = Table()
    squad = table.squad(0, 20, 20, MARINE, 5)
    table.refuses(Split(squad.id, 5), "one must stay")
    table.refuses(Split(squad.id, -1), "one must stay")
    table.order(Split(squad.id, 4))
    assert [(len(each.models), each.peak) for each in table.world.squads] == [(1, 1), (4, 4)]


def test_r17_an_independent_character_joins_lends_its_leadership_and_leaves():
    table = Table()
    squad, captain = table.squad(0, 20, 20, count=3), table.squad(0, 21, 20, "Chaplain")
    table.refuses(Assign(captain.id, Join(table.squad(0, 10, 30, **TANK).id)), "vehicle")
    leader = table.squad(0, 19, 20, **has("Independent Character", ld=10))
    table.order(Assign(leader.id, Join(squad.id)))
    squad.fleeing = True
    table.end(5, 5)
    assert not squad.fleeing
    table.end()
    table.order(Split(squad.id, 0))
    assert len(squad.models) == 3
