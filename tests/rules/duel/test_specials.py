"""The fifteen special attacks (S5-S19)."""

import pytest

from rules.duel import events
from rules.duel.events import RolledOff
from rules.duel.state import Move, Shoot
from tests.rules.duel.bouts import Bout, apart, arena, charge, dummy, fighter, walker


def finishing(a=None, b=None, **given):
    return Bout(a, b, wounds=(5, 1), **given)


@pytest.mark.parametrize(("ld", "needed"), [(10, 7), (9, 6), (7, 6)])
def test_s5_frenzy_passed_on_ld_less_three_or_six_fights_normally(ld, needed):
    bout = charge(fighter(ld=ld)).round(f"3{needed - 3} 11", "frenzy")
    assert (bout.all(events.Tested)[0].leadership, bout.volleys) == (needed, "A: 2 hit 4+")


@pytest.mark.parametrize(
    ("faces", "volleys"),
    [
        ("3", "A: 1 hit 4+"),
        ("443 11", "A: 3 hit 4+, 2 wound 4+"),
        ("44444 11111", "A: 5 hit 4+, 5 wound 4+"),
    ],
)
def test_s5_frenzy_failed_strikes_until_a_miss_or_five_hits(faces, volleys):
    assert charge(fighter(a=6)).round("34 " + faces, "frenzy").volleys == volleys


def test_s5_the_fearless_roll_too_and_parries_do_not_stop_the_run():
    bout = arena(phase="charge").round("66 441 51 4", "frenzy")
    assert bout.volleys == "A: 3 hit 4+, 2 parry 5+, 1 wound 4+"


def test_s6_lunge_leads_with_one_stronger_faster_attack():
    bout = charge(fighter(a=2), fighter()).round("4 1  41 1  1", "lunge")
    assert bout.volleys == "A: 1 hit 4+, 1 wound 3+; A: 2 hit 4+, 1 wound 4+; B: 1 hit 4+"
    assert charge(fighter(), fighter(), wounds=(1, 1)).round("4 3", "lunge").wounds == (1, 0)
    assert charge(fighter(), fighter(), wounds=(1, 1)).round("1 64 44", "lunge").wounds == (0, 0)


@pytest.mark.parametrize(
    ("own", "theirs", "volleys"),
    [
        (6, 4, "A: 1 hit 3+; A: 1 hit 4+; B: 1 hit 4+"),
        (7, 4, "A: 1 hit 3+; A: 1 hit 3+; B: 1 hit 4+"),
        (4, 4, "A: 1 hit 4+; A: 1 hit 4+; B: 1 hit 4+"),
        (2, 2, "A: 1 hit 4+; A: 1 hit 4+; B: 1 hit 4+"),
        (2, 3, "A: 1 hit 4+; A: 1 hit 5+; B: 1 hit 3+"),
    ],
)
def test_s6_a_missed_lunge_costs_only_the_other_attacks_two_ws(own, theirs, volleys):
    assert charge(fighter(ws=own), fighter(ws=theirs)).round("1 1 1", "lunge").volleys == volleys


def test_s6_a_parried_lunge_is_no_miss():
    bout = arena(fighter(ws=5), phase="charge").round("3 5 1", "lunge")
    assert bout.volleys == "A: 1 hit 3+, 1 parry 5+; A: 1 hit 3+"


@pytest.mark.parametrize(
    ("test", "a", "b", "leaderships"), [("44", 3, 4, (10, 6)), ("45", 4, 3, (6, 8))]
)
def test_s7_battle_cry_lasts_this_round_and_the_next(test, a, b, leaderships):
    bout = charge(fighter(i=5), fighter())
    assert bout.round(test + " 11 1", "battle-cry").volleys == f"A: 2 hit {a}+; B: 1 hit {b}+"
    tie = "51" if test == "44" else "13"
    assert bout.round(tie + " 1 1", "taunt").volleys == f"A: 1 hit {a}+; B: 1 hit {b}+"
    assert bout.all(RolledOff)[0].bonuses == leaderships
    assert bout.round("11 1 1", "taunt").volleys == "A: 1 hit 4+; B: 1 hit 4+"


def test_s7_battle_cry_tests_on_unmodified_leadership():
    bout = charge(conditions=(frozenset({"cowed"}), frozenset())).round("44 11", "battle-cry")
    assert bout.all(events.Tested)[0].passed


