from itertools import pairwise
from statistics import mean

import pytest

from rules.dice import seeded
from rules.rts import game
from rules.rts.events import Attacked, Rolled
from rules.rts.field import Field, bodies
from rules.rts.orders import AttackTarget, EndTurn
from tactics.rts.threats import MOST_FOR_ONE, danger_to, dangers, likely_shares
from tests.render.rts.boards import long_game
from tests.rules.rts.table import MARINE, TANK, Table, blade, gun, to

SHOOTER = {"weapons": (gun(range=12),)}


def threats(table, unit):
    return danger_to(game.view(table.campaign, unit.seat), unit.id).threats


def wounds_of(world, setup, unit):
    found = Field(setup, world).units.get(unit)
    return sum(body.wounds for body in bodies(found)) if found else 0


@pytest.mark.parametrize(
    ("gap", "shoots", "charges"), [(10, True, True), (18, True, True), (19, False, False)]
)
def test_reach_is_a_move_and_then_a_range_or_a_charge(gap, shoots, charges):
    table = Table()
    ours = table.squad(0, 20, 20)
    table.squad(1, 21 + gap, 20, **SHOOTER)
    found = [(threat.shoots, threat.charge > 0) for threat in threats(table, ours)]
    assert found == ([(shoots, charges)] if shoots else [])


def test_a_rock_hides_a_squad_unless_the_enemy_can_step_round_it():
    for radius, seen in ((2, True), (9, False)):
        table = Table()
        ours = table.squad(0, 20, 20)
        table.squad(1, 42, 20, weapons=(gun(range=36),))
        table.terrain("rock", 31, 20, radius)
        assert any(threat.shoots for threat in threats(table, ours)) == seen


def test_a_pinned_enemy_stays_put_and_a_tank_never_charges():
    table = Table()
    ours, pinned = table.squad(0, 20, 20), table.squad(1, 35, 20, **SHOOTER)
    table.field.mark(pinned, "pinned", lasting=True)
    tank = table.squad(1, 20, 28, **SHOOTER, **TANK)
    assert [(t.enemy, t.shoots, t.charge) for t in threats(table, ours)] == [(tank.id, True, 0)]


def test_a_squad_in_melee_is_threatened_by_its_foe_and_by_chargers_but_not_by_guns():
    table = Table()
    ours, foe = table.melee(theirs=SHOOTER)
    other, bystander = table.squad(1, 30, 28, **SHOOTER), table.squad(0, 36, 8)
    found = {t.enemy: (t.shoots, t.charge > 0, t.in_melee) for t in threats(table, ours)}
    assert found == {foe.id: (False, False, True), other.id: (False, True, False)}
    assert foe.id not in [threat.enemy for threat in threats(table, bystander)]


def test_miners_at_work_are_no_threat_and_a_garrison_is_in_no_danger():
    table = Table()
    table.building(1, "resource-dump", 44, 20)
    miners = table.miners(table.mine(40, 22), 3, seat=1)
    ours = table.squad(0, 28, 20)
    assert threats(table, ours)
    for model in miners.models:
        model.share = 2
    assert not threats(table, ours)
    table.squad(1, 14, 8, **SHOOTER)
    ours.inside = table.home.id
    assert not threats(table, ours)


def test_a_building_threatens_from_the_turn_in_which_it_is_finished():
    for turns_left, fires in ((1, True), (2, False)):
        table = Table(armed=True)
        ours = table.squad(0, 20, 20)
        table.building(1, "elites", 30, 20, turns_left)
        assert bool(threats(table, ours)) == fires


def test_a_squad_ordered_out_of_reach_is_safe_after_its_move():
    table = Table()
    ours = table.squad(0, 20, 20, task=to(10, 20))
    table.squad(1, 37, 20, **SHOOTER)
    view = game.view(table.campaign, 0)
    assert [danger.unit for danger in dangers(view, 0)] == [ours.id]
    assert dangers(view, 0, after_moves=True) == []
    assert view.world == table.world


