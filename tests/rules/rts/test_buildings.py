"""Buildings: their guns, placing them, damage and garrisons (R6-R11)."""

import pytest

from rules.rts import game
from rules.rts.codex import standard
from rules.rts.geometry import gap
from rules.rts.kit import building_price
from rules.rts.orders import Assign, AttackTarget, Construct, Enter, Hold, HoldFire, Join, Train
from tests.rules.rts.table import MARINE, Table, gun, place, to

BOLTER_AND_LAS = ["Twin-linked heavy bolter", "Lascannon"]


@pytest.mark.parametrize(
    ("faction", "weapons", "change"),
    [
        ("Space Marines", BOLTER_AND_LAS, 0),
        ("Chaos Space Marines", BOLTER_AND_LAS, 0),
        ("Imperial Guard", ["Lascannon"], -5),
        ("Orks", ["Lobba"], -15),
        ("Tau", ["Railgun"], 10),
        ("Eldar", ["Pulse laser", "Twin-linked shuriken catapult"], 0),
        ("Dark Eldar", ["Dark lance"], -5),
        ("Tyranids", ["Heavy venom cannon"], -5),
        ("Necrons", ["Tesla cannon", "Twin-linked gauss flayer"], -15),
        ("Chaos Daemons", ["Doombolt", "Doombolt"], -25),
    ],
)
def test_r6_wargear_and_prices(faction, weapons, change):
    table = Table(faction, armed=True)
    table.building(0, "resource-dump", 12, 12)
    table.order(Assign(table.home.id, AttackTarget(table.squad(1, 18, 6, t=6, w=10).id)))
    table.end(always=5 if faction in ("Orks", "Tyranids") else 2)
    assert [attack.weapon for attack in table.attacks()] == weapons
    prices = [building_price(standard().faction(faction), kind) for kind in standard().buildings]
    assert prices == [*(points + change for points in (200, 100, 150, 75)), 50, 100]


@pytest.mark.parametrize(("x", "shots"), [(32, 1), (34, 0)])
def test_r6_a_building_reaches_24_inches(x, shots):
    table = Table("Tau", armed=True)
    table.squad(1, x, 6)
    table.end(*[1] * shots)
    assert table.rolls("hit") == [(4, 1)] * shots


@pytest.mark.parametrize("told", [False, True])
def test_r6_the_nearest_enemy_unless_told_otherwise(told):
    table = Table("Tau", armed=True)
    far, near = table.squad(1, 20, 6), table.squad(1, 0, 12)
    table.order(*[Assign(table.home.id, AttackTarget(far.id))] * told)
    table.end(1)
    assert table.attacks()[0].target.label == (far if told else near).label


def test_r6_perils_costs_a_daemon_building_a_hull_point():
    table = Table("Chaos Daemons", armed=True)
    table.order(Assign(table.home.id, AttackTarget(table.squad(1, 18, 6).id)))
    table.end(6, 6, 5, 5, 6)
    assert (table.home.wounds, [r.passed for r in table.rolled("psychic")]) == (6, [False, True])


def test_automatic_fire_a_daemon_building_fails_rather_than_suffer_perils():
    table = Table("Chaos Daemons", armed=True)
    table.squad(1, 18, 6)
    table.end(6, 6, 1, 1)
    assert (table.home.wounds, [r.passed for r in table.rolled("psychic")]) == (7, [False, False])


@pytest.mark.parametrize(
    ("friend_at", "ordered", "edition", "fires"),
    [(15, False, 2, False), (13, False, 2, True), (15, True, 2, True), (15, False, 1, True)],
)
def test_automatic_fire_never_risks_its_own_side_unless_ordered(friend_at, ordered, edition, fires):
    table = Table("Orks", armed=True, edition=edition)
    table.squad(0, friend_at, 6)
    enemy = table.squad(1, 25, 6, w=9)
    if ordered:
        table.order(Assign(table.home.id, AttackTarget(enemy.id)))
    table.end(always=5)
    assert bool(table.rolled("scatter")) == fires


def test_automatic_fire_passes_over_a_risky_target_for_a_safe_one():
    table = Table("Orks", armed=True)
    table.squad(0, 14, 6)
    table.squad(1, 17, 6, w=9)
    safe = table.squad(1, 4, 28, w=9)
    table.end(always=5)
    assert [attack.target.label for attack in table.attacks()] == [safe.label]


