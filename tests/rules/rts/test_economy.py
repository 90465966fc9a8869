"""Mining, training, upgrades and ages (R12-R19)."""

import pytest

from rules.rts.codex import standard
from rules.rts.economy import placement
from rules.rts.geometry import gap
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Construct,
    Equip,
    Hold,
    Join,
    Rally,
    Repeat,
    Research,
    Split,
    Train,
    Work,
)
from tests.rules.rts.table import FACTIONS, MARINE, Table, gun, place, to

SITES = {"elites": (14, 30), "fast-attack": (24, 30), "heavy-support": (34, 30)}


def incomes(table, rounds):
    found = []
    for _ in range(rounds):
        table.round()
        found.append(table.player.income)
    return found


def models(table):
    return [model for squad in table.field.squads(0) for model in squad.models]


@pytest.mark.parametrize(
    ("faction", "unit", "skills"),
    [
        ("Space Marines", MARINE, (2, 2)),
        ("Orks", "Ork Boy", (2, 1)),
        ("Tyranids", "Genestealer", (4, 0)),
    ],
)
def test_r12_miners_lose_two_ws_and_bs(faction, unit, skills):
    profile = Table(faction).field.kit_for(0, unit, mining=True).profile
    assert (profile.ws, profile.bs) == skills


def test_r12_only_troops_trained_to_mine_ever_mine():
    table = Table(pool=500)
    mine = table.mine()
    table.refuses(Train(table.home.id, "Captain", mining=True), "Only Troops")
    table.refuses(Assign(table.squad(0, 20, 20, MARINE).id, Work(mine.id)), "never mine")


def test_r12_a_ruined_player_gets_its_cheapest_miner_free():
    table = Table(pool=10)
    table.mine()
    scout = Train(table.home.id, "Scout", mining=True)
    table.refuses(Train(table.home.id, MARINE, mining=True), "costs 14")
    table.refuses(Train(table.home.id, "Scout"), "costs 11")
    table.order(scout)
    assert (table.player.pool, len(models(table))) == (10, 1)
    table.refuses(scout, "costs 11")


@pytest.mark.parametrize(("points", "count", "income"), [(14, 13, 84), (17, 11, 85), (3, 20, 30)])
def test_r2_a_mine_takes_20_models_and_170_points(points, count, income):
    table = Table()
    table.miners(table.mine(), count, None, points=points)
    assert incomes(table, 1) == [income]


def test_r2_a_twenty_first_miner_finds_no_place():
    table = Table()
    mine = table.mine()
    table.miners(mine, 20, None, points=2)
    table.squad(0, 22, 6, task=Work(mine.id), mining=True, points=2)
    assert incomes(table, 2) == [20, 20]


def test_r2_the_limit_counts_every_side():
    table = Table()
    mine = table.mine(36, 24)
    table.miners(mine, 2, None, points=50)
    table.miners(mine, 2, None, seat=1, points=50)
    table.round()
    assert [player.income for player in table.world.players] == [25, 50]


@pytest.mark.parametrize("why", [None, "upgraded", "idle", "engaged", "fleeing", "away"])
def test_r13_income_is_half_the_points_of_those_at_work(why):
    table = Table()
    squad = table.miners(table.mine(), 3, "Scout")
    table.end()
    if why == "engaged":
        enemy = table.squad(1, 15, 10, w=9)
        squad.foes, enemy.foes = [enemy.id], [squad.id]
    squad.fleeing = why == "fleeing"
    squad.task = Hold() if why == "idle" else squad.task
    squad.models[0].upgrades = ("Sergeant",) * (why == "upgraded")
    for model in squad.models:
        model.y += 100 * (why == "away")
    table.end(always=1)
    assert table.player.pool == (16 if why in (None, "upgraded") else 0)


def test_r14_the_worked_example():
    table = Table()
    squad = table.miners(table.mine(), 6)
    squad.models[0].load = squad.models[1].load = 2
    assert incomes(table, 1) == [37]


def test_r14_the_sum_is_rounded_down_once():
    table = Table()
    table.miners(table.mine(), 2, "Scout").models[0].load = 2
    assert incomes(table, 1) == [9]


def test_r14_short_haul_earns_a_third():
    table = Table()
    squad = table.miners(table.mine(), 3)
    start = place(squad)
    assert (incomes(table, 6), place(squad)) == ([21, 21, 14] * 2, start)


@pytest.mark.parametrize(("x", "turns_left", "third"), [(44, 0, 14), (45, 0, 0), (44, 9, 0)])
def test_r14_a_short_haul_is_under_6_inches_to_a_finished_dump(x, turns_left, third):
    table = Table()
    table.miners(table.mine(36, 24), 3)
    table.building(0, "resource-dump", x, 22, turns_left)
    assert incomes(table, 3) == [21, 21, third]


