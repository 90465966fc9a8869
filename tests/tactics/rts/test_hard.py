"""The `hard` player: each of its habits on a bare board, and then whole games."""

import pytest

from rules.dice import seeded
from rules.rts import game
from rules.rts.economy import mining
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Challenge,
    Construct,
    EndTurn,
    Enter,
    Equip,
    Research,
    Train,
    Work,
)
from tactics.rts.computers import COMMANDERS
from tests.rules.rts.table import MARINE, Table
from tests.tactics.rts.test_computers import (
    EASY,
    FACTIONS,
    RANDOM,
    after,
    checked,
    relieved,
    repriced,
    setup_of,
)

HARD = COMMANDERS["hard"]


def working(faction="Space Marines", miner=MARINE, count=12, **options):
    """With its only mine full, so that its points go on fighters."""
    table = Table(faction, armed=True, **options)
    table.miners(table.mine(), count, miner)
    return table


def orders_of(table, kind):
    turn = HARD(game.view(table.campaign, 0), seeded(0))
    game.apply(table.campaign, 0, turn, seeded(0))
    return [order for order in turn.first if isinstance(order, kind)]


def tasks_of(table):
    return {order.unit: order.task for order in orders_of(table, Assign)}


def test_it_beats_easy_seven_times_in_ten():
    lost, orders = [], []
    for number, faction in enumerate(FACTIONS):
        seat = number % 2
        players = [HARD, EASY][:: -1 if seat else 1]
        campaign, given = checked(setup_of([faction, faction], number), players)
        lost += [faction] * (campaign.result.winner != seat)
        orders += given
    assert len(lost) <= 3, lost
    # Easy never buys these.
    assert {"troops-hq", "upgrade-station"} <= {o.kind for o in orders if isinstance(o, Construct)}


def test_it_expands_to_more_mines_than_easy():
    campaign = after(setup_of(["Space Marines", "Orks"], 1), [HARD, lambda *_: EndTurn()], 40)
    field = game.view(campaign, 0).field()
    worked = {squad.task.mine for squad in field.squads(0) if isinstance(squad.task, Work)}
    assert sum(mining.is_short_haul(field, 0, field.mine(mine)) for mine in worked) >= 3


def test_it_buys_the_age_that_opens_a_wall_breaker():
    assert orders_of(working(pool=400), Research) == [Research(2)]


def test_it_defends_miners_far_from_its_buildings():
    table = working()
    table.miners(table.mine(36, 36), 3)
    guard, raider = table.squad(0, 20, 14, MARINE, 5), table.squad(1, 46, 36, MARINE, 2)
    assert tasks_of(table)[guard.id] == AttackTarget(raider.id)


def test_it_trains_what_counters_the_raiders():
    def trained(raider, count):
        table = working("Eldar", "Dire Avenger", 13, pool=70, ages=(2, 3))
        table.building(0, "elites", 2, 14)
        table.building(0, "fast-attack", 2, 22)
        table.squad(1, 22, 14, raider, count)
        return orders_of(table, Train)[0].unit

    assert trained("Falcon", 3) == "Fire Dragon"
    assert trained("Guardian", 20) != "Fire Dragon"


@pytest.mark.parametrize(("walkers", "marches"), [(1, False), (6, True)])
def test_it_masses_before_it_attacks(walkers, marches):
    table = working()
    table.squad(1, 58, 36, "Terminator", 3)
    army = [table.squad(0, 18 + 2 * n, 15, "Dreadnought") for n in range(walkers)]
    tasks = tasks_of(table)
    assert [isinstance(tasks.get(squad.id), AttackTarget) for squad in army] == [marches] * walkers


def test_it_calls_back_an_attack_that_cannot_win():
    table = working()
    table.squad(1, 58, 30, "Terminator", 10)
    squad = table.squad(0, 46, 30, MARINE, 3, AttackTarget(table.homes[1].id))
    assert not isinstance(tasks_of(table)[squad.id], AttackTarget)


def test_it_upgrades_a_squad_at_the_station():
    table = working(pool=60, ages=(2,))
    table.building(0, "upgrade-station", 10, 16)
    table.squad(0, 15, 16, MARINE, 5)
    table.squad(1, 60, 30, "Dreadnought")
    assert {"Sergeant", "Power fist"} <= {order.upgrade for order in orders_of(table, Equip)}


@pytest.mark.parametrize(("raider", "task"), [(MARINE, Enter), ("Terminator", AttackTarget)])
def test_it_garrisons_when_it_is_outmatched_unless_the_walls_would_fall(raider, task):
    table = working()
    guard = table.squad(0, 10, 10, MARINE, 3)
    for y in (11, 14, 17, 20, 23):
        table.squad(1, 20, y, raider, 10)
    assert isinstance(tasks_of(table)[guard.id], task)


@pytest.mark.parametrize(
    ("ours", "theirs", "task"),
    [("Daemon Prince", "Chaos Lord", Challenge), ("Chaos Lord", "Chaos Lord", AttackTarget)],
)
def test_it_challenges_only_a_weaker_champion(ours, theirs, task):
    table = working("Chaos Space Marines", "Chaos Space Marine", 13)
    champion, rival = table.squad(0, 14, 16, ours), table.squad(1, 20, 16, theirs)
    assert tasks_of(table)[champion.id] == task(rival.id)


@pytest.mark.parametrize("prices", [{"ages": 40, "buildings": 40}, {"units": 171}, {"units": 1}])
def test_it_takes_over_any_seat_without_an_illegal_order(prices):
    options = {"quick": True, "players_place_mines": True, "turn_limit": 14, "leaders_duel": True}
    setup = setup_of(FACTIONS[3:7], 8, repriced(**prices), **options)
    campaign, _ = checked(setup, [HARD, relieved(RANDOM, HARD, 8), RANDOM, HARD])
    assert campaign.result


@pytest.mark.parametrize(("x", "y", "is_alarmed"), [(58, 36, False), (40, 24, True)])
def test_it_sees_a_rush_coming_and_stops_saving_to_answer_it(x, y, is_alarmed):
    table = working(pool=400)
    table.squad(0, 14, 14, MARINE, 3)
    table.squad(1, x, y, "Dreadnought")
    assert bool(orders_of(table, Research)) != is_alarmed


@pytest.mark.parametrize(("x", "y", "keeps_saving"), [(52, 32, True), (16, 14, False)])
def test_in_a_race_to_the_last_age_it_trains_no_guard_until_its_base_is_raided(x, y, keeps_saving):
    table = working("Dark Eldar", "Wych", 17, pool=300, ages=(2, 3))
    table.squad(1, x, y, "Kabalite Warrior", 12)
    assert (not orders_of(table, Train)) == keeps_saving
