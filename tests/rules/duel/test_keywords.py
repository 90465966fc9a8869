"""Keywords, upgrades (F3) and extra rules (F4), as they work in a duel."""

import pytest
from msgspec.structs import replace

from rules.combat.weapons import Weapon, split_keyword
from rules.duel.events import Damaged, RolledOff, Struck, StunTested
from rules.duel.keywords import ON_ATTACK, ON_ROUND, STRUCTURAL, is_known
from rules.duel.state import Cast, Shoot, Strike
from rules.fighters.catalogue import standard
from rules.fighters.keywords import USEFUL
from tests.rules.duel.bouts import Bout, apart, arena, dummy, fighter, walker


def test_every_keyword_in_the_catalogue_means_something():
    things = standard().items + standard().bases
    used = {split_keyword(keyword)[0] for thing in things for keyword in thing.keywords}
    assert [keyword for keyword in used if not is_known(keyword)] == []


def test_plus_one_attack_counts_if_worn_or_on_the_weapon_in_use():
    bout = Bout(fighter("Scything talons", "Punisher", "Terminator armour"))
    assert bout.round("111", Strike(weapon=0)).volleys == "A: 3 hit 4+"
    assert bout.round("11", Strike(weapon=1)).volleys == "A: 2 hit 4+"


@pytest.mark.parametrize(("faces", "hull"), [("43", 5), ("44", 4), ("45 1", 4)])
def test_armourbane_penetrates_with_two_dice(faces, hull):
    assert Bout(fighter("Warscythe"), walker()).round("4 " + faces).wounds == (5, hull)


def test_blast_rolls_to_hit_for_one_hit():
    assert (
        apart(fighter("Warp blast")).act(Cast((0,)), "34 3 1").volleys == "A: 1 hit 3+, 1 wound 3+"
    )
    assert apart(fighter("Warp blast")).act(Cast((0,)), "34 2").volleys == "A: 1 hit 3+"


def test_burns_out_is_lost_at_the_first_failure_for_the_rest_of_the_duel():
    bout = Bout(fighter(a=3), dummy("Shadow field", armour=5))
    assert bout.round("444 444 222").wounds == (5, 5)
    assert bout.round("444 444 21 4").volleys == "A: 3 hit 4+, 3 wound 4+, 2 save 2+, 1 save 5+"
    assert bout.wounds == (5, 3)
    assert bout.round("411 4 5").volleys == "A: 3 hit 4+, 1 wound 4+, 1 save 5+"


@pytest.mark.parametrize(("printed", "weapon", "attacks"), [(3, 0, 2), (1, 0, 1), (3, 1, 3)])
def test_enemy_minus_one_attack_leaves_at_least_one(printed, weapon, attacks):
    bout = Bout(fighter(a=printed), dummy("Lash whip", "Punisher"))
    assert bout.round("1" * attacks, b=Strike(weapon=weapon)).volleys == f"A: {attacks} hit 4+"


def test_extra_blow_adds_one_attack_that_no_other_may_share():
    bout = Bout(fighter("Servo-arm", "Choppa", a=2))
    assert {strike.weapon for strike in bout.legal()} == {1}
    assert bout.round("41 1  4 1").volleys == "A: 2 hit 4+, 1 wound 4+; A: 1 hit 4+, 1 wound 2+"


@pytest.mark.parametrize(
    ("attack", "faces", "weapons"),
    [
        ("parry", "11 1", ["Bare hands", "Servo-arm"]),
        ("frenzy", "66 1", ["Bare hands"]),
        ("decapitation", "1", ["Bare hands"]),
        ("point-blank-burst", "61 11 11", ["Bolter"]),
    ],
)
def test_extra_blow_is_outside_the_total_but_needs_ordinary_attacks(attack, faces, weapons):
    bout = Bout(fighter("Servo-arm", "Bolter", a=3), phase="charge", fought=True, wounds=(5, 1))
    assert [struck.weapon for struck in bout.round(faces, attack).all(Struck)] == weapons


@pytest.mark.parametrize(
    ("keyword", "attacks"), [("Extra attacks 2", 5), ("Fewer attacks 1", 2), ("Fewer attacks 9", 1)]
)
def test_extra_and_fewer_attacks_change_the_total(keyword, attacks):
    bout = Bout(replace(fighter(a=3), weapons=(Weapon("Flail", keywords=(keyword,)),)))
    assert bout.round("1" * attacks).volleys == f"A: {attacks} hit 4+"


