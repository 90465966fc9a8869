"""When special attacks may be chosen and how they combine (S1-S4); the honour duel (H1)."""

import pytest

from rules.duel import events
from rules.duel.events import RolledOff, RoundBegan, StunTested
from rules.duel.state import Move, Result, Strike
from tests.rules.duel.bouts import Bout, apart, arena, charge, dummy, fighter

CHARGE_ATTACKS = {"frenzy", "lunge", "battle-cry", "quick-draw"}
FINAL_BLOWS = {"decapitation", "fall-on", "ruins-of-the-spirit"}
ANY_ROUND = {"plain", "taunt", "take-distance", "parry", "energy-surge", "mind-thaw"}
ANY_ROUND |= {"fast-strike", "low-blow", "point-blank", "point-blank-burst"}
VERSATILE = fighter("Power weapon", "Bolt pistol", a=2, psyker=True)


def test_s1_both_choices_are_revealed_together():
    bout = Bout(fighter(), fighter()).order(0, Strike("fast-strike"))
    assert bout.events == []
    [began] = bout.order(1, Strike("low-blow"), "1 1").all(RoundBegan)
    assert began.strikes == (Strike("fast-strike"), Strike("low-blow"))


def test_s1_arena_mode_has_no_special_attacks():
    assert set(Bout(VERSATILE, mode="arena", wounds=(5, 1)).offered()) == {"plain", "jump"}


@pytest.mark.parametrize("phase", ["charge", "received"])
def test_s2_charge_attacks_are_for_the_charger_in_that_round(phase):
    bout = arena(VERSATILE, VERSATILE, phase)
    assert (set(bout.offered(0)), set(bout.offered(1))) == (ANY_ROUND | CHARGE_ATTACKS, ANY_ROUND)
    bout.round("1111 111")
    assert (set(bout.offered(0)), set(bout.offered(1))) == (ANY_ROUND, ANY_ROUND | {"jump"})


def test_s2_charge_attacks_are_for_each_fighters_first_charge():
    rider = fighter("Bike", "Bolter")
    bout = apart(rider, dummy("Bike", "Bolter")).act(Move("charge")).round("1111")
    bout.round("5", b="jump").act(Move("hold")).act(Move("charge"))
    assert (bout.now, CHARGE_ATTACKS & set(bout.offered())) == (("A", "charge"), set())
    bout.round("1111").round("111").round("5", "jump").act(Move("hold")).act(Move("charge"))
    assert "lunge" in bout.offered(1)


@pytest.mark.parametrize(
    ("wounds", "fought", "offered"), [(1, True, True), (2, True, False), (1, False, False)]
)
def test_s2_a_final_blow_needs_a_last_wound_and_an_earlier_round(wounds, fought, offered):
    assert ("decapitation" in Bout(wounds=(1, wounds), fought=fought).offered()) == offered


def test_s2_each_fighter_has_one_final_blow_hit_or_miss():
    bout = Bout(VERSATILE, wounds=(1, 1)).round("1", "decapitation").round("")
    assert (FINAL_BLOWS & set(bout.offered(0)), "decapitation" in bout.offered(1)) == (set(), True)


def test_s2_a_final_blow_is_not_spent_on_a_foe_who_jumps_out():
    bout = arena(fighter("Bike"), dummy(), turn=1, wounds=(5, 1)).round("5", "decapitation", "jump")
    assert (bout.now, "decapitation" in bout.offered()) == (("A", "charge"), True)


@pytest.mark.parametrize("turn", [0, 1])
def test_s3_the_turn_holder_tests_first(turn):
    bout = Bout(fighter(psyker=True), fighter(psyker=True), turn=turn)
    tests = bout.round("12 56 1 1", "mind-thaw", "mind-thaw").all(events.Tested)
    assert [(test.seat, test.passed) for test in tests] == [(turn, True), (1 - turn, False)]


def test_s3_tests_use_the_characteristics_as_the_round_began():
    [roll_off] = charge().round("34 11 11", "battle-cry", "taunt").all(RolledOff)
    assert roll_off.bonuses == (8, 8)


def test_s3_shots_land_together_and_before_any_blow():
    gunman = fighter("Bolt pistol", i=10)
    bout = charge(gunman, gunman, wounds=(1, 1)).round("16 34 34", "quick-draw", "point-blank")
    assert bout.duel.result == Result(None, "both-slain")
    bout = charge(fighter("Bolt pistol", i=1), gunman, wounds=(1, 1)).round("34", "quick-draw")
    assert bout.duel.result == Result(0, "slain")


def test_s3_a_psyker_killed_by_its_test_does_nothing_more():
    bout = Bout(fighter(psyker=True), wounds=(1, 1)).round("11", "ruins-of-the-spirit")
    assert bout.duel.result == Result(1, "slain")


def test_s4_both_fighters_effects_stack_and_end_with_the_round():
    bout = Bout()
    assert bout.round("6 1", "take-distance", "take-distance").volleys == "A: 1 hit 6+, 1 wound 6+"
    assert bout.round("4 1").volleys == "A: 1 hit 4+, 1 wound 4+"


def test_s4_nobody_is_under_one_lasting_effect_twice():
    cowed = (frozenset(), frozenset({"cowed"}))
    bout = charge(dummy(ws=3), fighter(ws=5), conditions=cowed).round("34 1", "battle-cry")
    assert bout.volleys == "B: 1 hit 3+"


def test_s4_attacks_means_the_rounds_total():
    rider = fighter("Bike", "Choppa", "Slugga", a=2)
    assert arena(rider, phase="charge").round("111", "parry").volleys == "A: 3 hit 4+"


@pytest.mark.parametrize(
    ("attack", "faces", "left"),
    [
        ("quick-draw", "11 1", 8),
        ("point-blank", "61 11 1", 8),
        ("point-blank-burst", "61 11 11", 7),
    ],
)
def test_s4_shots_in_epic_melee_spend_ammunition(attack, faces, left):
    gunman = fighter("Bolt pistol")
    assert arena(gunman, phase="charge").round(faces, attack).shots == (left, 9)
    assert attack not in arena(gunman, phase="charge", shots=(8 - left, 9)).offered()


def test_s4_lasting_effects_end_if_the_fighters_part():
    bout = arena(fighter("Bike"), dummy(), "charge").round("34 1111", "battle-cry")
    assert bout.volleys == "A: 4 hit 3+"
    assert bout.round("5", b="jump").round("1111").volleys == "A: 4 hit 4+"


def test_h1_the_challenger_charges_at_printed_wounds():
    bout = Bout.start(fighter("Bolter", w=2), fighter("Bolter", w=3), "honour")
    assert (bout.now, bout.wounds) == (("A", "charge"), (2, 3))
    assert bout.round("41 4  1").volleys == "A: 2 hit 4+, 1 wound 4+; B: 1 hit 4+"
    assert (bout.now, "jump" in bout.offered(1)) == (("B", "engaged"), False)


def test_h1_no_stun_mounted_attacks_or_extra_rules():
    rider = fighter("Thunder hammer", "Bike", rules=["hatred"])
    bout = Bout(rider, dummy(rules=["unfeeling"]), fought=False)
    assert bout.round("1").volleys == "A: 1 hit 4+"
    assert (bout.round("4 2").wounds, bout.all(StunTested)) == ((5, 4), [])


def test_h1_nothing_kills_outright():
    assert Bout(fighter("Force weapon", s=10)).round("4").wounds == (5, 4)
