import pytest

from rules.rts import game
from rules.rts.events import MineScored, Outcome
from rules.rts.orders import Concede
from tests.dice import Script
from tests.rules.rts.table import Table


def skirmish(*mines, **options):
    table = Table(skirmish=True, **options)
    for x in mines or [36]:
        table.mine(x, 24).contested = True
    return table


def scores(table):
    return [player.score for player in table.world.players]


def test_k3_a_held_mine_scores_when_everyone_has_had_their_turn():
    table = skirmish()
    table.squad(0, 30, 23)
    table.end()
    assert scores(table) == [0, 0]
    table.end()
    assert scores(table) == [1, 0]
    assert MineScored("M1", (0,), 1) in table.events


@pytest.mark.parametrize(("theirs", "expected"), [(19, [1, 0]), (20, [0, 0]), (21, [0, 1])])
def test_k3_the_most_points_hold_a_mine_and_equals_do_not(theirs, expected):
    table = skirmish()
    table.squad(0, 30, 23, count=2, points=10)
    table.squad(1, 41, 23, points=theirs)
    table.round()
    assert scores(table) == expected


@pytest.mark.parametrize(("x", "score"), [(29, 1), (27, 0)])
def test_k3_only_models_within_four_inches_count(x, score):
    table = skirmish()
    table.squad(0, x, 23)
    table.round()
    assert scores(table) == [score, 0]


def test_k3_buildings_garrisons_and_mines_beside_a_corner_score_nothing():
    table = skirmish()
    table.squad(0, 30, 23).inside = table.building(0, "resource-dump", 28, 22).id
    table.miners(table.mine(), 3)
    table.round()
    assert scores(table) == [0, 0]


def test_k3_a_model_between_two_mines_holds_one():
    table = skirmish(29, 43)
    table.squad(0, 35, 23)
    table.round()
    assert scores(table) == [1, 0]


def test_k3_a_round_still_ends_when_its_last_player_concedes():
    table = skirmish(seats=3)
    table.squad(0, 30, 23)
    table.end()
    table.end()
    after, _ = game.apply(table.campaign, 2, Concede(), Script())
    assert [player.score for player in after.world.players] == [1, 0, 0]


def test_k4_the_first_to_the_target_wins_so_waiting_loses():
    table = skirmish()
    table.squad(1, 30, 23)
    table.squad(0, 10, 10, count=9)
    table.round(7)
    assert table.world.outcome is None
    table.round()
    assert table.world.outcome == Outcome(1, "mines", (0, 8))


def test_k4_at_the_last_round_the_best_score_beats_greater_forces():
    table = skirmish(turn_limit=2)
    table.squad(1, 30, 23)
    table.squad(0, 10, 10, count=9)
    table.round(2)
    assert table.world.outcome == Outcome(1, "mines", (0, 2))


@pytest.mark.parametrize(("theirs", "winner", "leaders"), [(11, 1, (1,)), (10, None, (0, 1))])
def test_k4_equal_scores_go_to_the_greater_forces(theirs, winner, leaders):
    table = skirmish(25, 47, turn_limit=1)
    table.squad(0, 20, 23, points=10)
    table.squad(1, 51, 23, points=theirs)
    table.round()
    assert table.world.outcome == Outcome(winner, "mines", (1, 1))
    assert tuple(game.standings(table.campaign).leaders) == leaders


def test_k3_allies_hold_a_mine_together_and_share_one_score():
    table = skirmish(seats=3, teams=(1, 2, 1), turn_limit=1)
    table.squad(0, 30, 23, points=10)
    table.squad(2, 30, 25, points=10)
    table.squad(1, 41, 23, points=15)
    table.round()
    assert (scores(table), game.standings(table.campaign).winners) == ([1, 0, 1], (0, 2))


def test_k4_a_teams_shared_score_counts_once_against_a_lone_player():
    table = skirmish(seats=3, teams=(1, 2, 1), turn_limit=1)
    for player, score in zip(table.world.players, (3, 4, 3), strict=True):
        player.score = score
    table.round()
    assert game.standings(table.campaign).winners == (1,)
