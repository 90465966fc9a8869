"""Planning a turn while waiting for it (W7)."""

import pytest

from rules.errors import Refusal
from rules.rts import game
from rules.rts.events import Spent, TurnBegan
from rules.rts.orders import Assign, AttackTarget, EndTurn, Reopen, Research, Train, Undo
from tests.rules.rts.rounds.playing import Play
from tests.rules.rts.table import MARINE, Table, gun, place, to


def test_w7_a_plan_has_next_turns_income_and_buildings():
    table = Table(ages=[2])
    table.miners(table.mine(56, 42), 6, seat=1)
    elites = table.building(1, "elites", 40, 30, turns_left=1)
    play = Play(table)
    seen = play.view(1)
    assert (seen.world.players[1].pool, seen.world.turn, seen.on_turn) == (42, 1, 0)
    play.give(1, Train(elites.id, "Terminator"))
    assert play.pools == [0, 0]
    play.give(0, EndTurn())
    assert game.waiting(play.campaign) == (1,)
    assert play.view(1).planned == (Train(elites.id, "Terminator"),)


def test_w7_turns_that_were_ended_are_played_as_they_come():
    play = Play(Table(pool=400, seats=4))
    play.give(2, EndTurn((Research(3),)))
    play.give(1, Research(2), EndTurn())
    assert game.waiting(play.campaign) == (0,)
    play.give(0, EndTurn())
    assert play.events == [
        TurnBegan(1, 1, 0),
        Spent(1, "age", "age 2", 400),
        TurnBegan(2, 1, 0),
        Spent(2, "age", "age 3", 400),
        TurnBegan(3, 1, 0),
    ]
    assert not any(player.ready for player in play.campaign.world.players)


def test_w7_a_reopened_turn_waits_for_its_player():
    play = Play(Table(pool=400))
    play.give(1, Research(2), EndTurn(), Reopen())
    play.give(0, EndTurn())
    play.give(1, Undo())
    assert (game.waiting(play.campaign), play.pools) == ((1,), [400, 400])


def test_w7_what_a_smaller_income_cannot_pay_for_is_dropped_and_the_rest_goes_ahead():
    table = Table()
    miner = table.miners(table.mine(56, 42), 1, seat=1, unit=None, points=30)
    x, y = place(miner)
    table.squad(0, x - 5, y, weapons=[gun(range=8)])
    scout = table.squad(1, 60, 10)
    play = Play(table)
    play.give(1, Train(table.homes[1].id, MARINE), Assign(miner.id, to(50, 30)))
    play.give(1, Assign(play.newest_squad(1).id, to(30, 30)), Assign(scout.id, to(60, 30)))
    play.give(1, EndTurn())
    play.give(0, EndTurn(), dice=(6, 6, 2))
    assert play.dropped == [
        (1, "model", "points"),
        (1, "order", "gone"),
        (1, "order", "never-made"),
    ]
    assert (play.pools, place(play.now(scout))) == ([0, 0], (60, 18))


def test_w7_a_player_who_has_not_ended_is_shown_what_was_dropped():
    table = Table(seats=3)
    table.squad(0, 30, 20, weapons=[gun(range=12)])
    prey, hunter = table.squad(1, 40, 20), table.squad(2, 60, 5)
    play = Play(table)
    play.give(2, Assign(hunter.id, AttackTarget(prey.id)))
    play.give(0, EndTurn(), dice=(6, 6))
    assert (play.dropped, play.view(2).planned) == ([], ())
    assert [each.impediment for each in play.view(2).dropped] == ["target-gone"]
    play.give(1, EndTurn())
    play.give(2, EndTurn())
    assert play.dropped == [(2, "order", "target-gone")]


def test_w7_a_planned_squad_keeps_its_orders_as_others_train_theirs():
    table = Table(pool=100, seats=3)
    play = Play(table)
    play.give(2, Train(table.homes[2].id, MARINE))
    play.give(2, Assign(play.newest_squad(2).id, to(30, 30)))
    for seat in (0, 1):
        play.give(seat, EndTurn((Train(table.homes[seat].id, MARINE),)))
    assert (play.newest_squad(2).label, play.newest_squad(2).task) == ("S3", to(30, 30))


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_w7_nobody_can_tell_that_a_seat_has_planned_or_ended(viewer):
    table = Table(pool=500, seats=3)
    play = Play(table)
    before = play.view(viewer)
    play.give(1, Research(2), Train(table.homes[1].id, MARINE), EndTurn())
    assert play.view(viewer) == before


def test_w7_the_player_on_turn_does_not_outdate_a_waiting_players_view():
    play = Play(Table(pool=500))
    before = play.view(1)
    play.give(0, Research(2))
    assert play.view(1) == before


def test_w7_there_is_no_turn_to_plan_after_the_last():
    play = Play(Table(turn_limit=1))
    play.give(0, EndTurn())
    with pytest.raises(Refusal, match="not your turn"):
        play.give(0, EndTurn())


def test_w7_a_campaign_of_the_first_edition_has_no_planning_ahead():
    table = Table(pool=400, edition=1)
    for order in (Research(2), EndTurn()):
        table.refuses(order, "not your turn", seat=1)
    assert game.legal(game.view(table.campaign, 1)) == game.Options()