def test_s8_quick_draw_rerolls_failures_then_fights_with_half_the_attacks():
    bout = charge(fighter("Bolt pistol", a=4)).round("23 34 111", "quick-draw")
    assert (bout.volleys, bout.wounds) == ("A: 1 hit 3+, 1 wound 4+; A: 3 hit 4+", (5, 4))


def test_s8_quick_draw_needs_a_pistol_even_one_just_fired():
    assert "quick-draw" not in charge(fighter("Bolter")).offered()
    bout = apart(fighter("Bolt pistol", weight="skull"), dummy())
    assert "quick-draw" in bout.act(Shoot(0), "1").act(Move("charge")).offered()


@pytest.mark.parametrize("answer", ["plain", "taunt"])
@pytest.mark.parametrize(("faces", "a", "b"), [("33", 4, 5), ("13", 5, 4), ("23", 4, 4)])
def test_s9_one_taunt_roll_off_costs_the_lower_one_to_hit(faces, a, b, answer):
    bout = Bout(fighter(ld=9), fighter()).round(faces + " 1 1", "taunt", answer)
    assert bout.volleys == f"A: 1 hit {a}+; B: 1 hit {b}+"


def test_s10_take_distance_hinders_both():
    bout = Bout(fighter(), fighter()).round("5 4  5 5", "take-distance")
    assert bout.volleys == "A: 1 hit 5+, 1 wound 5+; B: 1 hit 5+, 1 wound 5+"


@pytest.mark.parametrize(("answer", "faces"), [("take-distance", "34"), ("taunt", "16 34")])
def test_s9_s10_shots_are_not_hindered(answer, faces):
    bout = charge(fighter("Bolt pistol")).round(faces + " 1", "quick-draw", answer)
    assert bout.volleys == "A: 1 hit 3+, 1 wound 4+; A: 1 hit 5+"


def test_s11_parry_makes_the_foe_reroll_hits_for_half_the_attacks():
    bout = Bout(fighter(a=3), fighter(a=3)).round("41 1  63 44 3 1", "parry")
    assert bout.volleys == "A: 2 hit 4+, 1 wound 4+; B: 3 hit 4+, 1 wound 4+"


def test_s11_parry_leaves_at_least_one_attack():
    assert Bout(fighter(a=2), dummy("Lash whip")).round("1", "parry").volleys == "A: 1 hit 4+"


def test_s11_parry_needs_two_attacks_on_the_profile():
    assert "parry" not in charge(fighter("Choppa", "Slugga")).offered()
    assert "parry" in Bout(fighter(upgrades=["attack"])).offered()


def test_s12_energy_surge_takes_both_weapons_ap_and_leaves_the_rest():
    bout = Bout(fighter("Lightning claw", armour=3), fighter("Power fist", armour=2))
    bout.round("4 14 2  4 2 3", "energy-surge")
    assert bout.volleys == "A: 1 hit 4+, 1 wound 4+, 1 save 2+; B: 1 hit 4+, 1 wound 2+, 1 save 3+"


@pytest.mark.parametrize(
    ("attacker", "attack", "faces"),
    [
        (fighter("Power weapon", body="monster"), "plain", "4 4"),
        (fighter(psyker=True), "ruins-of-the-spirit", "34 4 2"),
        (walker(a=1), "fall-on", "4 2"),
        (dummy("Plasma pistol"), "point-blank", "61 3 2"),
    ],
)
def test_s12_monsters_final_blows_and_guns_still_ignore_armour(attacker, attack, faces):
    bout = finishing(attacker, dummy("Power weapon", armour=2))
    assert bout.round(faces, attack, "energy-surge").wounds == (5, 0)


@pytest.mark.parametrize(
    ("foe", "offered"),
    [
        (fighter("Power weapon"), True),
        (fighter(upgrades=["fist"]), True),
        (fighter("Choppa", "Plasma pistol"), False),
        (fighter("Power weapon", body="monster"), False),
    ],
)
def test_s12_energy_surge_is_offered_only_when_it_does_something(foe, offered):
    assert ("energy-surge" in Bout(b=foe).offered()) == offered


@pytest.mark.parametrize(
    ("test", "foe", "t", "wound"),
    [
        ("44", fighter(s=5, i=2), 4, "1 wound 5+"),
        ("45", fighter(s=5, i=2), 4, "1 wound 3+"),
        ("44", fighter("Dark blade", i=2), 4, "1 wound 5+"),
        ("44", fighter(i=2), 7, "1 wound 6+"),
        ("44", fighter(i=2), 8, "no wound"),
    ],
)
def test_s13_mind_thaw_halves_final_strength_and_strikes_last(test, foe, t, wound):
    bout = Bout(fighter(psyker=True, i=10, t=t), foe)
    bout.round(f"{test} 4 {'' if t == 8 else 1} 1", "mind-thaw")
    assert bout.volleys == f"B: 1 hit 4+, {wound}; A: 1 hit 4+"


