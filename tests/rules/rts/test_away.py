"""Squads that look after themselves: keeping their distance, guarding, and falling back."""

import random

import pytest

from rules.rts import game, lattice
from rules.rts.battle import movement
from rules.rts.geometry import INCH, Shape, gap, gap_between
from rules.rts.orders import (
    Assign,
    AttackTarget,
    FallBack,
    FallBackWhenHurt,
    GuardFriend,
    GuardPlace,
    Hold,
    Join,
    KeepDistance,
    Split,
)
from rules.rts.units import caution
from tests.rules.rts.table import MARINE, TANK, Table, gun, place, to

POST = GuardPlace(3050, 2050)


def apart(squad, other):
    return gap_between(squad.models, getattr(other, "models", [other])) / INCH


def shooters(table, x, y, task=None, reach=24, **traits):
    return table.squad(0, x, y, task=task or KeepDistance(), weapons=[gun(range=reach)], **traits)


def test_o1_a_squad_backs_out_of_charge_reach_and_still_shoots():
    table = Table()
    squad, enemy = shooters(table, 30, 20, count=5), table.squad(1, 46, 20, count=5)
    table.end(always=1)
    assert 19 <= apart(squad, enemy) < 21
    assert sum(dice for _, dice in table.rolls("hit")) == 5
    assert table.befell() == ["backed-off"]
    there = place(squad)
    table.round()
    assert (place(squad), table.befell()) == (there, [])


def test_o1_it_gives_a_faster_enemy_more_room_and_a_tank_none():
    def gap_kept(**traits):
        table = Table()
        squad, enemy = shooters(table, 24, 20, reach=36), table.squad(1, 46, 20, **traits)
        table.end(always=1)
        return apart(squad, enemy)

    assert gap_kept() == 21
    assert 25 <= gap_kept(types=("Jump Infantry",)) < 26
    table = Table()
    squad, _ = shooters(table, 40, 20), table.squad(1, 44, 20, **TANK)
    table.end(always=1)
    assert place(squad) == (40, 20)


def test_o1_short_guns_stay_just_inside_their_range():
    table = Table()
    squad, enemy = shooters(table, 30, 20, reach=12), table.squad(1, 37, 20)
    table.end(always=1)
    assert 10 <= apart(squad, enemy) <= 12
    assert table.attacks()


def test_o1_it_follows_a_target_only_into_range_and_outlives_it():
    table = Table()
    enemy = table.squad(1, 60, 20)
    idle, hunter = shooters(table, 20, 30), shooters(table, 20, 20, KeepDistance(enemy.id))
    table.round(4)
    assert place(idle) == (20, 30)
    assert 19 <= apart(hunter, enemy) <= 24
    table.end(always=2)
    table.field.remove(enemy)
    table.round()
    assert hunter.task == KeepDistance()


def test_o1_it_steps_round_a_rock_to_see_its_target():
    table = Table()
    table.terrain("rock", 36, 20, 3)
    squad = shooters(table, 28, 20, KeepDistance(table.squad(1, 50, 20).id))
    table.round(2)
    table.end(always=1)
    assert table.attacks()
    assert place(squad) != (28, 20)


def test_o1_it_stops_short_of_one_enemy_on_its_way_to_another():
    table = Table()
    blocker = table.squad(1, 42, 24)
    squad = shooters(table, 20, 24, KeepDistance(table.squad(1, 68, 24).id), reach=22)
    for _ in range(4):
        table.round()
        assert apart(squad, blocker) >= 19


def test_o1_a_cornered_squad_never_moves_towards_its_pursuer():
    table = Table()
    squad, enemy = shooters(table, 1, 46), table.squad(1, 6, 41)
    before = apart(squad, enemy)
    table.end(always=1)
    assert apart(squad, enemy) >= before
    assert not table.rolled("charge")


def test_o1_a_squad_needs_a_gun_and_an_enemy_for_a_target():
    table = Table()
    unarmed, armed = table.squad(0, 30, 20), shooters(table, 34, 20)
    table.refuses(Assign(unarmed.id, KeepDistance()), "has no guns")
    table.refuses(Assign(armed.id, KeepDistance(unarmed.id)), "Name an enemy")
    turn = game.legal(game.view(table.campaign, 0)).turn
    assert [turn.can_keep_distance(each) for each in (unarmed, armed)] == [False, True]


def test_o2_a_guard_charges_an_intruder_and_then_goes_back():
    table = Table()
    guard, enemy = table.squad(0, 30, 20, task=POST), table.squad(1, 44, 20, s=1)
    table.round()
    assert place(guard) == (30, 20)
    enemy.models[0].x -= 2 * INCH
    table.end(always=5)
    assert table.befell() == ["intercepted", "destroyed"]
    assert table.rolled("charge")[0].passed
    table.round(2)
    assert gap(guard.models[0], Shape(POST.x, POST.y)) <= 6 * INCH
    assert guard.task == POST


def test_o2_a_guard_passes_over_what_it_cannot_harm():
    table = Table()
    guard = table.squad(0, 30, 20, task=POST, s=3)
    table.squad(1, 33, 20, **TANK)
    assert movement.ordered_target(table.field, guard) is None
    farther, nearer = table.squad(1, 30, 30), table.squad(1, 22, 20)
    assert movement.ordered_target(table.field, guard) is nearer
    guard.fired_at = farther.id
    assert movement.ordered_target(table.field, guard) is farther


