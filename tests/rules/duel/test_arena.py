"""The arena duel (A1-A14), and the turns that classes and mounts allow (F7-F9)."""

import pytest
from msgspec.structs import replace

from rules.duel import events
from rules.duel.events import JumpTried, Moved, Opened, StunTested
from rules.duel.state import Cast, Move, Result, Shoot, Strike
from rules.errors import Refusal
from tests.rules.duel.bouts import Bout, apart, arena, dummy, fighter

CHARGE, RECEIVE, HOLD = Move("charge"), Move("receive"), Move("hold")
GUNMAN = fighter("Bolt pistol")
SKULL = fighter("Bolt pistol", weight="skull")
POWERS = ("Smite", "Destructor", "Warp blast")


@pytest.mark.parametrize("mode", ["arena", "epic"])
def test_a1_everyone_has_five_wounds(mode):
    bout = Bout.start(fighter("Slugga", w=1), fighter("Slugga", w=7), mode, "21")
    assert bout.wounds == (5, 5)


def test_a1_nobody_tests_morale():
    bout = arena(fighter(a=4), dummy(ld=2)).round("4444 1111 4444")
    assert (bout.wounds, bout.now, bout.all(events.Tested)) == ((5, 1), ("B", "engaged"), [])


@pytest.mark.parametrize(("faces", "first"), [("43", "A"), ("34", "B"), ("33 66 12", "B")])
def test_a2_the_higher_die_starts_and_ties_are_rerolled(faces, first):
    assert Bout.start(GUNMAN, GUNMAN, faces=faces).now == (first, "apart")


def test_a2_turns_alternate_until_one_is_dead():
    bout = apart(GUNMAN, GUNMAN, wounds=(1, 1))
    assert bout.act(Shoot(0), "1").now == ("B", "apart")
    assert bout.act(Shoot(0), "1").now == ("A", "apart")
    assert bout.act(Shoot(0), "3 4").duel.result == Result(0, "slain")


@pytest.mark.parametrize(
    ("gun", "faces", "volleys"),
    [
        ("Bolt pistol", "1", "A: 1 hit 3+"),
        ("Bolter", "11", "A: 2 hit 3+"),
        ("Splinter cannon", "1111", "A: 4 hit 3+"),
        ("Heavy bolter", "111", "A: 3 hit 3+"),
        ("Flamer", "1", "A: 1 hit auto, 1 wound 4+"),
    ],
)
def test_a3_what_each_gun_fires(gun, faces, volleys):
    assert apart(fighter(gun)).act(Shoot(0), faces).volleys == volleys


@pytest.mark.parametrize(("phase", "move"), [("apart", CHARGE), ("charged", RECEIVE)])
def test_a4_a_turn_apart_is_a_shot_or_one_move(phase, move):
    bout = arena(GUNMAN, GUNMAN, phase)
    assert (set(bout.legal(0)), bout.legal(1)) == ({move, Shoot(0)}, ())
    assert arena(GUNMAN, GUNMAN, phase, shots=(0, 9)).legal() == (move,)


def test_a5_the_opponent_has_one_turn_before_the_charge_lands():
    bout = apart(GUNMAN, GUNMAN)
    assert bout.act(CHARGE).now == ("B", "charged")
    assert bout.act(Shoot(0), "1").now == ("A", "charge")
    assert bout.round("11 1").volleys == "A: 2 hit 4+; B: 1 hit 4+"


@pytest.mark.parametrize("phase", ["charge", "received"])
def test_a5_nobody_jumps_out_of_the_round_of_a_charge(phase):
    bout = arena(phase=phase)
    assert "jump" not in bout.offered(0) | bout.offered(1)


def test_a6_a_received_charge_is_simultaneous():
    bout = apart(fighter(i=10), fighter("Power fist", "Bolter"), wounds=(1, 1))
    bout.act(CHARGE).act(RECEIVE).round("41 1 4  4 1 2")
    assert bout.duel.result == Result(None, "both-slain")


def test_a6_otherwise_initiative_decides():
    bout = apart(fighter(i=5), GUNMAN, wounds=(1, 1)).act(CHARGE).act(Shoot(0), "1")
    assert bout.round("41 1 4").wounds == (1, 0)
    bout = arena(fighter(i=5), fighter(), "received", wounds=(1, 1)).round("11 1")
    assert bout.round("4 1 4").wounds == (1, 0)