def test_hold_fire_order_silences_a_building_until_its_next_order():
    table = Table("Tau", armed=True)
    table.squad(1, 20, 6)
    table.order(HoldFire(table.home.id))
    assert not game.view(table.campaign, 1).world.buildings[0].holds_fire
    table.end()
    table.end()
    table.order(Assign(table.home.id, Hold()))
    table.end(1)
    assert len(table.attacks()) == 1
    table.end()
    table.refuses(HoldFire(table.building(0, "resource-dump", 12, 12).id), "no guns")


def test_r7_the_cheapest_builder_gives_back_its_share():
    table = Table()
    mine = table.mine()
    table.miners(mine, 2)
    table.miners(mine, 1, "Scout")
    table.round()
    order = Construct("resource-dump", 1600, 1400)
    table.player.pool = 54
    table.refuses(order, "costs 55")
    table.player.pool = 55
    table.order(order)
    assert table.player.pool == 0


@pytest.mark.parametrize(
    ("x", "y", "why"),
    [
        (3000, 2000, "within 6"),
        (100, 2000, "wholly on the board"),
        (2450, 2000, "whole inches"),
        (2100, 2000, "not clear"),
        (2000, 2500, "not clear"),
        (1500, 2000, "not clear"),
        (2000, 1600, "not clear"),
    ],
)
def test_r7_clear_ground_within_6_inches_of_a_miner(x, y, why):
    table = Table(pool=100)
    table.squad(0, 20, 20, mining=True)
    table.squad(0, 34, 20)
    table.terrain("wood", 20, 26, 2)
    table.terrain("wreck", 14, 20, 1)
    table.mine(20, 13)
    table.refuses(Construct("resource-dump", x, y), why)
    table.order(Construct("resource-dump", 2900, 2000))


