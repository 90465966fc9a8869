import zipfile
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.rosters.model import Roster
from formats.rosters.reader import read
from rules.errors import BadInput
from tests.formats.rosters.writing import STATS, hero, old_roster, roster, row, selection, zipped

SAMPLE = roster(hero("Zoë", selection("Power Fist", cost=15)))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def only(*children, **stats):
    [character] = read(roster(hero("Zoë", *children, **stats))).characters
    return character


def test_the_old_layout_is_read():
    [lord] = read(old_roster()).characters
    assert (lord.fighter.points, lord.fighter.profile.ld, lord.fighter.armour) == (80, 10, 3)
    assert lord.matched == {"Power sword": "Power weapon"}


def test_a_nested_character_keeps_its_own_cost_and_wargear():
    squire = hero("Squire", selection("Bolters", cost=2), cost=30)
    arms = selection("Arms", selection("Power Fist", cost=15), selection("Power fish", cost=1))
    lord, squire = read(roster(hero("Lord", arms, squire))).characters
    assert (lord.fighter.points, lord.matched) == (116, {"Power Fist": "Power fist"})
    assert lord.left_out == ("Power fish",)
    assert (squire.fighter.points, squire.matched) == (32, {"Bolters": "Bolter"})


def test_a_sergeant_has_only_the_squads_standard_wargear():
    issue = selection("Standard Wargear", selection("Bolt Pistols"))
    trooper = hero("Trooper", **{"Unit Type": "Infantry"})
    squad = selection("Squad", hero(cost=0), trooper, issue, selection("Meltagun"), kind="unit")
    [sergeant] = read(roster(squad)).characters
    assert list(sergeant.matched.values()) == ["Bolt pistol"]
    assert "part of its unit's" in sergeant.notes[-1]


@pytest.mark.parametrize(
    ("text", "saves"),
    {"3+/4++": (3, 4), "3+ / 4++": (3, 4), "2+/4": (2, 4), "-/5++": (7, 5), "2": (2, 7)}.items(),
)
def test_saves(text, saves):
    fighter = only(Save=text).fighter
    assert (fighter.armour, fighter.invulnerable) == saves


@pytest.mark.parametrize(
    ("name", "text", "save"),
    [
        ("Iron Halo", "", 4),
        ("Charm", "Confers a 5++ Invulnerable Save", 5),
        ("Charm", "Confers a 5+ invulnerable save against shooting.", 7),
        ("Shadow field", "Confers a 2+ invulnerable save.", 7),
    ],
)
def test_an_invulnerable_save_from_wargear(name, text, save):
    item = selection(name, rows=row(name, {"Description": text}))
    assert only(item).fighter.invulnerable == save


def test_marked_values_are_read_and_noted():
    character = only(T="4(5)", S="5*", cost=400)
    assert (character.fighter.profile.t, character.fighter.profile.s) == (4, 5)
    assert 'T "4(5)" is read as 4.' in character.notes
    assert character.fighter.weight == "titan"


@pytest.mark.parametrize(
    "bad", [{"A": "D6"}, {"T": "-"}, {"T": ""}, {"W": "0"}, {"S": "11"}, {"Save": "1+"}]
)
def test_an_unusable_character_is_named_and_the_rest_import(bad):
    found = read(roster(hero("Odd", **bad), hero("Sound")))
    assert [each.name for each in found.characters + found.skipped] == ["Sound", "Odd"]
    assert found.skipped[0].reason.startswith(f"{next(iter(bad))} is")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_zipped_or_not(encoding):
    data = SAMPLE.decode().encode(encoding)
    assert read(data) == read(zipped(data)) == read(SAMPLE)


ELF = row("Elf", {"Move": "6", "Wounds": "5", "Bravery": "8", "Save": "4+"})
REFUSED = {
    "5 MB": lambda: SAMPLE + b" " * 5 * 2**20,
    "20 MB": lambda: zipped(SAMPLE + b" " * 20 * 2**20),
    "64 levels": lambda: b"<roster>" + b"<a>" * 64,
    "200,000 elements": lambda: b"<roster>" + b"<a/>" * 200_000,
    "250 characters": lambda: roster(*[hero()] * 251),
    "entities": lambda: b'<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>',
    "unusual way": lambda: zipped(SAMPLE, zipfile.ZIP_BZIP2),
    "damaged": lambda: zipped(SAMPLE)[:-30],
    "XML is broken": lambda: SAMPLE[:-30],
    "not a BattleScribe": lambda: b"<catalogue/>",
    "for Other Game": lambda: roster(selection("Elf", rows=ELF), system="Other Game"),
    "no profiles.*New Recruit": lambda: b"Ash Host (990 Points)\n\nWarden (80 Points)\n",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals(reason):
    with pytest.raises(BadInput, match=reason):
        read(REFUSED[reason]())


@seeded
@given(st.sampled_from([SAMPLE, zipped(SAMPLE), old_roster()]), st.data())
def test_a_damaged_file_is_read_or_refused(sample, data):
    damaged = bytearray(sample)
    for _ in range(data.draw(st.integers(1, 4))):
        damaged[data.draw(st.integers(0, len(sample) - 1))] = data.draw(st.integers(0, 255))
    with suppress(BadInput):
        assert isinstance(read(bytes(damaged)), Roster)


odd = st.text("0123456789+-/*(). Dex²٣", max_size=6)


@seeded
@given(st.dictionaries(st.sampled_from(list(STATS)[1:]), odd, max_size=2), st.just("90") | odd)
def test_any_values_give_a_storable_fighter_or_a_reason(stats, cost):
    found = read(roster(hero("Zoë" * 40, selection("Bike"), cost=cost, **stats)))
    assert len(found.characters + found.skipped) == 1
    assert msgspec.json.decode(msgspec.json.encode(found), type=Roster) == found