def test_a7_all_guns_share_nine_shots_and_the_last_fires_what_remains():
    bout = Bout.start(fighter("Devourer", "Bolter"), GUNMAN, faces="21")
    assert bout.shots == (9, 9)
    assert bout.act(Shoot(0), "111111").act(Shoot(0), "1").shots == (3, 8)
    assert bout.act(Shoot(1), "11").act(Shoot(0), "1").shots == (1, 7)
    assert bout.act(Shoot(0), "1").shots == (0, 7)


def test_a7_powers_use_no_ammunition():
    bout = apart(fighter("Smite"), shots=(0, 9)).act(Cast((0,)), "34 4")
    assert (bout.shots, bout.wounds) == ((0, 9), (5, 4))


def test_a8_up_to_two_different_powers_in_place_of_the_gun():
    bout = apart(fighter(*POWERS, "Bolter"))
    casts = {Cast(powers) for powers in [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2)]}
    assert set(bout.legal()) == {CHARGE, Shoot(3), *casts}
    bout.act(Cast((0, 1)), "45  44 3")
    assert [test.passed for test in bout.all(events.Tested)] == [False, True]
    assert (bout.wounds, bout.now) == ((5, 4), ("B", "apart"))


def test_a9_both_strike_each_turn_with_a_weapon_of_their_choice():
    bout = arena(fighter("Honour blade", "Punisher"), fighter(i=1))
    bout.round("4 1 1  1", Strike(weapon=0))
    assert bout.volleys == "A: 1 hit 4+, 1 parry 5+, 1 wound 2+; B: 1 hit 4+"
    assert bout.now == ("B", "engaged")
    bout.round("4 1 1  1", Strike(weapon=1))
    assert bout.volleys == "A: 1 hit 4+, 1 parry 5+, 1 wound 3+; B: 1 hit 4+"


def test_a10_only_the_turn_holder_may_jump():
    bout = arena(turn=1)
    assert ("jump" in bout.offered(0), "jump" in bout.offered(1)) == (False, True)


@pytest.mark.parametrize(("order", "faces", "wounds"), [(Shoot(0), "3 4", 4), (HOLD, "", 5)])
def test_a10_a_five_jumps_out_before_any_blow_and_may_shoot(order, faces, wounds):
    bout = arena(GUNMAN, GUNMAN).round("5", "jump")
    assert (bout.volleys, set(bout.legal())) == ("", {HOLD, Shoot(0)})
    assert (bout.act(order, faces).now, bout.wounds[1]) == (("B", "apart"), wounds)


def test_a10_after_a_failure_the_round_is_fought_with_a_plain_attack():
    bout = arena(GUNMAN, fighter())
    assert {strike.attack for strike in bout.legal() if strike.jump} == {"plain"}
    bout.round("4  1 1", "jump", "fast-strike")
    assert [tried.roll.passed for tried in bout.all(JumpTried)] == [0]
    assert (bout.volleys, bout.now) == ("B: 1 hit 4+; A: 1 hit 4+", ("B", "engaged"))


def test_a11_parry_deflects_on_five_before_wounds_and_saves():
    bout = arena(fighter(a=5), dummy(armour=3)).round("44441 6541 44 32")
    assert bout.volleys == "A: 5 hit 4+, 4 parry 5+, 2 wound 4+, 2 save 3+"
    assert bout.wounds == (5, 4)


def test_a11_shots_are_not_parried():
    bout = arena(dummy("Bolt pistol")).round("61 3 4", "point-blank")
    assert bout.volleys == "A: 1 hit 3+, 1 wound 4+"


def test_a12_auto_kill_wounds_without_a_roll_and_costs_one_wound():
    bout = arena(fighter("Force weapon", a=3), dummy(t=10, invulnerable=4)).round("444 511 43")
    assert bout.volleys == "A: 3 hit 4+, 3 parry 5+, 2 wound auto, 2 save 4+"
    assert bout.wounds == (5, 4)


def test_a12_double_strength_still_rolls_and_costs_one_wound():
    assert arena(fighter(s=8, a=2)).round("44 11 12").wounds == (5, 4)


def stunner(**traits):
    return fighter(rules=["stunning"], **traits)


