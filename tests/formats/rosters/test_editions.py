"""F12, a row at a time."""

import pytest
from msgspec.structs import astuple

from formats.rosters.reader import read
from tests.formats.rosters.writing import (
    cells,
    character,
    described,
    eighth_row,
    heresy_3_row,
    hero,
    roster,
    row,
    selection,
    tenth_row,
    tenth_weapon,
)

NINTH, TENTH = "Warhammer 40,000 9th Edition", "Warhammer 40,000 10th Edition"
HERESY_2, HERESY_3 = "(HH V2) Horus Heresy (2022)", "Horus Heresy 3rd Edition"
SWORD = tenth_weapon("Ash sword", "Melee|5|2+|5|-2|2|-")


def only(*selections, **options):
    [found] = read(roster(*selections, **options)).characters
    return found


def ninth(*children, army="Ash Legion", **stats):
    return only(character(eighth_row(**stats), *children), system=NINTH, army=army).fighter


def tenth(*children, **stats):
    return only(character(tenth_row(**stats), *children), system=TENTH).fighter


def test_f12_a_ninth_edition_character_shows_each_value_as_read_and_as_converted():
    found = only(character(eighth_row()), system=NINTH)
    assert astuple(found.fighter.profile) == (6, 4, 4, 4, 3, 4, 3, 9)
    assert found.report()["Profile"] == (
        "WS 2+ → 6; BS 3+ → 4; S 4; T 4; W 5 → 3; I by faction → 4; A 4 → 3; Ld 9"
    )
    assert (found.fighter.points, found.fighter.weight, found.fighter.placed) == (90, None, True)


@pytest.mark.parametrize(
    ("label", "conversions"),
    {
        "WS": {"2+": 6, "3+": 4, "4+": 3, "5+": 2, "6+": 2},
        "BS": {"2+": 5, "6+": 1, "7+": 0, "-": 0},
        "W": {"1": 1, "4": 2, "7": 4, "24": 6},
        "A": {"1": 1, "2": 1, "7": 6, "12": 6, "D6+1": 3, "2D6": 6},
        "S": {"14": 10},
        "Ld": {"11": 10},
    }.items(),
)
def test_f12_eighth_and_ninth(label, conversions):
    got = {text: getattr(ninth(**{label: text}).profile, label.lower()) for text in conversions}
    assert got == conversions


@pytest.mark.parametrize(
    ("army", "initiative"),
    {
        "Aeldari - Drukhari": 6,
        "Imperium - Adeptus Astartes - Blood Angels": 5,
        "Chaos - Death Guard": 5,
        "Imperium - Adeptus Custodes": 5,
        "Xenos - Tyranids": 5,
        "Tyranids - Genestealer Cults": 4,
        "Orks": 3,
        "T’au Empire": 3,
        "Xenos - Necrons": 2,
        "Imperium - Astra Militarum": 4,
        "Ironworks Centaurs": 4,
    }.items(),
)
def test_f12_initiative_goes_by_faction(army, initiative):
    assert ninth(army=army).profile.i == initiative


COLUMNS = "Remaining W|Characteristic 1|Characteristic 2"


@pytest.mark.parametrize(
    "table",
    [
        [(COLUMNS, "-|A|M"), (COLUMNS, '1-4|3|6"'), (COLUMNS, '10-18+|6|12"')],
        [(COLUMNS, '7-12+|12"|6'), (COLUMNS, '1-6|6"|3')],
        [
            ("Remaining W|WS|BS|Attacks", "7-12+|2+|2+|6"),
            ("Remaining W|WS|BS|Attacks", "1|4+|4+|3"),
        ],
    ],
)
def test_f12_a_star_takes_the_top_of_the_damage_table(table):
    rows = eighth_row(M="*", A="*") + "".join(row("Hurt", cells(*step)) for step in table)
    found = only(character(rows), system=NINTH)
    assert (found.fighter.profile.a, found.left_out) == (5, ())


def test_f12_a_star_with_no_table_skips_the_character():
    [skipped] = read(roster(character(eighth_row(A="*")), system=NINTH)).skipped
    assert skipped.reason.startswith('A is "*"')


def test_a_profile_for_each_damage_bracket_is_one_character():
    rows = eighth_row("Tyrant [2] (4-6 wounds remaining)", W="N/A", A="2")
    rows += eighth_row("Tyrant [1] (7+ wounds remaining)", W="12", A="5")
    found = only(character(rows, tags=["Monster"]), system=NINTH)
    assert (found.name, found.fighter.profile.a, found.fighter.body) == ("Tyrant", 4, "monster")


def test_a_daemonic_save_is_invulnerable():
    fighter = ninth(Save="5+/4+")
    assert (fighter.armour, fighter.invulnerable) == (7, 5)


