from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from formats.rosters import reader, typed
from formats.rosters.typed import LAYOUTS
from rules.errors import BadInput
from rules.fighters.catalogue import standard
from tests.formats.rosters.writing import character, roster, tenth_row, tenth_weapon

SWORD = "Ash sword [Lethal Hits, Twin-linked] Melee 5 2+ 5 -2 2"


def read(layout="10th", **boxes):
    usual = {"name": "Warden", "faction": "Orks", "profile": LAYOUTS[layout].profile_example}
    usual["weapons"] = "\n".join(LAYOUTS[layout].weapon_examples)
    return typed.read(layout, usual | boxes, standard()).characters[0]


def test_f12_what_is_typed_becomes_what_the_same_army_list_does():
    sword = tenth_weapon("Ash sword", "Melee|5|2+|5|-2|2|Lethal Hits, Twin-linked")
    listed = roster(character(tenth_row(), sword, cost=0), system="40k 10th", army="Orks")
    [imported], found = reader.read(listed).characters, read(weapons=SWORD)
    assert found.fighter == replace(imported.fighter, typed_in=True)
    assert (found.conversions(), found.omissions()) == (
        imported.conversions(),
        imported.omissions(),
    )


@pytest.mark.parametrize(
    "boxes",
    [
        {"profile": "M6” T4 SV3+ W5 LD6+ OC1"},
        {"profile": "T: 4, W: 5, Sv: 3+, Ld: 6+, M: 6'', OC: 1"},
        {"profile": "6\t4\t3\t5\t6\t1"},
        {"weapons": "\n Ash sword | melee | 5 | 2+ | 5 | –2 | 2 [LETHAL HITS] [TWIN-LINKED]\r\n"},
    ],
)
def test_it_is_read_however_it_is_typed(boxes):
    assert read(**{"weapons": SWORD} | boxes).fighter == read(weapons=SWORD).fighter


def test_an_eighth_edition_datasheet():
    fighter = read("9th", weapons='Fist Melee x2 -3 D3\nMk 2 gun 24" Rapid Fire 1 4 -1 1').fighter
    assert (fighter.profile.ws, fighter.profile.w, fighter.datasheet_wounds) == (6, 3, 5)
    assert [(each.name, each.type, each.ap, each.keywords) for each in fighter.weapons] == [
        ("Fist", "Melee", 2, ("Unwieldy",)),
        ("Mk 2 gun", "Rapid Fire", 4, ()),
    ]


@pytest.mark.parametrize(
    ("boxes", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"profile": "5 5 4 4 3 5 3 10"}, "M T Sv W Ld OC"),
        ({"profile": "6 4 3+ x 6+ 1"}, 'W is "x"'),
        ({"invulnerable": "good"}, "roll such as 4"),
        ({"weapons": "Gun 12 1 2+ 4 0 1"}, "no melee weapon"),
        ({"weapons": f"{SWORD}\nGun 12 lots 2+ 4 0 1"}, "A is a number"),
        ({"weapons": "\n".join([SWORD] * 13)}, "12 is the limit"),
    ],
)
def test_a_bad_datasheet_is_told_why(boxes, cause):
    with pytest.raises(BadInput, match=cause):
        read(**boxes)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_whatever_is_typed_is_read_or_refused(layout):
    random, taken = Random(1), 0
    pieces = [*"0179-*x[]²٣", "D6", "2D6+1", "7+", "99", "Melee", "N/A", "User", "-0", ""]

    def marred(text):
        return " ".join(random.choice(pieces) if random.random() < 0.1 else c for c in text.split())

    for _ in range(500):
        weapons = "\n".join(map(marred, LAYOUTS[layout].weapon_examples))
        with suppress(BadInput):
            read(layout, profile=marred(LAYOUTS[layout].profile_example), weapons=weapons)
            taken += 1
    assert 50 < taken < 500
