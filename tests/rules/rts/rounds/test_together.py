"""Turns together (W1-W6)."""

from typing import get_args

import pytest
from msgspec.structs import fields

from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import game
from rules.rts.events import Attacked, Dropped, Outcome, RoundOrdered, Spent, TurnBegan, TurnTaken
from rules.rts.orders import (
    Answer,
    Assign,
    AttackTarget,
    Challenge,
    Concede,
    Construct,
    EndTurn,
    Hold,
    Join,
    Planned,
    Rally,
    Reopen,
    Repeat,
    Research,
    Task,
    Train,
    Undo,
)
from rules.rts.rounds.renaming import UNIT_FIELDS
from tests.rules.rts.rounds.playing import Play, together
from tests.rules.rts.table import MARINE, TANK, gun, place, to

FIRST, SECOND = (6, 1), (1, 6)
"""The roll-offs in which seat 0 is that."""
KILL = (6, 6)


def test_w1_everyone_is_paid_as_a_round_begins_and_all_are_awaited():
    table = together()
    table.miners(table.mine(), 2)
    table.miners(table.mine(56, 42), 4, seat=1)
    dump = table.building(1, "resource-dump", 40, 30, turns_left=1)
    play = Play(table)
    play.end_round(*FIRST)
    assert sorted(play.of_kind(TurnBegan), key=lambda began: began.seat) == [
        TurnBegan(0, 2, 14),
        TurnBegan(1, 2, 28),
    ]
    assert (play.now(dump).turns_left, game.waiting(play.campaign)) == (0, (0, 1))
    assert all(game.legal(play.view(seat)).can_end for seat in (0, 1))


def test_w1_a_round_waits_for_all_and_can_be_reopened_until_then():
    play = Play(together(pool=400, seats=3))
    play.give(1, Research(2), EndTurn())
    assert (play.events, game.waiting(play.campaign), play.campaign.decision) == ([], (0, 2), 1)
    assert play.view(None).world.players[1].ready
    assert game.legal(play.view(1)) == game.Options(can_reopen=True)
    for order in (Undo(), EndTurn(), Research(3)):
        with pytest.raises(Refusal, match="Reopen"):
            play.give(1, order)
    play.give(1, Reopen())
    assert (game.waiting(play.campaign), play.view(1).planned) == ((0, 1, 2), (Research(2),))
    play.give(1, Undo(), EndTurn((Research(3),)))
    play.end_round(1, 2, 3)
    assert [player.ages for player in play.campaign.world.players] == [[], [3], []]
    with pytest.raises(Refusal, match="none to reopen"):
        play.give(1, Reopen())


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_w1_no_view_changes_with_an_enemys_plan(viewer):
    table = together(pool=500, seats=3)
    squad, idle, busy = table.squad(1, 50, 20), Play(table), Play(table)
    busy.give(1, Research(2), Train(table.homes[1].id, MARINE), Assign(squad.id, to(30, 30)))
    assert busy.view(viewer) == idle.view(viewer)
    for play in (idle, busy):
        play.give(1, EndTurn())
    assert busy.view(viewer) == idle.view(viewer)


def test_w1_allies_see_each_others_plans():
    play = Play(together(pool=400, seats=4, teams=(1, 2, 1, 2)))
    play.give(2, Research(2))
    assert [play.view(seat).allied_plans for seat in (0, 1, 2, None)] == [
        {2: (Research(2),)},
        {},
        {},
        {},
    ]


def test_w1_the_turn_limit_counts_rounds():
    play = Play(together(pool=400, turn_limit=2))
    play.end_round(*FIRST)
    play.give(1, Research(2))
    play.end_round(*FIRST)
    assert play.campaign.result == Outcome(1, "points", (200, 600))


def test_w1_a_concession_keeps_the_round_or_resolves_it_if_nobody_else_is_awaited():
    play = Play(together(pool=400, seats=4))
    play.give(1, Research(2), EndTurn())
    play.give(0, Research(3), Concede())
    assert (play.campaign.decision, game.waiting(play.campaign)) == (1, (2, 3))
    play.give(2, EndTurn())
    play.give(3, Concede(), dice=(1, 2))
    assert play.of_kind(RoundOrdered) == [RoundOrdered(1, (2, 1), ((2,), (1,)))]
    assert play.of_kind(Spent) == [Spent(1, "age", "age 2", 400)]