def test_s13_mind_thaw_risks_perils_and_does_not_weaken_guns():
    bout = Bout(dummy(psyker=True), dummy("Bolt pistol")).round(
        "11 16 3 1", "mind-thaw", "point-blank"
    )
    assert (bout.wounds, bout.volleys.split("; ")[-1]) == ((4, 5), "B: 1 hit 3+, 1 wound 4+")


def test_s13_s18_s19_are_for_psykers_and_walkers():
    reserved = {"mind-thaw", "fall-on", "ruins-of-the-spirit"}
    assert reserved & set(finishing().offered()) == set()
    assert reserved & set(finishing(walker()).offered()) == {"fall-on"}
    assert reserved - set(finishing(fighter(psyker=True)).offered()) == {"fall-on"}


@pytest.mark.parametrize(
    ("initiative", "faces", "wounds"), [(4, "46", (1, 0)), (5, "46 44", (0, 0))]
)
def test_s14_fast_strike_trades_two_strength_for_one_initiative(initiative, faces, wounds):
    bout = Bout(fighter(s=5), fighter(i=initiative), wounds=(1, 1)).round(faces, "fast-strike")
    assert (bout.volleys.split(";")[0], bout.wounds) == ("A: 1 hit 4+, 1 wound 5+", wounds)


@pytest.mark.parametrize(("ws", "needed"), [(5, 3), (6, 4)])
def test_s15_low_blows_cost_two_ws_in_the_next_round_and_no_wound(ws, needed):
    bout = Bout(fighter(a=3, i=5), fighter(ws=ws)).round("44 44 1", "low-blow")
    assert (bout.volleys, bout.wounds) == ("A: 2 hit 4+, 2 wound 4+; B: 1 hit 3+", (5, 5))
    assert bout.round("111 1").volleys == f"A: 3 hit {needed}+; B: 1 hit 4+"
    assert bout.round("111 1").volleys == "A: 3 hit 4+; B: 1 hit 3+"


@pytest.mark.parametrize(("faces", "needed"), [("4 3", 4), ("4 4 3", 4), ("4 4 2", 3)])
def test_s15_one_low_blow_at_least_which_must_wound_unsaved(faces, needed):
    bout = Bout(b=dummy(armour=3)).round(faces, "low-blow")
    assert bout.round("1").volleys == f"A: 1 hit {needed}+"


def test_s15_no_low_blow_against_a_walker():
    assert "low-blow" not in Bout(b=walker()).offered()


@pytest.mark.parametrize(
    ("gear", "attacks"),
    [
        ("Choppa", set()),
        ("Heavy bolter", set()),
        ("Smite", set()),
        ("Storm bolter", {"point-blank"}),
        ("Bolter", {"point-blank", "point-blank-burst"}),
    ],
)
def test_s16_point_blank_needs_a_gun_that_is_not_heavy(gear, attacks):
    assert {key for key in Bout(fighter(gear)).offered() if key.startswith("point")} == attacks


@pytest.mark.parametrize(
    ("gun", "a", "attack", "faces", "volleys"),
    [
        ("Bolt pistol", 3, "point-blank", "23 1 11", "A: 1 hit 3+, 1 wound 4+; A: 2 hit 4+"),
        ("Bolter", 1, "point-blank", "11", "A: 1 hit 3+"),
        ("Burst cannon", 2, "point-blank", "11 11 11 1", "A: 3 hit 3+; A: 1 hit 4+"),
        ("Bolt pistol", 3, "point-blank-burst", "11 11", "A: 2 hit 3+"),
        ("Bolter", 3, "point-blank-burst", "11 23 1", "A: 2 hit 3+, 1 wound 4+"),
    ],
)
def test_s16_point_blank_won_fires_rerolling_misses(gun, a, attack, faces, volleys):
    assert Bout(fighter(gun, a=a)).round("43 " + faces, attack).volleys == volleys


@pytest.mark.parametrize("attack", ["point-blank", "point-blank-burst"])
@pytest.mark.parametrize("roll_off", ["14", "16"])
@pytest.mark.parametrize(("a", "faces", "rest"), [(3, "1", "; A: 1 hit 4+"), (1, "", "")])
def test_s16_point_blank_lost_or_tied_halves_attacks_and_strikes_last(
    attack, roll_off, a, faces, rest
):
    bout = arena(fighter("Bolter", a=a, i=5), fighter(a=2, i=2)).round(
        f"{roll_off} 11 {faces}", attack
    )
    assert (bout.volleys, bout.shots) == ("B: 2 hit 4+" + rest, (9, 9))


