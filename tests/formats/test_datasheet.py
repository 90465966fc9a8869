from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from formats.datasheet import WeaponRow, read_profile, read_save, read_weapon, write_weapon
from referee.guild.custom_drafts import BLANK
from rules.combat.checks import NEVER
from rules.combat.profile import Profile
from rules.errors import BadInput
from rules.fighters.catalogue import standard
from rules.fighters.custom import appraise_custom, carrying


@pytest.mark.parametrize(
    "text",
    [
        "6 0 4 4 3 5 3 10",
        "6/-/4/4/3/5/3/10",
        " 6,\u00a0–, 4, 4(5), 3, 5*, 3, 10. ",
        "6\t0\t4\t4\t3\t5\t3\t１０",
        "WS6 BS0 S4 T4 W3 I5 A3 Ld10",
        "ld: 10, a: 3, i: 5, w: 3, t: 4, s: 4, bs: -, ws: 6",
    ],
)
def test_a_profile_is_read_however_it_is_typed(text):
    assert read_profile(text) == Profile(6, 0, 4, 4, 3, 5, 3, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0 numbers"),
        ("6 5 4 4 3 5 3 10 3+", "save has a box of its own"),
        ("2+ 2+ 4 4 5 4 9", "not rolls"),
        ("WS6 BS5 S4 T4 W3 A3 Ld10", "has no I"),
        ("M6 WS6 BS5 S4 T4 W3 I5 A3 Ld10", "nothing else"),
        ("6 5 4 4 3 5 D6 10", "Label every number"),
        ("six five", "eight whole numbers"),
        ("6 5 4 4 3 -5 3 10", "eight whole numbers"),
    ],
)
def test_a_bad_profile_is_told_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_profile(text)


def test_saves():
    texts = "3", "3+", " 4++ ", "", "—", "None"
    assert [read_save(text, "armour") for text in texts] == [3, 3, 4, NEVER, NEVER, NEVER]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (WeaponRow("Gun", "Asault 2", "4"), 'Did you mean "Assault"'),
        (WeaponRow("Gun", "Heavy D6", "4"), "average"),
        (WeaponRow("Gun", "Pistol"), "needs a Strength"),
        (WeaponRow("Axe", "", "+1", "7"), "AP is from 1 to 6"),
    ],
)
def test_a_bad_weapon_is_told_why(row, cause):
    with pytest.raises(BadInput, match=cause):
        read_weapon(row)


def test_a_newer_ap_is_converted_as_in_an_army_list():
    aps = [read_weapon(WeaponRow("Axe", ap=text)).ap for text in ("0", "-1", "AP−2", "-4", "1")]
    assert aps == [NEVER, 4, 3, 2, 1]


def tidied(weapon):
    return appraise_custom(replace(BLANK, name="Bearer", weapons=(weapon,))).fighter.weapons[0]


def test_every_weapon_in_the_armoury_comes_back_from_its_form_unchanged():
    for item in (item for item in standard().items if item.attacks):
        weapon = tidied(carrying(BLANK, [item]).weapons[0])
        assert tidied(read_weapon(write_weapon(weapon))) == weapon


def test_whatever_is_typed_is_read_or_refused():
    random = Random(1)
    pieces = [*"0123456789+-x,()* ²٣–", "WS", "Ld", "Heavy", "Poisoned ", "User", "AP", "\u202e"]

    def noise():
        return "".join(random.choices(pieces, k=random.randrange(8)))

    read = 0
    for _ in range(2000):
        with suppress(BadInput):
            read_profile(" ".join(noise() for _ in range(4)))
        with suppress(BadInput):
            tidied(
                read_weapon(WeaponRow(noise(), random.choice(["", noise()]), noise(), "", noise()))
            )
            read += 1
    assert read > 500