@pytest.mark.parametrize(("keyword", "foes", "first"), [("Swift 2", 5, "A"), ("Slow 2", 3, "B")])
def test_swift_and_slow_move_its_blows_by_steps_of_initiative(keyword, foes, first):
    armed = replace(fighter(i=4), weapons=(Weapon("Rapier", keywords=(keyword,)),))
    assert Bout(armed, fighter(i=foes)).round("1 1").volleys[0] == first


def test_a_fighter_can_be_given_just_the_keywords_that_do_something():
    hooked = {*ON_ATTACK.by_keyword, *ON_ROUND.by_keyword, *STRUCTURAL}
    offered = {name for useful in USEFUL.values() for name in useful}
    assert offered == {name for name in hooked if not name.islower()}


def test_gauss_always_wounds_on_six():
    bout = apart(fighter("Gauss blaster"), dummy("Slugga", t=10))
    assert bout.act(Shoot(0), "33 56").wounds == (5, 4)


def test_gauss_always_glances_on_six():
    bout = Bout(fighter("Gauss blaster"), walker()).round("61 33 56", "point-blank-burst")
    assert (bout.wounds, bout.all(Damaged)) == ((5, 4), [])


@pytest.mark.parametrize(("faces", "wounds"), [("2", 5), ("1 3", 5), ("1 2", 4)])
def test_gets_hot_wounds_the_firer_who_may_save(faces, wounds):
    assert apart(fighter("Plasma pistol", armour=3)).act(Shoot(0), faces).wounds == (wounds, 5)


@pytest.mark.parametrize(
    ("firer", "faces", "wounds"),
    [(fighter, "11 21", 3), (fighter, "12 12", 5), (walker, "11 11", 5)],
)
def test_gets_hot_counts_each_final_one_and_spares_walkers(firer, faces, wounds):
    bout = Bout(firer("Plasma pistol")).round("61 " + faces, "point-blank-burst")
    assert bout.wounds == (wounds, 5)


def test_master_crafted_rerolls_the_first_miss_of_each_round():
    bout = Bout(fighter("Master-crafted weapon", "Servo-arm", a=3))
    for _ in range(2):
        assert bout.round("4 14 1 11  1").volleys == "A: 3 hit 4+, 2 wound 4+; A: 1 hit 4+"


def test_master_crafted_does_nothing_for_guns():
    assert (
        apart(fighter("Master-crafted weapon", "Slugga")).act(Shoot(0), "1").volleys
        == "A: 1 hit 3+"
    )


@pytest.mark.parametrize(("faces", "wounds"), [("53 411", 3), ("34", 5), ("16", 5)])
def test_mind_duel_wounds_once_for_each_point_won_by(faces, wounds):
    bout = apart(fighter("Mind War", ld=9), dummy("Slugga", t=10, armour=2, invulnerable=4))
    assert bout.act(Cast((0,)), "34 " + faces).wounds == (5, wounds)


@pytest.mark.parametrize(("keyword", "faces"), [("Mind duel", ""), ("Wounds against Ld", "3")])
def test_walkers_are_immune_to_attacks_on_the_mind(keyword, faces):
    gun = Weapon("Gun", "Pistol", "10", keywords=(keyword,))
    bout = Bout(replace(fighter(), weapons=(gun,)), walker()).round("61 " + faces, "point-blank")
    assert bout.volleys.endswith("no wound")


def test_no_invulnerable_leaves_only_armour():
    bout = Bout(fighter("Dreadaxe"), dummy("Shadow field", armour=5, invulnerable=3))
    assert bout.round("4 4 4").volleys == "A: 1 hit 4+, 1 wound 4+, 1 save 5+"


@pytest.mark.parametrize(
    ("foe", "faces", "wound"),
    [(dummy(t=10), "1", "1 wound 4+"), (dummy(t=3), "1", "1 wound 3+"), (walker(), "", "no wound")],
)
def test_poisoned_wounds_on_its_number_or_the_usual_roll(foe, faces, wound):
    assert Bout(fighter("Agoniser"), foe).round("4 " + faces).volleys == f"A: 1 hit 4+, {wound}"


def test_rending_sixes_to_hit_wound_without_a_roll_at_ap_two():
    bout = Bout(fighter("Rending claws", a=2), dummy(t=7, armour=2)).round("65 6 2")
    assert (bout.volleys, bout.wounds) == ("A: 2 hit 4+, 1 wound 6+, 1 save 2+", (5, 4))


