"""F13: weapons keep their own figures, and nothing gives more than the roster says."""

import pytest

from formats import fighter_file
from formats.rosters.reader import read
from rules.combat.weapons import Weapon
from rules.fighters.summary import weapon_profile
from tests.formats.rosters.test_editions import HERESY_3, SWORD, ninth, only, tenth
from tests.formats.rosters.writing import (
    STATS,
    cells,
    character,
    described,
    eighth_weapon,
    heresy_3_row,
    hero,
    roster,
    row,
    selection,
    tenth_weapon,
    weapon,
)

GLAIVE = weapon("Cinder glaive", "-|+2|2|Melee")
TROOPER = hero("Trooper", cost=10, **{"Unit Type": "Infantry"})


def arms(fighter):
    return {each.name: weapon_profile(each) for each in fighter.weapons}


def sergeant_of(*squad_gear, own=()):
    return only(selection("Squad", hero("Sergeant", *own, cost=0), TROOPER, *squad_gear))


def test_f13_a_weapon_that_the_armoury_lacks_is_built_from_its_profile():
    marshal = only(hero("Marshal", GLAIVE))
    assert marshal.fighter.weapons == (Weapon("Cinder glaive", strength="+2", ap=2),)
    assert (marshal.left_out, marshal.notes) == ((), ())


def test_f13_a_praetor_gets_the_blades_that_it_paid_for():
    rules = "Melee, Instant Death, Master-Crafted, Soul-Flay, Two Handed."
    praetor = only(
        hero("Praetor", weapon("Divining Blades", f"Melee|+2|1|{rules}", cost=50), cost=142)
    )
    [blades] = praetor.fighter.weapons
    assert (weapon_profile(blades), blades.hands) == ("S+2, AP1, Auto-kill, Master-crafted", 2)
    assert praetor.keywords_left_out == {"Divining Blades": ("Soul-Flay",)}
    assert (praetor.fighter.points, praetor.fighter.weight) == (192, "ceramite")


@pytest.mark.parametrize("name", ["Ember armour", "Boarding shield", "Aegis"])
def test_f13_a_squad_s_armour_or_shield_is_its_sergeant_s(name):
    armour = described(name, "It grants a 4+ invulnerable save.")
    assert sergeant_of(armour).fighter.invulnerable == 4
    assert sergeant_of(selection("Options", armour)).fighter.invulnerable == 4


def test_a_character_s_armour_is_not_its_attendant_s():
    armour = described("Ember armour", "It grants a 4+ invulnerable save.")
    lord, squire = read(roster(hero("Lord", armour, hero("Squire")))).characters
    assert (lord.fighter.invulnerable, squire.fighter.invulnerable) == (4, 7)


def test_f13_a_squad_s_free_weapons_arm_only_a_sergeant_who_has_none():
    rifle = weapon("Rifle", '24"|4|5|Rapid Fire')
    melter = weapon("Melter", '12"|8|1|Assault 1', cost=15)
    assert list(arms(sergeant_of(rifle, melter, GLAIVE).fighter)) == ["Rifle", "Cinder glaive"]
    armed = sergeant_of(rifle, own=[weapon("Sidearm", '12"|4|5|Pistol')])
    assert (list(arms(armed.fighter)), armed.left_out) == (["Sidearm"], ("Rifle (its squad's)",))


def test_a_custom_name_is_kept():
    blade = weapon("Cinder glaive", "-|+2|2|Melee", custom="Last Word")
    model = selection("Marshal", blade, rows=row("Marshal", STATS), custom="Oriel", cost=90)
    found = only(model)
    assert (found.name, found.fighter.name, found.fighter.base) == ("Oriel", "Oriel", "Marshal")
    assert list(arms(found.fighter)) == ["Last Word (Cinder glaive)"]


def test_a_squad_s_custom_name_is_not_its_sergeant_s():
    found = only(selection("Squad", hero("Sergeant"), TROOPER, custom="The Lost"))
    assert (found.name, found.unit) == ("Sergeant", "The Lost")


@pytest.mark.parametrize(
    ("item", "saves"),
    [
        (selection("Terminator armour"), (2, 5)),
        (described("Terminator armour", "It confers a 2+ armour save."), (2, 7)),
        (described("Tartaros Terminator Armour", "Gives a 4+ invulnerable save."), (3, 4)),
        (described("Iron halo", "Gives a 5+ invulnerable save."), (3, 5)),
    ],
)
def test_f13_matched_armour_gives_only_what_the_roster_does(item, saves):
    fighter = only(hero("Lord", item)).fighter
    assert (fighter.armour, fighter.invulnerable, fighter.traits) == (*saves, ())


def test_f13_a_matched_weapon_keeps_the_roster_s_figures():
    sword = selection("Power Weapon", weapon("Power sword", "-|User|3|Melee"))
    found = only(hero("Lord", sword, weapon("Scything talons", "-|User|6|Melee")))
    assert arms(found.fighter) == {
        "Power sword": "own Strength, AP3",
        "Scything talons": "own Strength, AP6",
    }
    assert found.matched["Power sword"] == "Power weapon"
    assert "Wargear" not in found.report()


def test_an_ability_is_not_the_weapon_that_it_is_named_like():
    assert list(arms(tenth(SWORD, described("Punisher", "It frightens.")))) == ["Ash sword"]


