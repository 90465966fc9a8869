"""Walkers, and the damage table (C11, C12, H2)."""

import pytest

from rules.combat.checks import damage_bonus
from rules.duel.events import Damaged
from rules.duel.state import Result
from rules.errors import Refusal
from rules.fighters.assembly import assemble
from rules.fighters.catalogue import standard
from rules.fighters.model import Build
from tests.rules.duel.bouts import Bout, dummy, fighter, walker

CLAW = "Dreadnought close combat weapon"
STRONG = fighter(s=8, i=5)
"""Glances on 4 and penetrates on 5, with no bonus on the table."""


@pytest.mark.parametrize(("faces", "hull", "rolls"), [("3", 5, 0), ("4", 4, 0), ("5 1", 4, 1)])
def test_c11_equal_glances_and_higher_penetrates(faces, hull, rolls):
    bout = Bout(STRONG, walker()).round("4 " + faces)
    assert (bout.wounds[1], len(bout.all(Damaged))) == (hull, rolls)


def test_c11_too_weak_a_blow_rolls_nothing():
    assert Bout(fighter(s=5), walker()).round("4").volleys == "A: 1 hit 4+, no wound"


def test_c11_no_hull_points_is_a_wreck():
    assert Bout(STRONG, walker(w=1)).round("4 4").duel.result == Result(0, "slain")


@pytest.mark.parametrize(
    ("die", "result"),
    list(enumerate(["shaken", "shaken", "stunned", "weapon", "immobilised", "explodes"], 1)),
)
def test_c11_damage_table(die, result):
    [damage] = Bout(STRONG, walker(CLAW)).round(f"4 5 {die}").all(Damaged)
    assert damage.result == result


@pytest.mark.parametrize(
    ("ap", "open_topped", "bonus"), [(3, False, 0), (2, False, 1), (1, False, 2), (2, True, 2)]
)
def test_c11_damage_bonus(ap, open_topped, bonus):
    assert damage_bonus(ap, open_topped) == bonus


def test_c11_ap_raises_the_damage_roll():
    [blow] = Bout(fighter("Power fist"), walker()).round("4 5 2").all(Damaged)
    [shot] = Bout(dummy("Meltagun"), walker()).round("61 3 33 6", "point-blank").all(Damaged)
    assert (blow.result, shot.bonus, shot.result) == ("stunned", 2, "explodes")


@pytest.mark.parametrize("die", [1, 3])
def test_c11_shaken_or_stunned_it_fires_snap_shots_for_a_round(die):
    bout = Bout(STRONG, walker("Bolt pistol", "Flamer")).round(f"4 5 {die}")
    assert {strike.gun for strike in bout.legal(1) if strike.attack == "point-blank"} == {0}
    assert bout.round("61 55 1", b="point-blank").volleys == "B: 1 hit 6+; A: 1 hit 4+"
    assert bout.round("16 22 1", b="point-blank").volleys == "B: 1 hit 3+; A: 1 hit 4+"


@pytest.mark.parametrize(("die", "lost", "left"), [(1, CLAW, 1), (2, "Choppa", 0)])
def test_c11_a_random_weapon_is_destroyed(die, lost, left):
    bout = Bout(STRONG, walker(CLAW, "Choppa", a=1)).round(f"4 5 4 {die} 11")
    assert [damage.weapon for damage in bout.all(Damaged)] == [lost]
    assert {strike.weapon for strike in bout.legal(1)} == {left}
    assert bout.round("1 1").volleys == "A: 1 hit 4+; B: 1 hit 4+"


def test_c11_with_no_weapon_left_it_is_immobilised():
    bout = Bout(STRONG, walker(CLAW)).round("4 5 4")
    assert bout.round("4 5 4").volleys == "A: 1 hit 4+, 1 pierce 4+"
    assert bout.round("4 1").volleys == "A: 1 hit 4+, 1 pierce 2+"


def test_c11_immobilised_again_costs_a_further_hull_point():
    bout = Bout(STRONG, walker())
    assert bout.round("4 5 5").wounds == (5, 4)
    assert bout.round("4 5 5").wounds == (5, 2)


def test_c12_only_blows_reach_an_immobilised_walkers_rear():
    bout = Bout(fighter("Plasma pistol", s=8, a=2), walker()).round("41 5 5")
    bout.round("16 3 1 4 1", "point-blank")
    assert bout.volleys == "A: 1 hit 3+, 1 pierce 5+; A: 1 hit 4+, 1 pierce 2+"


@pytest.mark.parametrize(
    ("results", "printed", "following"),
    [("1", 3, (3, 3)), ("3", 3, (2, 3)), ("5", 3, (2, 2)), ("35", 3, (2, 2)), ("5", 1, (1, 1))],
)
def test_c12_stunned_or_immobilised_costs_an_attack_from_the_next_round(
    results, printed, following
):
    blows = len(results)
    bout = Bout(fighter(s=8, i=5, a=blows), walker(a=printed))
    bout.round("4" * blows + "5" * blows + results + "1" * printed)
    for attacks in following:
        assert bout.round("1" * (blows + attacks)).volleys.endswith(f"B: {attacks} hit 4+")


def test_h2_an_explosion_costs_one_further_hull_point():
    assert Bout(STRONG, walker(w=3)).round("4 5 6").wounds == (5, 1)
    assert Bout(STRONG, walker(w=2)).round("4 5 6").duel.result == Result(0, "slain")


def test_h2_walkers_have_leadership_ten_and_hull_points_for_wounds():
    walkers = [base for base in standard().bases if base.body == "walker"]
    assert {base.profile.ld for base in walkers} == {10}
    dreadnought = assemble(Build("Ancient", "Dreadnought"))
    assert Bout.start(dreadnought, fighter(), "honour").wounds == (3, 5)


def test_h2_penetration_takes_the_modifiers_of_a_roll_to_wound():
    assert Bout(STRONG, walker()).round("5 4", "take-distance").wounds == (5, 5)
    assert Bout(fighter(s=6), walker()).round("5 6", "take-distance").wounds == (5, 4)
    assert Bout(fighter("Lightning claw", s=8), walker()).round("4 34").wounds == (5, 4)


def test_auto_kill_takes_one_hull_point_from_a_walker():
    bout = Bout(fighter("Force weapon"), walker()).round("4")
    assert (bout.wounds, bout.all(Damaged)) == ((5, 4), [])


@pytest.mark.parametrize("mode", ["arena", "epic"])
def test_walkers_fight_only_in_honour_mode(mode):
    with pytest.raises(Refusal, match="honour"):
        Bout.start(dummy(), walker(), mode)