def test_f12_tenth_takes_its_skills_from_its_weapons():
    fighter = tenth(
        tenth_weapon("Pet", "Melee|2|4+|6|0|1|Extra Attacks"),
        tenth_weapon("Maul", "Melee|7|3+|14|-2|2|-"),
        tenth_weapon("Knife", "Melee|3|2+|3|0|1|-"),
        tenth_weapon("Sidearm", '12"|1|4+|4|0|1|Pistol'),
        tenth_weapon("Rifle", '24"|2|2+|4|0|1|-'),
    )
    assert astuple(fighter.profile) == (4, 5, 3, 4, 3, 4, 4, 9)
    assert [weapon.strength for weapon in fighter.weapons] == ["+3", "+7", "User", "4", "4"]


@pytest.mark.parametrize(("read_as", "toughness"), {3: 3, 5: 5, 6: 5, 7: 6, 12: 8, 16: 10}.items())
def test_f12_tenth_toughness_caps_strength(read_as, toughness):
    profile = tenth(tenth_weapon("Maul", "Melee|1|2+|12|0|1|-"), T=str(read_as)).profile
    assert (profile.t, profile.s, profile.a, profile.bs) == (toughness, toughness, 2, 0)


def test_f12_guns_that_never_roll_to_hit_can_still_be_fired():
    fighter = tenth(SWORD, tenth_weapon("Burner", '12"|D6|N/A|4|0|1|Torrent'))
    assert (fighter.profile.bs, fighter.weapons[1].keywords) == (5, ("Template",))


def test_a_tenth_edition_character_with_no_melee_weapon_is_skipped():
    [skipped] = read(roster(character(tenth_row()), system=TENTH)).skipped
    assert "no melee weapon" in skipped.reason


def test_a_unit_tagged_as_a_character_is_its_leader_and_not_its_attendants():
    king = selection("King", SWORD, rows=tenth_row("King", W="9"), kind="model")
    jester = selection("Jester", SWORD, rows=tenth_row("Jester", W="1"), kind="model")
    saves = row("Invulnerable Save", {"Description": "4+"})
    saves += row("Luck", {"Description": "The Jester has a 2+ invulnerable save."})
    found = only(character(saves, jester, king, kind="unit", cost=235), system=TENTH)
    assert (found.name, found.fighter.points, found.fighter.invulnerable) == ("King", 235, 4)


def test_a_unit_may_hold_the_profile_and_a_model_the_weapons():
    club = tenth_weapon("Club", "Melee|1|5+|3|0|1|-")
    models = selection("Page", club, kind="model"), selection("Warden", SWORD, kind="model")
    unit = character(tenth_row("Page", W="1") + tenth_row(), *models, kind="unit")
    assert [each.name for each in only(unit, system=TENTH).fighter.weapons] == ["Ash sword"]


def test_a_squad_s_leader_is_no_character_from_eighth_on():
    sergeant = selection("Sergeant", rows=eighth_row("Sergeant"), kind="model")
    assert read(roster(selection("Squad", sergeant, kind="unit"), system=NINTH)).characters == ()


def test_a_lone_heresy_character_has_its_unit_s_price_and_wargear():
    stats = {"Move": "8", "Unit Type": "Primarch (Unique)"}
    model = hero("Lord", cost=0, **stats).replace(
        "<categories>", '<categories><category name="Independent Character"/>'
    )
    plate = described("Sun plate", "It provides a 2+ Armour Save and a 4+ Invulnerable Save.")
    unit = selection("Lord", model, plate, cost=460, kind="unit", custom="Old Sun")
    fighter = only(unit, system=HERESY_2).fighter
    assert (fighter.name, fighter.points, fighter.placed) == ("Old Sun", 460, True)
    assert (fighter.armour, fighter.invulnerable) == (2, 4)


@pytest.mark.parametrize("kind", ["Command", "Champion", "Sergeant, Heavy"])
def test_f12_third_heresy_keeps_its_own_profile(kind):
    leader = selection("Warden", rows=heresy_3_row(Type=f"Infantry ({kind})"), kind="model")
    unit = selection("Warden", leader, cost=120, kind="unit").replace('"pts"', '"Point(s)"')
    trooper = selection("Trooper", rows=heresy_3_row(Type="Infantry"), kind="model")
    fighter = only(unit, trooper, system=HERESY_3).fighter
    assert astuple(fighter.profile) == (6, 5, 4, 4, 4, 5, 5, 10)
    assert (fighter.points, fighter.armour, fighter.invulnerable) == (120, 2, 4)


@pytest.mark.parametrize(
    ("model", "read_as"),
    [
        (character(tenth_row(), SWORD), "10th edition"),
        (character(eighth_row()), "8th or 9th edition"),
        (character(heresy_3_row()), "3rd edition"),
        (hero(Move="7"), "2nd edition"),
        (hero(), "up to 7th edition"),
    ],
)
def test_an_unknown_edition_is_read_by_the_shape_of_its_profiles(model, read_as):
    found = read(roster(model, system="Warhammer 40,000 11th Edition"))
    assert len(found.characters) == 1
    assert read_as in found.read_as
