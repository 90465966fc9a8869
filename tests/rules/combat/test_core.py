"""The mechanics that every game shares (C1-C10)."""

import pytest

from rules.combat.checks import NEVER, Stat, best_save, penalised
from rules.duel import events
from rules.duel.state import Cast, Result, Shoot
from tests.rules.duel.bouts import Bout, apart, arena, dummy, fighter


@pytest.mark.parametrize(("bs", "needed"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_c1_shots_hit_on_seven_less_bs(bs, needed):
    shooter = fighter("Bolter", bs=bs)
    bout = apart(shooter).act(Shoot(0), f"{needed - 1}{needed} 1")
    assert bout.volleys == f"A: 2 hit {needed}+, 1 wound 4+"


@pytest.mark.parametrize(("bs", "again"), [(6, 6), (7, 5), (8, 4), (9, 3), (10, 2)])
def test_c1_high_bs_rerolls_a_miss(bs, again):
    bout = apart(fighter("Burst cannon", bs=bs)).act(Shoot(0), f"2 1{again} 1{again - 1} 11")
    assert bout.volleys == "A: 3 hit 2+, 2 wound 3+"


def test_c1_bs_zero_cannot_shoot():
    blind = fighter("Bolt pistol", bs=0)
    assert Shoot(0) not in apart(blind).legal()
    assert not {"quick-draw", "point-blank"} & Bout(blind, phase="charge").offered().keys()


@pytest.mark.parametrize(
    ("own", "theirs", "needed"),
    [(5, 4, 3), (10, 1, 3), (4, 4, 4), (4, 5, 4), (4, 8, 4), (4, 9, 5), (1, 10, 5)],
)
def test_c2_melee_to_hit(own, theirs, needed):
    bout = Bout(fighter(ws=own, a=2), dummy(ws=theirs)).round(f"{needed - 1}{needed} 1")
    assert bout.volleys == f"A: 2 hit {needed}+, 1 wound 4+"


def test_c2_ws_zero_is_hit_automatically():
    assert Bout(b=dummy(ws=0)).round("4").volleys == "A: 1 hit auto, 1 wound 4+"


@pytest.mark.parametrize(
    ("s", "t", "needed"),
    [(10, 1, 2), (6, 4, 2), (5, 4, 3), (4, 4, 4), (4, 5, 5), (4, 6, 6), (4, 7, 6)],
)
def test_c3_to_wound(s, t, needed):
    bout = Bout(fighter(s=s, a=2), dummy(t=t)).round(f"44 {needed - 1}{needed}")
    assert (bout.volleys, bout.wounds) == (f"A: 2 hit 4+, 2 wound {needed}+", (5, 4))


def test_c3_toughness_four_above_strength_cannot_be_wounded():
    bout = Bout(b=dummy(t=8)).round("6")
    assert (bout.volleys, bout.wounds) == ("A: 1 hit 4+, no wound", (5, 5))


@pytest.mark.parametrize(
    ("armour", "ap", "invulnerable", "cover", "needed"),
    [
        (3, 4, NEVER, NEVER, 3),
        (3, 3, NEVER, NEVER, NEVER),
        (3, 2, NEVER, NEVER, NEVER),
        (6, NEVER, NEVER, NEVER, 6),
        (3, 1, 5, NEVER, 5),
        (3, 4, 5, NEVER, 3),
        (5, NEVER, 4, NEVER, 4),
        (3, 2, 5, 4, 4),
        (NEVER, NEVER, 1, NEVER, 2),
    ],
)
def test_c4_the_best_save_left(armour, ap, invulnerable, cover, needed):
    assert best_save(armour, ap, invulnerable, cover) == needed


@pytest.mark.parametrize(("gear", "needed"), [("Close combat weapon", 3), ("Power weapon", 5)])
def test_c4_one_save_a_wound(gear, needed):
    bout = Bout(fighter(gear, a=2), dummy(armour=3, invulnerable=5))
    bout.round(f"44 44 {needed - 1}{needed}")
    assert (bout.volleys, bout.wounds) == (f"A: 2 hit 4+, 2 wound 4+, 2 save {needed}+", (5, 4))


@pytest.mark.parametrize(
    ("stat", "value"),
    [
        (Stat(4, times=2, plus=1), 9),
        (Stat(4, times=2, plus=-2, halve=True), 3),
        (Stat(5, halve=True), 3),
        (Stat(4, times=2, plus=1, halve=True, fixed=1), 1),
        (Stat(6, times=2), 10),
        (Stat(6, times=2, plus=-2), 10),
        (Stat(2, plus=-2), 1),
        (Stat(0, plus=1), 0),
    ],
)
def test_c5_characteristics_multiply_add_halve_then_set(stat, value):
    assert stat.value == value


@pytest.mark.parametrize(
    ("needed", "penalty", "result"), [(3, 1, 4), (2, 2, 4), (5, 2, 6), (6, 1, 6), (NEVER, 1, NEVER)]
)
def test_c5_penalties_stop_at_six(needed, penalty, result):
    assert penalised(needed, penalty) == result


def test_c5_attacks_may_exceed_ten():
    assert Bout(fighter(a=10), phase="charge").round("1" * 11).volleys == "A: 11 hit 4+"


def test_c6_no_die_is_rerolled_twice():
    hater = fighter("Master-crafted weapon", rules=["hatred"])
    assert arena(hater, fought=False).round("11").volleys == "A: 1 hit 4+"


def test_c6_opposed_rerolls_both_apply_and_the_second_result_stands():
    bout = arena(fighter(a=3, rules=["hatred"]), dummy(a=2, i=1), fought=False, wounds=(5, 1))
    assert bout.round("61 14 44 11 41", b="parry").volleys == "A: 3 hit 4+, 2 parry 5+, 2 wound 4+"


@pytest.mark.parametrize(
    ("gear", "attacks"),
    [
        ((), 2),
        (("Power weapon",), 2),
        (("Bolt pistol",), 2),
        (("Power weapon", "Bolt pistol"), 3),
        (("Power weapon", "Choppa"), 3),
        (("Power weapon", "Choppa", "Bolt pistol"), 3),
        (("Power weapon", "Plasma rifle"), 2),
        (("Power weapon", "Punisher"), 2),
        (("Punisher", "Bolt pistol"), 2),
    ],
)
def test_c7_two_one_handed_weapons_add_an_attack(gear, attacks):
    assert Bout(fighter(*gear, a=2)).round("1" * attacks).volleys == f"A: {attacks} hit 4+"


def test_c7_only_the_charger_gains_an_attack_and_only_once():
    bout = Bout(fighter(), fighter(), phase="charge")
    assert bout.round("11 1").volleys == "A: 2 hit 4+; B: 1 hit 4+"
    assert bout.round("1 1").volleys == "B: 1 hit 4+; A: 1 hit 4+"


def test_c7_bare_hands_strike_at_own_strength_with_no_ap():
    bout = Bout(fighter("Plasma pistol", s=5), dummy(armour=6)).round("4 3 6")
    assert bout.volleys == "A: 1 hit 4+, 1 wound 3+, 1 save 6+"


@pytest.mark.parametrize("gear", [(), ("Close combat weapon",)])
def test_c7_a_monsters_blows_are_ap_two(gear):
    assert Bout(fighter(*gear, body="monster"), dummy(armour=2)).round("4 4").wounds == (5, 4)


def test_c7_a_monsters_shots_keep_their_own_ap():
    bout = apart(fighter("Bolt pistol", body="monster"), dummy("Slugga", armour=2))
    assert bout.act(Shoot(0), "3 4 2").wounds == (5, 5)


@pytest.mark.parametrize(
    ("initiative", "faces", "result"),
    [
        (5, "44", Result(0, "slain")),
        (3, "44", Result(1, "slain")),
        (4, "44 44", Result(None, "both-slain")),
    ],
)
def test_c8_the_slain_strike_back_only_at_equal_initiative(initiative, faces, result):
    assert Bout(fighter(i=initiative), fighter(), wounds=(1, 1)).round(faces).duel.result == result


@pytest.mark.parametrize(
    ("initiative", "faces", "wounds"), [(2, "44", (0, 1)), (1, "44 44", (0, 0))]
)
def test_c8_unwieldy_weapons_strike_at_initiative_one(initiative, faces, wounds):
    bout = Bout(fighter("Power fist", i=10), fighter(i=initiative), wounds=(1, 1))
    assert bout.round(faces).wounds == wounds


@pytest.mark.parametrize(
    ("ld", "faces", "passed"),
    [(8, "44", True), (8, "45", False), (10, "64", True), (1, "11", True), (1, "12", False)],
)
def test_c9_leadership_test(ld, faces, passed):
    bout = Bout(dummy(ld=ld), fighter(), phase="charge").round(faces + " 1", "battle-cry")
    assert [test.passed for test in bout.all(events.Tested)] == [passed]
    assert bout.wounds == (5, 5)


@pytest.mark.parametrize(
    ("faces", "wounds"),
    [("44 332 33", (5, 3)), ("45", (5, 5)), ("55", (5, 5)), ("66", (4, 5)), ("11 311 3", (4, 4))],
)
def test_c10_a_power_needs_a_test_and_perils_allow_no_save(faces, wounds):
    psyker = fighter("Doombolt", psyker=True, armour=2, invulnerable=2)
    assert apart(psyker).act(Cast((0,)), faces).wounds == wounds


def test_c10_a_psyker_killed_by_perils_casts_nothing():
    bout = apart(fighter("Doombolt", "Smite", psyker=True), wounds=(1, 1)).act(Cast((0, 1)), "11")
    assert bout.duel.result == Result(1, "slain")


@pytest.mark.parametrize("faces", ["12 111", "65"])
def test_c10_a_single_one_or_six_is_no_peril(faces):
    assert apart(fighter("Doombolt")).act(Cast((0,)), faces).wounds == (5, 5)


def test_c1_another_reroll_replaces_that_of_high_bs():
    bout = apart(fighter("Combi-bolter", bs=6)).act(Shoot(0), "12 11 1")
    assert bout.volleys == "A: 2 hit 2+, 1 wound 4+"