def test_r14_long_hauls_go_and_return_unaided():
    table = Table()
    table.miners(table.mine(23, 6), 1)
    earned = "".join(map(str, incomes(table, 20)))
    walks = [len(part) for part in earned.split("77")[1:-1]]
    assert (earned[:3], set(earned)) == ("770", {"7", "0"})
    assert len(walks) >= 2
    assert all(3 <= turns <= 5 for turns in walks)


def test_r14_a_rest_does_not_reset_the_count():
    table = Table()
    squad = table.miners(table.mine(), 3)
    table.round(2)
    task, squad.task = squad.task, Hold()
    table.round()
    squad.task = task
    assert incomes(table, 1) == [14]


@pytest.mark.parametrize("order", ["shoot", "charge", "run"])
@pytest.mark.parametrize("mined", [True, False])
def test_r15_mining_uses_up_shooting_and_the_charge(order, mined):
    table = Table()
    squad = table.miners(table.mine(), 1, None, weapons=[gun()] * (order == "shoot"))
    table.round(int(mined))
    enemy = table.squad(1, 17, 18)
    squad.task = {"shoot": Hold(), "charge": AttackTarget(enemy.id, True), "run": to(50, 30)}[order]
    table.end(always=1)
    assert bool(table.attacks() or table.rolled(order)) != mined


def test_r15_the_mine_is_cover():
    table = Table()
    table.miners(table.mine(), 1, None)
    table.round()
    table.end()
    table.squad(1, 17, 18, weapons=[gun()])
    table.end(3, 4, 4)
    assert table.rolls("save", 1) == [(4, 1)]


@pytest.mark.parametrize(
    ("faction", "key", "unit", "count"),
    [
        ("Space Marines", "troops-hq", MARINE, 2),
        ("Space Marines", "troops-hq", "Captain", 1),
        ("Space Marines", "elites", "Terminator", 2),
        ("Space Marines", "fast-attack", "Assault Marine", 3),
        ("Space Marines", "heavy-support", "Predator", 1),
        ("Orks", "troops-hq", "Ork Boy", 4),
        ("Tyranids", "heavy-support", "Carnifex", 3),
    ],
)
def test_r16_a_building_makes_its_capacity_each_turn(faction, key, unit, count):
    table = Table(faction, pool=1000)
    building = table.building(0, key, 30, 20)
    table.refuses(Train(building.id, unit, count + 1), "can make")
    table.order(Train(building.id, unit, count))
    assert table.player.pool == 1000 - count * standard().unit(faction, unit).points
    assert [gap(model, building) <= 400 for model in models(table)] == [True] * count
    table.refuses(Train(building.id, unit), "a turn, and has made")
    table.round()
    table.order(Train(building.id, unit))


def test_r16_troops_or_an_hq_but_not_both_and_two_hq_alive():
    table = Table("Orks", pool=1000)
    table.refuses(Train(table.home.id, "Warboss", 3), "only 2 HQ")
    table.order(Train(table.home.id, "Warboss", 2))
    table.refuses(Train(table.home.id, "Ork Boy"), "HQ or Troops in a turn, never both")
    table.round()
    table.refuses(Train(table.home.id, "Big Mek"), "only 2 HQ")


def test_r16_150_models_at_most():
    table = Table(pool=100)
    for x, count in enumerate((30, 30, 30, 30, 29)):
        table.squad(0, 30 + x, 0, count=count)
    table.order(Train(table.home.id, MARINE))
    table.refuses(Train(table.home.id, MARINE), "150 is the limit")


def test_r16_new_models_act_from_the_next_turn():
    table = Table(pool=100)
    table.squad(1, 20, 20)
    table.order(Train(table.home.id, MARINE))
    squad = table.field.squads(0)[0]
    start = place(squad)
    table.end()
    table.end()
    assert place(squad) == start
    table.end(always=1)
    assert table.attacks()


def test_r16_a_queue_trains_after_other_spending_and_gathers_at_the_rally_point():
    table = Table(pool=400 + 5 * 14)
    table.order(Repeat(table.home.id, MARINE), Rally(table.home.id, to(20, 20)), Research(2))
    table.round(7)
    (squad,) = table.world.squads
    assert (len(squad.models), table.player.pool, squad.task) == (5, 0, Hold())
    assert all(abs(each - 20) <= 3 for each in place(squad))


def test_r16_a_miner_queue_pauses_when_the_mine_is_full():
    table = Table(pool=1000)
    table.mine()
    table.order(Repeat(table.home.id, MARINE, mining=True))
    table.round(12)
    assert [bool(model.share) for model in models(table)] == [True] * 12


def test_r16_a_rally_point_follows_its_squad_into_a_merger():
    table = Table(pool=14)
    first, host = table.squad(0, 30, 6, MARINE), table.squad(0, 31, 6, MARINE)
    table.order(Rally(table.home.id, Join(first.id)), Assign(first.id, Join(host.id)))
    table.order(Train(table.home.id, MARINE))
    table.round(5)
    assert len(host.models) == 3