def test_r7_a_new_miner_cannot_build_and_20_buildings_are_the_limit():
    table = Table(pool=500)
    table.mine()
    table.order(Train(table.home.id, MARINE, mining=True))
    table.refuses(Construct("resource-dump", 1100, 1200), "turn after")
    table.round()
    for n in range(19):
        table.building(0, "resource-dump", 4 * (n % 10), 30 + 4 * (n // 10))
    table.refuses(Construct("resource-dump", 1100, 1200), "20 buildings")


@pytest.mark.parametrize(
    ("key", "turns", "armour", "hull_points"),
    [
        ("troops-hq", 3, 13, 7),
        ("elites", 2, 12, 7),
        ("heavy-support", 2, 13, 7),
        ("fast-attack", 1, 12, 4),
        ("resource-dump", 1, 11, 4),
        ("upgrade-station", 2, 12, 5),
    ],
)
def test_r8_armour_is_10_until_the_build_turns_have_passed(key, turns, armour, hull_points):
    table = Table(pool=200, ages=(2, 3, 4))
    table.squad(0, 20, 20, mining=True)
    table.order(Construct(key, 2600, 2000))
    building = table.world.buildings[-1]
    for _ in range(turns):
        assert table.field.kit(building).hull.rear == 10
        table.round()
    assert (table.field.kit(building).hull.rear, building.wounds) == (armour, hull_points)


def test_r8_half_built_it_cannot_shoot_train_or_be_garrisoned():
    table = Table(pool=200, armed=True)
    building = table.building(0, "elites", 36, 20, turns_left=1)
    table.squad(1, 44, 20)
    table.refuses(Train(building.id, "Terminator"), "built in 1 turn")
    table.refuses(Assign(table.squad(0, 35, 20).id, Enter(building.id)), "until it is finished")
    table.end()


def siege(key="elites", **options):
    """A gun that penetrates on a 6, and glances armour 12 on a 2."""
    table = Table(pool=500, **options)
    building = table.building(1, key, 36, 20)
    table.squad(0, 14, 21, task=AttackTarget(building.id, False), weapons=[gun(s=10)], t=10)
    return table, building


@pytest.mark.parametrize(
    ("dice", "lost"),
    [((2,), 1), ((6, 1), 1), ((6, 3), 1), ((6, 4), 1), ((6, 5), 3), ((6, 6, 5, 1), 4)],
)
def test_r9_what_each_result_costs(dice, lost):
    table, building = siege()
    table.end(3, *dice)
    assert building.wounds == 7 - lost


def test_r9_stunned_blocks_one_turn_of_training_but_not_at_home():
    table, building = siege()
    table.end(3, 6, 3)
    table.refuses(Train(building.id, "Terminator"), "stunned", seat=1)
    table.round()
    table.order(Train(building.id, "Terminator"))
    table, home = siege("troops-hq")
    table.end(3, 6, 3)
    table.order(Train(home.id, MARINE))


@pytest.mark.parametrize(("face", "shots"), [(1, [(4, 1)]), (3, [(4, 1)]), (4, [])])
def test_r9_only_weapon_destroyed_silences_a_building(face, shots):
    table, _ = siege(faction="Tau", armed=True)
    table.home.lost = [0]
    table.end(3, 6, face)
    table.end(always=1)
    assert table.rolls("hit", 1) == shots


def test_r9_blows_hit_automatically():
    table = Table()
    building = table.building(1, "elites", 36, 20)
    table.squad(0, 35, 21, task=AttackTarget(building.id, True), s=8)
    table.end(1, 1, 4, 4)
    assert building.wounds == 5


@pytest.mark.parametrize(
    ("x", "scatter", "dies"),
    [(42, (5,), True), (43, (5,), False), (48, (4, 3, 3, 1), True), (40, (4, 6, 6, 1), False)],
)
def test_r10_the_blast_reaches_d6_from_the_walls_and_scatters(x, scatter, dies):
    table, building = siege()
    bystander = table.squad(1, x, 21)
    table.end(3, 6, 6, *scatter, 2, *[5] * dies)
    assert (not bystander.models, building.wounds) == (dies, 3)


@pytest.mark.parametrize(
    ("wounds", "turns", "remains"),
    [(3, [(6, 5)], "wreck"), (4, [(6, 6, 5, 1)], "crater"), (5, [(6, 6, 5, 1), (2,)], "crater")],
)
def test_r10_the_ruin_is_poorer_cover_if_it_has_exploded(wounds, turns, remains):
    table, building = siege()
    building.wounds = wounds
    for dice in turns:
        table.end(3, *dice)
        table.end()
    assert [feature.kind for feature in table.world.terrain] == [remains]


def garrison(key="troops-hq", count=5, **traits):
    table = Table()
    building = table.building(0, key, 30, 20)
    squad = table.squad(0, 28, 20, count=count, **traits)
    table.order(Assign(squad.id, Enter(building.id)))
    table.round()
    return table, building, squad


def test_r11_as_many_as_fit_go_in_and_only_infantry():
    table, building, _ = garrison("elites")
    assert {s.inside: len(s.models) for s in table.world.squads} == {None: 3, building.id: 2}
    table.refuses(Assign(table.squad(0, 20, 20).id, Enter(building.id)), "no room")
    jumper = table.squad(0, 22, 20, "Assault Marine")
    table.refuses(Assign(jumper.id, Enter(table.home.id)), "Only infantry")


def test_r11_a_character_stays_outside_when_only_its_squad_fits():
    table = Table()
    building = table.building(0, "elites", 30, 20)
    squad, captain = table.squad(0, 28, 20, MARINE, 2), table.squad(0, 27, 20, "Captain")
    table.order(Assign(captain.id, Join(squad.id)), Assign(squad.id, Enter(building.id)))
    table.round()
    found = {s.inside: [model.unit for model in s.models] for s in table.world.squads}
    assert found == {None: ["Captain"], building.id: [MARINE] * 2}


@pytest.mark.parametrize(
    ("key", "count", "y", "shots"),
    [("troops-hq", 5, 22, 1), ("troops-hq", 5, 32, 2), ("elites", 2, 22, 2)],
)
def test_r11_one_model_fires_from_each_fire_point(key, count, y, shots):
    table, _, _ = garrison(key, count, weapons=[gun()])
    table.squad(1, 44, y)
    table.end(*[1] * shots)
    assert table.rolls("hit") == [(3, shots)]


def test_r11_a_garrison_cannot_be_targeted_and_leaves_on_any_other_order():
    table, _, squad = garrison()
    enemy = table.squad(1, 44, 22, weapons=[gun()])
    squad.task = to(10, 30)
    table.world.seat = 1
    table.refuses(Assign(enemy.id, AttackTarget(squad.id)), "inside", seat=1)
    table.end()
    table.end(always=1)
    assert (squad.inside, place(squad)[0] < 28) == (None, True)


@pytest.mark.parametrize(("dice", "left"), [((6, 5), 2), ((6, 6, 5, 1, 3, 4), 1)])
def test_r11_a_falling_building_turns_its_garrison_out(dice, left):
    table, building, squad = garrison("resource-dump", 2, keywords=("Fearless",))
    building.wounds = 3
    table.end()
    table.squad(1, 50, 21, weapons=[gun(s=10)])
    table.end(3, *dice)
    assert (squad.inside, len(squad.models)) == (None, left)
    assert gap(squad.models[0], building) <= 200