def test_of_a_horde_only_the_gravest_attacks_are_worked_out_and_the_rest_are_counted():
    table = Table()
    ours = table.squad(0, 20, 20, w=10)
    for number in range(59):
        table.squad(1, 28 + 2 * (number // 12), 8 + 2 * (number % 12), weapons=(gun(range=36),))
    worst = table.squad(1, 20, 30, weapons=(gun(shots=9, range=36),))
    danger = danger_to(game.view(table.campaign, 0), ours.id)
    assert (len(danger.threats), len(danger.guesses)) == (MOST_FOR_ONE, 60 - MOST_FOR_ONE)
    assert danger.threats[0].enemy == worst.id


def test_one_enemy_may_hit_either_of_two_squads_but_not_both():
    table = Table()
    for y in (14, 26):
        table.squad(0, 20, y, count=3)
    table.squad(1, 42, 20, weapons=(gun(shots=4, range=36),))
    view = game.view(table.campaign, 0)
    found = dangers(view, 0)
    assert list(likely_shares(view, found).values()) == pytest.approx([found[0].share / 2] * 2)
    assert found[0].models == pytest.approx(found[0].wounds)


@pytest.mark.parametrize(
    ("gap", "charge", "enemy"),
    [
        (20, False, {"weapons": (gun(shots=2),)}),
        (28, False, {"weapons": (gun(shots=2),)}),
        (13, True, {"weapons": (blade(s=6),), "i": 9, "a": 2}),
    ],
)
def test_the_expected_wounds_are_what_the_dice_give_on_average(gap, charge, enemy):
    table = Table()
    table.world.seat = 1
    ours = table.squad(0, 20, 20, w=10, t=4, armour=4, keywords=("Fearless",))
    table.squad(1, 21 + gap, 19, count=3, task=AttackTarget(ours.id, charge), **enemy)
    [threat] = threats(table, ours)
    ends = (game.apply(table.campaign, 1, EndTurn(), seeded(n))[0] for n in range(150))
    suffered = mean(10 - wounds_of(end.world, end.setup, ours.id) for end in ends)
    assert threat.wounds == pytest.approx(suffered, rel=0.2)


@pytest.fixture(scope="module")
def turns():
    """What the waiting player was told, and what the enemy's turn then brought."""
    found = []
    for (before, _), (after, events) in list(pairwise(long_game()))[-45:]:
        if before.world.stage == "orders":
            view = game.view(before, 1 - before.world.seat)
            found.append((view, dangers(view, view.viewer), after, events))
    return found


def test_nearly_every_real_attack_was_foreseen(turns):
    foreseen = []
    for view, found, _, events in turns:
        units = view.field().units
        told = {(units[t.enemy].label, units[d.unit].label): t for d in found for t in d.threats}
        labels = {unit.label for unit in units.values()}
        attacks = [e for e in events if isinstance(e, Attacked) and e.target.seat == view.viewer]
        pairs = {(e.who.label, e.target.label) for e in attacks if e.who.seat != view.viewer}
        foreseen += [pair in told for pair in pairs if labels.issuperset(pair)]
        chargers = {enemy for (enemy, _), threat in told.items() if threat.charge}
        charges = [e for e in events if isinstance(e, Rolled) and e.reason == "charge"]
        foreseen += [e.who.label in chargers for e in charges if e.who.label in labels]
    assert len(foreseen) > 100
    assert mean(foreseen) >= 0.96


def test_units_in_likely_danger_really_lose_far_more(turns):
    lost = {True: [], False: []}
    for view, found, after, _ in turns:
        shares = likely_shares(view, found)
        for danger in found:
            left = wounds_of(after.world, after.setup, danger.unit) / danger.strength
            lost[shares[danger.unit] >= 0.5].append(1 - left)
    assert mean(lost[True]) > 0.3
    assert mean(lost[False]) < 0.1


def test_an_enemys_secret_orders_change_nothing():
    table = Table()
    ours, enemy = table.squad(0, 20, 20, MARINE), table.squad(1, 35, 20, MARINE)
    before = threats(table, ours)
    enemy.task = to(60, 40)
    assert threats(table, ours) == before != ()


def test_an_ally_is_no_threat_however_near():
    table = Table(seats=3, teams=(1, 2, 1))
    ours = table.squad(0, 20, 20)
    table.squad(2, 24, 20, **SHOOTER)
    enemy = table.squad(1, 30, 20, **SHOOTER)
    assert [threat.enemy for threat in threats(table, ours)] == [enemy.id]