def test_rending_hits_can_be_parried():
    assert arena(fighter("Rending claws")).round("6 5").wounds == (5, 5)


@pytest.mark.parametrize(("faces", "hull"), [("6 5", 5), ("4 61", 5), ("4 62", 4), ("4 66 1", 4)])
def test_rending_adds_a_die_to_a_six_to_penetrate(faces, hull):
    assert Bout(fighter("Rending claws"), walker()).round(faces).wounds == (5, hull)


@pytest.mark.parametrize(
    ("saves", "needed"), [({"armour": 2}, 4), ({"armour": 5}, 5), ({"invulnerable": 3}, 3)]
)
def test_save_cap_worsens_only_better_armour(saves, needed):
    assert (
        Bout(fighter("Choppa"), dummy(**saves)).round("4 4 1").volleys.endswith(f"save {needed}+")
    )


def test_shred_rerolls_failed_wounds():
    assert Bout(fighter("Lightning claw", a=3)).round("444 4 34 33").wounds == (5, 3)


def test_stun_belongs_to_the_weapon_in_use():
    bout = arena(fighter("Thunder hammer", "Dark blade"))
    assert bout.round("41 1 1", Strike(weapon=1)).all(StunTested) == []
    [test] = bout.round("41 1 1 4", Strike(weapon=0)).all(StunTested)
    assert test.roll.needed == 4


def test_template_is_one_automatic_hit():
    assert apart(fighter("Flamer", bs=1)).act(Shoot(0), "4").wounds == (5, 4)


def test_twin_linked_rerolls_misses():
    assert (
        apart(fighter("Combi-bolter")).act(Shoot(0), "23 22 1").volleys == "A: 2 hit 3+, 1 wound 4+"
    )


@pytest.mark.parametrize(
    ("wielder", "first"),
    [
        (fighter("Power fist"), "B"),
        (fighter("Power fist", body="monster"), "A"),
        (walker("Power fist", a=1), "A"),
    ],
)
def test_unwieldy_does_not_slow_monsters_or_walkers(wielder, first):
    assert Bout(wielder, fighter(i=3)).round("1 1").volleys[0] == first


def test_wounds_against_leadership_ignores_toughness():
    bout = apart(fighter("Neural shredder"), dummy("Slugga", t=1, ld=9))
    assert bout.act(Shoot(0), "4").volleys == "A: 1 hit auto, 1 wound 5+"


def test_f3_a_fist_doubles_the_extra_strength():
    bout = Bout(fighter("Power fist", s=3, upgrades=["strength"]), dummy(t=8))
    assert bout.round("4 1").volleys == "A: 1 hit 4+, 1 wound 4+"


def test_f3_the_fist_upgrade_makes_one_attack_a_power_fist_at_initiative_one():
    bout = Bout(fighter("Close combat weapon", a=3, upgrades=["fist"]), fighter(i=2, armour=2))
    bout.round("41 4 2  1  4 2", Strike(weapon=0, fist=True))
    ordinary, fist = "A: 2 hit 4+, 1 wound 4+, 1 save 2+", "A: 1 hit 4+, 1 wound 2+"
    assert (bout.volleys, bout.wounds) == (f"{ordinary}; B: 1 hit 4+; {fist}", (5, 4))
    assert bout.round("111 1", Strike(weapon=0)).volleys == "A: 3 hit 4+; B: 1 hit 4+"


def test_f4_furious_adds_strength_in_the_round_of_its_own_charge():
    furious = fighter(rules=["furious"])
    bout = arena(furious, furious, "charge").round("41 1 1  4 1 1")
    assert [part[-2:] for part in bout.volleys.split("; ")] == ["3+", "4+"]
    assert bout.round("1  4 1 1").volleys.endswith("A: 1 hit 4+, 1 parry 5+, 1 wound 4+")


@pytest.mark.parametrize(("phase", "attacks"), [("received", 2), ("charge", 1)])
def test_f4_counter_adds_an_attack_in_a_round_that_it_received(phase, attacks):
    wary = fighter(rules=["counter"])
    bout = arena(wary, wary, phase).round("11" + "1" * attacks)
    assert bout.volleys == f"A: 2 hit 4+; B: {attacks} hit 4+"


@pytest.mark.parametrize(("faces", "phase"), [("4", "jumped"), ("3 1", "engaged")])
def test_f4_slippery_jumps_out_on_four(faces, phase):
    assert arena(fighter("Bolter", rules=["slippery"])).round(faces, "jump").now[1] == phase