def test_o2_an_escort_keeps_up_and_guards_the_spot_once_its_friend_is_gone():
    table = Table()
    escort, friend = table.squad(0, 15, 20), table.squad(0, 20, 20, task=to(50, 20))
    table.order(Assign(escort.id, GuardFriend(friend.id)))
    for _ in range(4):
        table.round()
        assert apart(escort, friend) <= 6
    table.field.remove(friend)
    table.round()
    assert escort.task == GuardPlace(escort.models[0].x, escort.models[0].y)


def test_o2_a_guard_at_a_mine_settles_down_and_leaves_its_face_free():
    table = Table()
    mine = table.mine(36, 24)
    guard = table.squad(0, 20, 20, count=6, task=GuardPlace(mine.x, mine.y))
    table.round(3)
    table.end()
    assert apart(guard, mine) <= 3
    assert not lattice.footprints(guard.models) & table.field.mine_faces


def test_o2_a_guard_follows_its_friend_into_a_merger():
    table = Table()
    host, friend = table.squad(0, 30, 20, MARINE), table.squad(0, 31, 20, MARINE)
    guard = table.squad(0, 35, 20, task=GuardFriend(friend.id))
    host.task = GuardFriend(friend.id)
    table.order(Assign(friend.id, Join(host.id)))
    assert guard.task == GuardFriend(host.id)
    assert isinstance(host.task, GuardPlace)


def test_o2_an_ally_can_be_guarded_but_not_an_enemy_or_oneself():
    table = Table(seats=4, teams=(1, 2, 1, 2))
    guard = table.squad(0, 30, 20)
    table.refuses(Assign(guard.id, GuardFriend(table.homes[1].id)), "of its own side")
    table.refuses(Assign(guard.id, GuardFriend(guard.id)), "cannot guard itself")
    table.refuses(Assign(guard.id, GuardPlace(-5, 10)), "off the board")
    turn = game.legal(game.view(table.campaign, 0)).turn
    friends = turn.friends_to_guard(turn.field.squad(guard.id))
    assert friends == [table.homes[0], table.homes[2]]
    table.order(Assign(guard.id, GuardFriend(table.homes[2].id)))
    table.round(5)
    assert apart(guard, table.homes[2]) <= 6


def wary(table, x=40, y=20, count=8, percent=50):
    squad = table.squad(0, x, y, MARINE, count)
    table.order(FallBackWhenHurt(squad.id, percent))
    return squad


@pytest.mark.parametrize(("percent", "left"), [(25, 6), (50, 4), (75, 2)])
def test_o3_a_squad_turns_back_at_just_that_loss(percent, left):
    table = Table()
    squad = wary(table, percent=percent)
    del squad.models[left + 1 :]
    table.round()
    assert squad.task == Hold()
    del squad.models[left:]
    table.end(always=1)
    assert (squad.task, table.befell()) == (FallBack(), ["withdrew"])


def test_o3_a_new_order_is_obeyed_and_losses_then_count_afresh():
    table = Table()
    squad = wary(table)
    del squad.models[4:]
    table.order(Assign(squad.id, AttackTarget(table.homes[1].id)))
    table.round()
    assert (squad.task, caution.limit(squad)) == (AttackTarget(table.homes[1].id), 2)
    table.order(FallBackWhenHurt(squad.id, 0))
    del squad.models[1:]
    table.round()
    assert squad.task != FallBack()
    table.refuses(FallBackWhenHurt(squad.id, 10), "a quarter, half")
    table.refuses(FallBackWhenHurt(squad.id, 25), "too small")


def test_o3_a_squad_that_is_at_home_stays_as_it_is():
    table = Table()
    squad = wary(table, 12, 2)
    squad.task = GuardFriend(table.home.id)
    del squad.models[2:]
    table.round()
    assert squad.task == GuardFriend(table.home.id)


def test_o3_it_lasts_through_splits_and_mergers():
    table = Table()
    squad = wary(table)
    del squad.models[6:]
    table.order(Split(squad.id, 3))
    party = table.world.squads[-1]
    assert squad.caution == party.caution
    assert caution.limit(party) == 2
    table.order(Assign(party.id, Join(squad.id)))
    assert caution.limit(squad) == 4
    host = table.squad(0, 41, 20, MARINE, 2)
    table.order(Assign(squad.id, Join(host.id)))
    assert caution.limit(host) == 5


def test_o3_it_is_secret_from_enemies():
    table = Table()
    squad = wary(table)
    seen = [game.view(table.campaign, seat).world.squads[0].caution for seat in (0, 1, None)]
    assert seen == [squad.caution, None, None]


def test_o4_it_runs_past_a_target_to_the_nearest_home_base_and_holds():
    table = Table()
    outpost = table.building(0, "troops-hq", 50, 4)
    table.building(0, "troops-hq", 46, 34, turns_left=9)
    squad = shooters(table, 50, 30, FallBack())
    table.squad(1, 58, 30)
    table.end(3)
    assert place(squad) == (50, 21)
    table.round(2)
    assert (squad.task, apart(squad, outpost) <= 6) == (Hold(), True)


def test_within_agrees_with_around_wherever_both_reach():
    luck = random.Random(0)
    for _ in range(40):
        extent = luck.choice([(50, 0), (150, 0), (0, 200)])
        shape = Shape(luck.randrange(144) * 50, luck.randrange(96) * 50, *extent)
        distance, size = luck.randrange(600), luck.randint(1, 3)
        exact = lattice.within(shape, distance, size)
        # `around` rounds each gap down to a whole number.
        assert exact & lattice.around(shape, distance, size) == exact
        assert lattice.around(shape, distance - 1, size) & ~exact == 0