@pytest.mark.parametrize(("dice", "first"), [(FIRST, 0), (SECOND, 1), ((3, 3, 2, 5), 1)])
def test_w2_the_roll_off_decides_who_shoots_first(dice, first):
    table = together()
    for seat in (0, 1):
        table.squad(seat, 30 + 5 * seat, 20, weapons=[gun()])
    play = Play(table)
    play.end_round(*dice, *KILL)
    assert [squad.seat for squad in play.campaign.world.squads] == [first]
    assert [taken.seat for taken in play.of_kind(TurnTaken)] == [first, 1 - first]


def test_w2_who_ends_first_makes_no_difference():
    table = together(pool=100)
    ends = []
    for seats in ((0, 1), (1, 0)):
        campaign = table.campaign
        for seat in seats:
            order = EndTurn((Train(table.homes[seat].id, MARINE),))
            campaign, events = game.apply(campaign, seat, order, seeded(1))
        ends.append((campaign.world, events))
    assert ends[0] == ends[1]


def test_w2_allies_are_kept_apart():
    play = Play(together(seats=4, teams=(1, 1, 2, 2)))
    play.end_round(6, 5, 4, 3)
    assert play.of_kind(RoundOrdered)[0].order == (0, 2, 1, 3)


def test_w3_all_spend_and_then_all_queues_run_before_anyone_moves():
    table = together(pool=500)
    play = Play(table)
    play.give(0, Repeat(table.home.id, "Captain"))
    play.give(1, Research(2))
    play.end_round(*FIRST)
    kinds = [type(event) for event in play.events]
    assert kinds == [RoundOrdered, Spent, Spent, TurnTaken, TurnTaken, TurnBegan, TurnBegan]
    assert [spent.name for spent in play.of_kind(Spent)] == ["age 2", "Captain"]


def test_w3_a_player_who_is_put_out_takes_no_turn():
    table = together(seats=3)
    table.homes[1].wounds = 1
    table.squad(0, 50, 42, weapons=[gun(s=10, range=15)])
    play = Play(table)
    play.end_round(6, 5, 4, 3, 3)
    assert [taken.seat for taken in play.of_kind(TurnTaken)] == [0, 2]
    assert game.waiting(play.campaign) == (0, 2)


@pytest.mark.parametrize("reply", [Answer(False), Concede()])
def test_w3_a_challenge_stops_the_round_and_the_rest_follows_its_answer(reply):
    table = together(seats=3)
    rival = table.squad(1, 31, 20, role="HQ", w=9)
    table.squad(0, 30, 20, role="HQ", w=9, task=Challenge(rival.id))
    play = Play(table)
    play.end_round(6, 1, 2, 6, 6)
    assert game.waiting(play.campaign) == (1,)
    with pytest.raises(Refusal, match="challenge"):
        play.give(2, Research(2))
    after, events = game.apply(play.campaign, 1, reply, seeded(0))
    taken = [event.seat for event in events if isinstance(event, TurnTaken)]
    assert (taken, after.world.turn) == ([2] if reply == Concede() else [2, 1], 2)


@pytest.mark.parametrize(("dice", "builder"), [(FIRST, 0), (SECOND, 1)])
def test_w4_of_two_buildings_on_one_site_the_later_is_dropped_and_refunded(dice, builder):
    table = together(pool=450)
    for seat in (0, 1):
        table.squad(seat, 31 + 9 * seat, 24, mining=True)
    play, loser = Play(table), 1 - builder
    for seat in (0, 1):
        play.give(seat, Construct("resource-dump", 3600, 2400), Research(2))
    play.end_round(*dice)
    assert play.campaign.world.buildings[-1].seat == builder
    assert play.of_kind(Dropped) == [
        Dropped(loser, "building", "site", name="Resource dump", points=50)
    ]
    assert (play.pools[builder], play.pools[loser]) == (0, 50)


def test_w4_a_squad_whose_target_has_fallen_holds():
    table = together(seats=3)
    table.squad(0, 30, 20, weapons=[gun()])
    victim, late = table.squad(2, 35, 20), table.squad(1, 60, 20)
    play = Play(table)
    play.give(1, Assign(late.id, AttackTarget(victim.id)))
    play.end_round(6, 3, 1, *KILL)
    assert play.now(victim) is None
    assert (play.now(late).task, play.now(late).models[0].x) == (Hold(), late.models[0].x)