@pytest.mark.parametrize(
    ("s", "i", "die", "stunned"),
    [
        (7, 4, "3", False),
        (7, 4, "2", True),
        (10, 4, "6", False),
        (5, 4, "", False),
        (10, 3, "", True),
    ],
)
def test_a13_stun_is_saved_on_strength_less_initiative(s, i, die, stunned):
    bout = arena(stunner(s=s), dummy(i=i)).round("4 1 1 " + die)
    assert ("jump" not in bout.offered(1)) == stunned


@pytest.mark.parametrize(("faces", "tests"), [("11", 0), ("44 55", 0), ("44 11 11 6", 1)])
def test_a13_one_test_a_round_if_any_hit_was_not_parried(faces, tests):
    assert len(arena(stunner(s=7, a=2)).round(faces).all(StunTested)) == tests


def test_a13_one_test_covers_blows_at_different_initiatives():
    bout = arena(stunner(s=4, a=2, upgrades=["fist"]), dummy(i=2))
    assert len(bout.round("411 411 6", Strike(fist=True)).all(StunTested)) == 1


def test_a13_the_test_uses_profile_initiative():
    [test] = arena(stunner(s=7)).round("4 1 1 6", b="fast-strike").all(StunTested)
    assert test.roll.needed == 3


def test_a13_the_stunned_still_fight_and_recover_after_their_turn():
    bout = arena(stunner(s=7), fighter(i=3)).round("411 1 1")
    assert "jump" not in bout.offered(1)
    assert bout.round("1 1", b="take-distance").volleys == "A: 1 hit 5+; B: 1 hit 5+"
    assert "jump" in bout.round("1 1").offered(1)


@pytest.mark.parametrize("weight", ["skull", "plasteel"])
def test_a13_a_stunned_fighter_left_apart_passes_its_turn(weight):
    victim = dummy("Bolter", "Smite", weight=weight)
    bout = arena(fighter("Bolter", s=7, rules=["stunning"]), victim, turn=1).round("411 1")
    bout.round("5", "jump").act(HOLD)
    assert (bout.all(Moved)[-1], bout.now) == (Moved(1, "stunned"), ("A", "apart"))
    assert Shoot(0) in bout.act(Shoot(0), "11").legal(1)


def test_a13_a_challenge_may_turn_stun_off():
    assert "jump" in arena(stunner(s=10), dummy(i=1), stun=False).round("4 1 1").offered(1)


def test_a14_both_dead_at_once_is_a_draw():
    bout = arena(fighter(), fighter(), wounds=(1, 1)).round("414 414")
    assert bout.duel.result == Result(None, "both-slain")


@pytest.mark.parametrize(("mode", "faces"), [("arena", "21"), ("epic", "21"), ("honour", "")])
def test_a14_fighters_who_can_never_hurt_each_other_draw(mode, faces):
    rock = fighter(s=1, t=10)
    assert Bout.start(rock, rock, mode, faces).duel.result == Result(None, "stalemate")


def test_a14_the_draw_comes_with_the_last_shot_that_could_hurt():
    bout = apart(fighter("Bolter", s=1, t=10), fighter("Slugga", s=1, t=7), shots=(3, 9))
    assert bout.act(Shoot(0), "11").act(Shoot(0), "1").duel.result is None
    assert bout.act(Shoot(0), "1").duel.result == Result(None, "stalemate")


def test_a14_a_lunge_or_a_second_weapon_is_hope_enough():
    rock = fighter(s=1, t=8)
    bout = Bout.start(fighter(t=8), rock, "honour")
    assert bout.duel.result is None
    assert bout.round("1 1 1", "lunge").duel.result == Result(None, "stalemate")
    assert Bout(fighter("Choppa", "Power fist", t=8), rock).round("11 1").duel.result is None


def test_a14_a_later_charge_or_a_rending_six_is_hope_enough():
    rock = fighter(s=1, t=8)
    assert arena(fighter(t=8, rules=["furious"]), rock).round("1 1").duel.result is None
    assert arena(fighter("Rending claws", s=1, t=8), rock).round("1 1").duel.result is None


@pytest.mark.parametrize("mode", ["epic", "honour"])
def test_a14_two_hundred_turns_is_a_draw(mode):
    bout = Bout(mode=mode)
    for _ in range(199):
        bout.round("1")
    assert bout.duel.result is None
    assert (bout.round("1").duel.result, bout.duel.turns) == (Result(None, "turn-limit"), 200)


def test_a14_a_kill_on_the_last_turn_still_wins():
    bout = arena(wounds=(5, 1))
    bout.duel = replace(bout.duel, turns=200)
    assert bout.round("4 1 4").duel.result == Result(0, "slain")