def test_f4_bandolier_holds_three_more_shots():
    assert Bout.start(fighter("Bolter", rules=["bandolier"]), fighter(), faces="21").shots == (
        12,
        9,
    )


def test_f4_thick_skull_is_immune_to_stun():
    bout = arena(fighter("Thunder hammer"), dummy(i=1, rules=["thick-skull"])).round("4 1 1")
    assert "jump" in bout.offered(1)


def test_f4_blademaster_rerolls_parries_of_one():
    bout = arena(fighter(a=3), dummy(rules=["blademaster"])).round("444 15 11 2 11")
    assert bout.volleys == "A: 3 hit 4+, 3 parry 5+, 2 wound 4+"


def test_f4_hatred_rerolls_misses_in_the_first_round_only():
    bout = arena(dummy(), fighter(rules=["hatred"]), "charge")
    assert bout.round("34 5").volleys == "B: 1 hit 4+, 1 parry 5+"
    assert bout.round("3").volleys == "B: 1 hit 4+"


def test_f4_last_stand_adds_an_attack_in_a_round_begun_on_the_last_wound():
    bout = arena(fighter(rules=["last-stand"]), fighter(i=5), wounds=(2, 5))
    assert (bout.round("414 1").volleys[-11:], bout.wounds) == ("A: 1 hit 4+", (1, 5))
    assert bout.round("1 11").volleys == "B: 1 hit 4+; A: 2 hit 4+"


@pytest.mark.parametrize("born", [(), ("Fleet",)])
def test_f4_fleet_adds_one_to_the_point_blank_roll_off_once(born):
    bout = arena(fighter("Bolter", rules=["fleet"], keywords=born)).round("16", "point-blank")
    assert bout.all(RolledOff)[0].bonuses == (5, 4)


def test_f4_marksman_rerolls_ones_with_guns_only():
    marksman = fighter("Bolter", "Warp blast", rules=["marksman"])
    assert apart(marksman).act(Shoot(0), "13 2 1").volleys == "A: 2 hit 3+, 1 wound 4+"
    assert apart(marksman).act(Cast((1,)), "34 1").volleys == "A: 1 hit 3+"
    assert arena(marksman).round("1").volleys == "A: 1 hit 4+"


def test_f4_stunning_gives_stun_to_blows_only():
    stunner = fighter("Dark blade", "Rokkit launcha", rules=["stunning"])
    assert len(arena(stunner).round("4 1 1 6").all(StunTested)) == 1
    assert apart(stunner).act(Shoot(1), "3 1").all(StunTested) == []


def test_f4_unfeeling_ignores_an_unsaved_wound_on_six():
    bout = arena(fighter(a=3), dummy(armour=4, rules=["unfeeling"])).round("444 111 444 411 65")
    assert (bout.volleys.endswith("3 save 4+, 2 shrug 6+"), bout.wounds) == (True, (5, 4))


@pytest.mark.parametrize(("order", "faces"), [(Shoot(0), "1"), (Cast((1,)), "66")])
@pytest.mark.parametrize(("die", "wounds"), [("6", 5), ("5", 4)])
def test_f4_unfeeling_covers_gets_hot_and_perils(order, faces, die, wounds):
    bout = apart(fighter("Plasma pistol", "Smite", rules=["unfeeling"]))
    assert bout.act(order, faces + die).wounds == (wounds, 5)


def test_f3_the_fist_upgrade_is_slow_even_on_a_monster():
    bout = Bout(fighter(body="monster", upgrades=["fist"]), fighter(i=2))
    assert bout.round("1 1", Strike(fist=True)).volleys == "B: 1 hit 4+; A: 1 hit 4+"


def test_a_weapon_with_no_strength_wounds_only_by_its_poison():
    bout = apart(fighter("Exitus rifle"), dummy("Slugga", t=1)).act(Shoot(0), "3 3")
    assert bout.volleys == "A: 1 hit 3+, 1 wound 4+"


def test_a_rending_hit_can_stun():
    bout = arena(fighter("Rending claws", s=7, rules=["stunning"])).round("6 1 6")
    assert len(bout.all(StunTested)) == 1


def test_shred_does_not_reroll_a_glancing_hit():
    assert Bout(fighter("Lightning claw", s=8), walker()).round("4 4").wounds == (5, 4)