def test_w4_an_attack_on_one_who_concedes_is_dropped_and_told_only_with_the_round():
    table = together(seats=3)
    own, enemy = table.squad(1, 50, 20), table.squad(2, 20, 20)
    play = Play(table)
    play.give(1, Assign(own.id, AttackTarget(enemy.id)))
    play.give(2, Concede())
    assert (play.dropped, play.view(1).planned, play.view(0).dropped) == ([], (), ())
    assert [each.who.label for each in play.view(1).dropped] == [own.label]
    play.end_round(*FIRST)
    assert (play.dropped, play.view(1).dropped) == ([(1, "order", "target-gone")], ())


@pytest.mark.parametrize("dice", [FIRST, SECOND])
def test_w5_a_planned_squad_keeps_its_orders_and_its_label_whoever_goes_first(dice):
    table = together(pool=100)
    play = Play(table)
    for seat, home in enumerate(table.homes):
        play.give(seat, Train(home.id, MARINE))
        squad = play.newest_squad(seat)
        assert squad.label == f"S{seat + 1}"
        play.give(seat, Assign(squad.id, to(30 + seat, 30)), Rally(home.id, Join(squad.id)))
    play.end_round(*dice)
    squads = [play.newest_squad(seat) for seat in (0, 1)]
    assert [squad.task for squad in squads] == [to(30, 30), to(31, 30)]
    assert [play.now(home).rally for home in table.homes] == [Join(s.id) for s in squads]
    assert [squad.label for squad in squads] == ["S1", "S2"]


def test_w5_orders_for_a_building_that_was_never_made_do_not_reach_another():
    table = together(pool=300)
    for seat in (0, 1):
        table.squad(seat, 30 + 11 * seat, 24, mining=True)
    play = Play(table)
    for seat in (0, 1):
        play.give(seat, Construct("troops-hq", 3600, 2400))
        play.give(seat, Repeat(play.view(seat).world.buildings[-1].id, MARINE))
    play.end_round(*SECOND)
    assert play.dropped == [(0, "building", "site"), (0, "order", "never-made")]
    assert [b.seat for b in play.campaign.world.buildings if b.repeat] == [1]


def test_w5_an_attack_follows_its_target_into_a_merger():
    table = together()
    host, joiner = (table.squad(0, 20, y, MARINE) for y in (20, 21))
    hunter = table.squad(1, 60, 20)
    hunter.marks["pinned"] = 1
    play = Play(table)
    play.give(0, Assign(joiner.id, Join(host.id)))
    play.give(1, Assign(hunter.id, AttackTarget(joiner.id)))
    play.end_round(*FIRST)
    assert (play.dropped, play.now(hunter).task) == ([], AttackTarget(host.id))


def test_w5_every_number_in_an_order_is_known_to_be_a_units_id_or_not():
    others = {"x", "y", "mine", "models", "count", "to", "points", "percent"}
    kinds = (*get_args(Planned), *get_args(Task))
    numbers = {f.name for kind in kinds for f in fields(kind) if f.type in (int, int | None)}
    assert numbers - others == UNIT_FIELDS


@pytest.mark.parametrize(("dice", "lasts"), [(FIRST, False), (SECOND, True)])
def test_w6_a_shaken_vehicle_is_so_for_the_next_turn_that_it_takes(dice, lasts):
    table = together()
    table.squad(0, 30, 20, weapons=[gun(s=10)])
    tank = table.squad(1, 40, 20, **TANK)
    play = Play(table)
    play.end_round(*dice, 6, 6, 1)
    assert ("shaken" in play.now(tank).models[0].marks) == lasts


def test_w6_a_stunned_building_misses_the_next_round():
    table = together(pool=100, ages=[2])
    table.squad(0, 30, 20, weapons=[gun(s=10, range=12)])
    elites = table.building(1, "elites", 40, 20)
    play = Play(table)
    play.end_round(*FIRST, 6, 6, 3)
    with pytest.raises(Refusal, match="stunned"):
        play.give(1, Train(elites.id, "Terminator"))
    play.end_round(*FIRST, 1)
    play.give(1, Train(elites.id, "Terminator"))


@pytest.mark.parametrize("dice", [FIRST, SECOND])
def test_w6_new_models_act_from_the_next_round_whoever_goes_first(dice):
    table = together(pool=100)
    play = Play(table)
    play.give(0, Train(table.home.id, MARINE))
    born = play.newest_squad(0)
    play.end_round(*dice)
    assert (place(play.now(born)), play.now(born).marks) == (place(born), {})
    assert not play.of_kind(Attacked)