@pytest.mark.parametrize(
    ("name", "text", "save"),
    [
        ("Invulnerable Save", "4+", 4),
        ("Invulnerable Save (5+)", "", 5),
        ("Invulnerable Save", "This model has a **4+** invulnerable save.", 4),
        ("Invulnerable Save (4+)", "It has a 4+ invulnerable save against ranged attacks.", 7),
        ("Banner", 'Friendly units within 6" have a 5+ invulnerable save.', 7),
        ("Trance", "While it leads a unit, and stands, it has a 4+ invulnerable save.", 7),
        ("Buckler", "Confers a 6+ invulnerable save, increasing to 5+ in close combat.", 6),
        ("Dodge", "4+", 7),
    ],
)
def test_an_invulnerable_save_counts_if_it_has_no_condition(name, text, save):
    assert tenth(SWORD, described(name, text)).invulnerable == save


@pytest.mark.parametrize(
    ("name", "figures", "became"),
    [
        ("Blade", "Melee|Melee|User|0|1|-", "own Strength"),
        ("Blade", "Melee|Melee|+1|-1|D3|-", "S+1, AP4"),
        ("Blade", "Melee|Melee|x2|−2|2|-", "S×2, AP3, Unwieldy"),
        ("Ash klaw", "Melee|Melee|+3|-4|2|-", "S+3, AP2, Unwieldy"),
        ("Blade", "Melee|Melee|x3|-3|2|-", "S10, AP2"),
        ("Saw", "Melee|Melee|User|0|1|Make 1 additional attack with this weapon.", "attacks 1"),
        ("Gun", '24"|Rapid Fire 1|4|0|1|-', "2 shots, S4"),
        ("Gun", '24"|Rapid Fire 2|4|0|1|-', "4 shots, S4"),
        ("Gun", '24"|Assault D6|5|-1|1|-', "3 shots, S5, AP4"),
        ("Gun", '24"|Heavy 20|16|-5|1|-', "4 shots, S10, AP2"),
        ("Gun", '8"|Assault D6|4|0|1|It automatically hits.', "S4, Template"),
    ],
)
def test_f13_eighth_edition_weapons(name, figures, became):
    assert arms(ninth(eighth_weapon(name, figures)))[name].endswith(became)


@pytest.mark.parametrize(
    ("figures", "became"),
    [
        ("I|A|S|3|1|Shred (6+)", "own Strength, AP3"),
        ("-3|+1|+4|2|2|", "S+4, AP2, Slow 3, Extra attacks 1"),
        ("6|1|9|-|2|Poisoned (3+)", "S9, Poisoned 3, Swift 1, Fewer attacks 4"),
    ],
)
def test_f13_third_heresy_modifiers_add_replace_or_do_nothing(figures, became):
    blade = weapon("Blade", figures, "IM|AM|SM|AP|D|Special Rules")
    assert arms(only(character(heresy_3_row(), blade), system=HERESY_3).fighter) == {
        "Blade": became
    }


def test_f13_each_mode_is_a_weapon_but_two_modes_are_not_a_pair():
    keys = "Range|A|WS|S|AP|D|Keywords"
    modes = row("➤ Scythe - strike", cells(keys, "Melee|4|2+|8|-3|3|-"))
    modes += row("➤ Scythe - sweep", cells(keys, "Melee|8|2+|4|-1|1|-"))
    scythe = selection("Arms", selection("Scythe", rows=modes))
    assert arms(tenth(scythe)) == {
        "Scythe - strike": "S+4, AP2",
        "Scythe - sweep": "own Strength, AP4",
    }
    assert [each.hands for each in tenth(scythe).weapons] == [2, 2]
    sidearm = tenth_weapon("Sidearm", '12"|1|2+|4|0|1|Pistol')
    assert [each.hands for each in tenth(scythe, sidearm).weapons] == [1, 1, 1]


def test_a_weapon_taken_twice_is_a_pair():
    claws = only(hero("Lord", weapon("Claw", "-|User|3|Melee", number=2))).fighter.weapons
    assert claws == (Weapon("Claw", ap=3),) * 2


def test_a_weapon_is_found_wherever_its_profile_is():
    beside = row("Staff", cells("Range|Strength|AP|Type", "-|+1|4|Melee"))
    misfiled = weapon("Lash", "-|User|5|Melee", kind="model")
    model = selection("Lord", misfiled, rows=row("Lord", STATS) + beside, cost=90, kind="model")
    assert list(arms(only(model).fighter)) == ["Staff", "Lash"]


def test_f13_a_grenade_makes_one_attack_and_is_never_the_only_choice():
    fighter = only(hero("Lord", weapon("Melta bombs", "-|8|1|Armourbane, Unwieldy"))).fighter
    assert arms(fighter) == {
        "Bare hands": "own Strength",
        "Melta bombs": "S8, AP1, Armourbane, Unwieldy, Fewer attacks 2",
    }


def test_a_weapon_that_cannot_be_taken_is_named_with_the_reason():
    many = [weapon(f"Blade {n}", "-|+1|3|Melee") for n in range(13)]
    found = only(hero("Lord", weapon("Flare", '8"|-|-|Assault 1'), *many))
    assert found.left_out == ('Flare (its Strength is "-")', "Blade 12 (past 12 weapons)")


def test_f11_points_give_no_class_to_a_free_sergeant_or_to_one_whose_gun_it_forbids():
    gunner = only(hero("Gunner", weapon("Beamer", '48"|8|2|Heavy 1'), cost=30))
    for found in (sergeant_of(), gunner):
        assert (found.fighter.weight, found.fighter.placed) == (None, True)
        assert "how it fares" in found.notes[-1]


def test_an_imported_fighter_is_exported_and_imported_whole():
    halo = described("Iron halo", "Gives a 4+ invulnerable save.")
    for fighter in (only(hero("Lord", GLAIVE, halo, selection("Bike"))).fighter, tenth(SWORD)):
        again = fighter_file.read(fighter_file.write(fighter))
        assert (again.fighter, again.problems) == (fighter, [])