@pytest.mark.parametrize(
    ("phase", "second", "faces", "then"),
    [
        ("apart", Shoot(0), "1", "apart"),
        ("apart", CHARGE, "", "charged"),
        ("charged", Shoot(0), "1", "charge"),
        ("charged", RECEIVE, "", "received"),
    ],
)
def test_f7_a_skull_chooses_a_second_action_after_its_shot(phase, second, faces, then):
    bout = arena(SKULL, GUNMAN, phase).act(Shoot(0), "3 4")
    assert (bout.now, bout.wounds) == (("A", phase), (5, 4))
    assert bout.act(second, faces).now == ("B", then)


def test_f7_a_skull_charges_and_fights_at_once_which_ends_its_turn():
    bout = apart(SKULL).act(CHARGE)
    assert bout.now == ("A", "charge")
    assert (bout.round("11").volleys, bout.now) == ("A: 2 hit 4+", ("B", "engaged"))


def test_f7_a_receive_or_a_round_ends_a_skulls_turn():
    assert arena(SKULL, phase="charged").act(RECEIVE).now == ("B", "received")
    assert arena(SKULL).round("1").now == ("B", "engaged")


def test_f7_a_skull_still_has_two_powers_a_turn():
    psyker = fighter(*POWERS, "Bolter", weight="skull")
    assert set(apart(psyker).act(Cast((0, 1)), "45 45").legal()) == {CHARGE, Shoot(3)}
    bout = apart(psyker).act(Cast((0,)), "45")
    assert set(bout.legal()) == {CHARGE, Shoot(3), Cast((1,)), Cast((2,))}
    assert Cast((0, 1)) in bout.act(Cast((1,)), "45").act(Shoot(0), "1").legal()


def test_f7_after_jumping_out_the_shot_is_the_second_action():
    bout = arena(SKULL, GUNMAN).round("5", "jump")
    with pytest.raises(Refusal):
        bout.act(CHARGE)
    assert bout.act(Shoot(0), "1").now == ("B", "apart")


def test_f8_a_rider_has_two_more_attacks_in_every_round():
    bout = arena(fighter("Bike"), phase="charge")
    assert bout.round("1111").volleys == "A: 4 hit 4+"
    assert bout.round("111").volleys == "A: 3 hit 4+"


@pytest.mark.parametrize(
    ("mount", "weight", "at_once"),
    [
        ("Bike", "plasteel", True),
        ("Jetbike", "ceramite", False),
        ("Jump pack", "plasteel", True),
        ("Jump pack", "ceramite", False),
        ("Daemonic flight", "titan", False),
    ],
)
def test_f8_f9_a_mounted_charge_is_fought_at_once_if_the_class_allows(mount, weight, at_once):
    bout = Bout.start(fighter(mount, "Bolter", weight=weight), GUNMAN, faces="21").act(CHARGE)
    assert bout.now == (("A", "charge") if at_once else ("B", "charged"))


@pytest.mark.parametrize(
    ("mount", "then"), [("Bike", ("A", "charge")), ("Jump pack", ("B", "charged"))]
)
def test_f8_f9_only_a_bike_keeps_its_speed_after_the_first_turn(mount, then):
    bout = Bout.start(fighter(mount, "Slugga"), GUNMAN, faces="21")
    assert bout.act(Shoot(0), "1").act(Shoot(0), "1").act(CHARGE).now == then


def test_f9_its_own_first_turn_may_be_the_duels_second():
    bout = Bout.start(GUNMAN, fighter("Jump pack", "Slugga"), faces="61 1")
    assert bout.act(Shoot(0), "1").act(CHARGE).now == ("B", "charge")


@pytest.mark.parametrize(
    ("faces", "first"), [("43", 0), ("34 5", 0), ("34 2", 1), ("33 12 6", 0), ("34 4 12", 1)]
)
def test_f9_a_flyer_rerolls_a_lost_opening_once(faces, first):
    bout = Bout.start(fighter("Jump pack", "Slugga"), GUNMAN, faces=faces)
    assert [opened.first for opened in bout.all(Opened)] == [first]


def test_f9_two_flyers_each_have_their_reroll():
    flyer = fighter("Jump pack", "Slugga")
    assert Bout.start(flyer, flyer, faces="23 4 5").now == ("B", "apart")