@pytest.mark.parametrize("faction", FACTIONS)
def test_r16_r18_every_unit_can_be_trained_and_every_upgrade_bought(faction):
    for unit in standard().units_of(faction):
        table = Table(faction, pool=5000)
        table.mine()
        makers = [table.home, *(table.building(0, key, *at) for key, at in SITES.items())]
        maker = next(b for b in makers if unit.role in table.field.building_type(b).makes)
        table.order(Train(maker.id, unit.name, mining=unit.can_mine))
        assert [model.unit for model in models(table)] == [unit.name]
        for upgrade in unit.upgrades:
            table = Table(faction, pool=500)
            table.building(0, "upgrade-station", 25, 0)
            squad = table.squad(0, 30, 0, unit.name, max(unit.smallest, upgrade.per_models))
            if upgrade.sergeant_only:
                table.order(Equip(squad.id, unit.name, "Sergeant"))
            pool, before = table.player.pool, table.field.kits(squad)
            table.order(Equip(squad.id, unit.name, upgrade.name))
            assert table.player.pool == pool - upgrade.points
            assert abilities(table.field.kits(squad)) != abilities(before), upgrade


def abilities(kits):
    return [(kit.profile, kit.armour, kit.invulnerable, kit.arms) for kit in kits]


@pytest.mark.parametrize(
    ("x", "count", "turns_left", "why"),
    [(29, 5, 0, "within 4"), (28, 4, 0, "at least 5"), (28, 5, 1, "finished upgrade station")],
)
def test_r18_an_upgrade_needs_a_station_nearby_and_a_full_squad(x, count, turns_left, why):
    table = Table(pool=100)
    table.building(0, "upgrade-station", 20, 20, turns_left)
    table.refuses(Equip(table.squad(0, x, 20, MARINE, count).id, MARINE, "Sergeant"), why)


def test_r17_r18_one_sergeant_a_squad_three_purchases_a_turn_and_they_stay():
    table = Table(pool=500)
    table.building(0, "upgrade-station", 20, 20)
    squads = [table.squad(0, x, 20, MARINE, 5) for x in (28, 27, 26, 25)]
    orders = [Equip(squad.id, MARINE, "Sergeant") for squad in squads]
    table.order(orders[0])
    table.refuses(orders[0], "limited to 1")
    table.order(*orders[1:3])
    table.refuses(orders[3], "all its upgrades")
    table.round()
    table.order(orders[3], Split(squads[0].id, 2))
    assert sum("Sergeant" in model.upgrades for model in models(table)) == 4


@pytest.mark.parametrize(
    ("ages", "price", "opened"),
    [
        ((), 0, set()),
        ((2,), 400, {"elites", "upgrade-station"}),
        ((3,), 400, {"fast-attack", "upgrade-station"}),
        ((3, 2, 4), 1300, {"elites", "fast-attack", "upgrade-station", "heavy-support"}),
    ],
)
@pytest.mark.parametrize("key", [kind.key for kind in standard().buildings])
def test_r19_ages_open_buildings_at_once(ages, price, opened, key):
    table = Table(pool=2000)
    table.squad(0, 20, 20, mining=True)
    table.order(*map(Research, ages))
    assert table.player.pool == 2000 - price
    if key in opened | {"troops-hq", "resource-dump"}:
        table.order(Construct(key, 2600, 2000))
    else:
        table.refuses(Construct(key, 2600, 2000), "needs age")


@pytest.mark.parametrize(
    ("owned", "pool", "age", "why"),
    [((2,), 999, 4, "age 3 first"), ((2,), 999, 2, "already"), ((), 399, 3, "costs 400")],
)
def test_r19_refusals(owned, pool, age, why):
    Table(pool=pool, ages=owned).refuses(Research(age), why)


@pytest.mark.parametrize(
    ("unit", "in_pocket"), [(MARINE, True), ("Dreadnought", False), ("Predator", False)]
)
def test_r16_a_large_model_is_not_put_in_a_pocket_with_no_way_out(unit, in_pocket):
    table = Table()
    maker = table.building(0, "heavy-support", 22, 4)
    for x in (18, 26):
        table.building(0, "resource-dump", x, 0)
    maker.rally = to(23, 1)
    field = table.field
    x, y = place(placement.place_model(field, maker, field.unit_type(0, unit), False))
    assert (22 <= x < 26 and y < 4) == in_pocket


@pytest.mark.parametrize(("edition", "all_work"), [(1, False), (2, True)])
def test_mine_order_miners_walk_round_to_the_last_free_places(edition, all_work):
    table = Table("Orks", edition=edition)
    squad = table.squad(0, 10, 10, "Ork Boy", 20, Work(table.mine().id), mining=True)
    table.round(8)
    assert all(model.share for model in squad.models) == all_work
