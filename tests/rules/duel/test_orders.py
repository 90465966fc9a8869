"""Giving orders: refusals, secrets, changes of mind, forced moves and Fight on."""

import pytest

from rules.duel import game
from rules.duel.events import Ended, Moved, RoundBegan
from rules.duel.state import Cast, FightOn, Move, Resign, Result, Shoot, Strike, Terms
from rules.errors import Refusal
from tests.dice import Always
from tests.rules.duel.bouts import Bout, apart, arena, dummy, fighter

GUNMAN = fighter("Bolt pistol")


@pytest.mark.parametrize(
    ("seat", "order", "why"),
    [
        (1, Shoot(0), "not your turn"),
        (0, Shoot(1), "not one of your choices"),
        (0, Cast((0,)), "not one of your choices"),
        (0, Move("receive"), "not one of your choices"),
        (0, Move("hold"), "not one of your choices"),
        (0, Strike(), "not one of your choices"),
        (0, FightOn(), "apart"),
    ],
)
def test_an_illegal_order_is_refused_before_any_die(seat, order, why):
    with pytest.raises(Refusal, match=why):
        apart(GUNMAN).order(seat, order)


@pytest.mark.parametrize("order", [Shoot(0), Strike("lunge"), Strike("nonsense"), Strike(weapon=7)])
def test_an_illegal_order_is_refused_in_melee(order):
    with pytest.raises(Refusal, match="not one of your choices"):
        arena(GUNMAN).order(0, order)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_may_resign_and_then_nothing_more_is_accepted(seat):
    bout = apart(GUNMAN).order(seat, Resign())
    assert bout.events == [Ended(Result(1 - seat, "resigned"))]
    assert (bout.legal(0), game.waiting(bout.duel)) == ((), ())
    with pytest.raises(Refusal, match="over"):
        bout.order(1 - seat, Resign())


@pytest.mark.parametrize("viewer", [1, None])
def test_others_see_that_a_choice_was_made_but_not_which(viewer):
    orders = [*arena(GUNMAN).legal(), FightOn()]
    assert Strike(jump=True) in orders
    bouts = [arena(GUNMAN).order(0, order) for order in orders]
    [seen] = {game.view(bout.duel, viewer) for bout in bouts}
    assert (seen.waiting, seen.own_pick) == ((1,), None)
    assert not any(bout.events for bout in bouts)


def test_a_player_sees_its_own_choice():
    assert game.view(arena().order(0, Strike("taunt")).duel, 0).own_pick == Strike("taunt")
    assert game.view(arena().order(0, FightOn()).duel, 0).fighting_on == (True, False)


def test_fight_on_is_no_secret_without_special_attacks():
    bout = Bout(mode="arena").order(1, FightOn())
    assert game.view(bout.duel, None).fighting_on == (False, True)


@pytest.mark.parametrize("first", [Strike("taunt"), Strike(jump=True), FightOn()])
def test_a_choice_can_be_changed_until_the_other_has_chosen(first):
    bout = arena().order(0, first).order(0, Strike("fast-strike"))
    assert bout.duel.decision == 1
    [began] = bout.order(1, Strike(), "1").all(RoundBegan)
    assert began.strikes[0] == Strike("fast-strike")
    assert (bout.duel.decision, game.waiting(bout.duel)) == (2, (0, 1))


def test_a_jump_waits_for_the_other_secret_choice():
    bout = arena(GUNMAN).order(0, Strike(jump=True))
    assert bout.order(1, Strike("taunt"), "5").now == ("A", "jumped")
    assert bout.all(RoundBegan) == []


def test_forced_moves_are_played_unasked():
    bout = Bout.start(fighter(), fighter(), "arena", "21  11 1")
    assert bout.all(Moved) == [Moved(0, "charge"), Moved(1, "receive")]
    assert (bout.now, game.waiting(bout.duel), bout.duel.turns) == (("B", "engaged"), (1,), 4)


def test_a_round_does_not_wait_for_a_fighter_with_one_choice():
    assert Bout(fighter(), fighter(), "arena").order(0, Strike(), "1 1").now == ("B", "engaged")


def test_fight_on_answers_for_one_fighter_round_after_round():
    bout = arena().order(0, Strike("taunt")).order(0, FightOn())
    for _ in range(3):
        assert game.waiting(bout.duel) == (1,)
        [began] = bout.order(1, Strike("low-blow"), "1").all(RoundBegan)
        assert began.strikes == (Strike(), Strike("low-blow"))
    assert game.waiting(bout.order(0, FightOn(on=False)).duel) == (0, 1)


@pytest.mark.parametrize(("faces", "wounds"), [("44 1", (5, 4)), ("1 44", (4, 5))])
def test_fight_on_stops_for_both_when_either_loses_a_wound(faces, wounds):
    bout = Bout(fighter(), fighter()).order(0, FightOn()).order(1, FightOn(), "1 1  41 1 " + faces)
    assert (len(bout.all(RoundBegan)), bout.wounds, game.waiting(bout.duel)) == (3, wounds, (0, 1))


def test_fight_on_stops_when_the_fighters_part():
    bout = arena(dummy(), fighter("Bike")).order(1, FightOn()).order(0, Strike(jump=True), "5")
    assert (bout.now, game.waiting(bout.duel)) == (("B", "charge"), (0, 1))


def test_fight_on_without_a_wound_runs_to_the_turn_limit():
    duel, _ = game.start(Terms((fighter(), fighter()), "honour"), Always(1))
    for seat in (0, 1):
        duel, _ = game.apply(duel, seat, FightOn(), Always(1))
    assert duel.result == Result(None, "turn-limit")


def test_a_turn_is_counted_once_however_many_orders_it_takes():
    bout = apart(fighter("Bolt pistol", weight="skull"))
    assert bout.act(Shoot(0), "1").duel.turns == 1
    assert bout.act(Shoot(0), "1").duel.turns == 2