@pytest.mark.parametrize(
    ("foe", "faces", "total"),
    [
        (dummy("Jump pack"), "23", 9),
        (dummy(keywords=("Fleet",)), "2", 7),
        (dummy("Bike"), "2", 6),
        (dummy("Power fist"), "2", 6),
    ],
)
def test_s16_the_roll_off_is_profile_initiative_with_flight_and_fleet(foe, faces, total):
    bout = Bout(fighter("Bolter"), foe).round("1 " + faces, "point-blank", "fast-strike")
    assert bout.all(RolledOff)[0].totals == (5, total)


@pytest.mark.parametrize(
    ("faces", "volleys"),
    [("34 11 11 11", "B: 2 hit 3+; A: 2 hit 4+"), ("33 11 11", "A: 2 hit 4+; B: 2 hit 4+")],
)
def test_s16_one_roll_off_serves_both(faces, volleys):
    gunman = fighter("Bolter", a=4)
    assert Bout(gunman, gunman).round(faces, "point-blank", "point-blank-burst").volleys == volleys


def test_s17_decapitation_is_one_attack_at_double_ws_initiative_and_strength():
    bout = finishing(fighter(a=4), fighter(ws=7, i=7, t=7)).round("3 1  1", "decapitation")
    assert bout.volleys == "A: 1 hit 3+, 1 wound 3+; B: 1 hit 3+"


def test_s17_an_unwieldy_weapon_still_strikes_at_one():
    bout = finishing(fighter("Power fist"), fighter(i=2)).round("1 1", "decapitation")
    assert bout.volleys == "B: 1 hit 4+; A: 1 hit 3+"


@pytest.mark.parametrize(
    ("saves", "face", "told"),
    [
        ({"armour": 3}, "6", ", 1 save 4+"),
        ({"armour": 6}, "6", ", 1 save 6+"),
        ({"invulnerable": 4}, "6", ", 1 save 4+"),
        ({}, "", ""),
    ],
)
def test_s17_next_round_it_is_helpless_with_half_ws_and_worse_armour(saves, face, told):
    bout = finishing(fighter(ws=5, **saves), fighter()).round("1 1", "decapitation")
    assert bout.round("3 4 " + face).volleys == "B: 1 hit 3+, 1 wound 4+" + told
    assert bout.round("1 1").volleys == "A: 1 hit 3+; B: 1 hit 4+"


def test_s17_next_round_it_cannot_jump_out_or_use_a_special_attack():
    bout = arena(fighter("Bolter", a=2), turn=1, wounds=(5, 1)).round("1", "decapitation")
    assert (bout.now, set(bout.offered())) == (("A", "engaged"), {"plain"})


def test_s18_fall_on_is_one_attack_at_strength_ten_with_no_save():
    bout = finishing(walker(a=3), dummy(t=10, armour=2, invulnerable=2)).round("4 34", "fall-on")
    assert (bout.volleys, bout.wounds) == ("A: 1 hit 4+, 1 wound 4+", (5, 0))


def test_s18_the_walker_is_stunned_next_round():
    bout = finishing(walker(a=3)).round("3", "fall-on")
    assert bout.round("11").volleys == "A: 2 hit 4+"
    assert bout.round("111").volleys == "A: 3 hit 4+"


@pytest.mark.parametrize(
    "foe", [dummy(t=10, armour=2, invulnerable=2), dummy("Shadow field"), walker()]
)
@pytest.mark.parametrize(
    ("faces", "wounds"), [("44 4 2", 0), ("44 4 1", 1), ("44 3", 1), ("45", 1)]
)
def test_s19_ruins_of_the_spirit_wounds_anything_on_two_with_no_save(foe, faces, wounds):
    bout = finishing(fighter(psyker=True, a=3), foe).round(faces, "ruins-of-the-spirit")
    assert bout.wounds == (5, wounds)


def test_s19_it_strikes_at_profile_initiative_and_the_two_is_never_modified():
    bout = finishing(fighter("Power fist", psyker=True), fighter(i=3))
    bout.round("44 5 2", "ruins-of-the-spirit", "take-distance")
    assert bout.volleys == "A: 1 hit 5+, 1 wound 2+"
