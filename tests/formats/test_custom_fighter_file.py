from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from formats import custom_fighter_file, fighter_file
from rules.combat.profile import Profile
from rules.combat.weapons import Weapon
from rules.errors import BadInput
from rules.fighters.catalogue import standard
from rules.fighters.custom import carrying, checked
from rules.fighters.model import Extra, Fighter

EXAMPLE = (Path(__file__).parents[2] / "examples/marshal-oriel.toml").read_text()
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def read(old="", new=""):
    assert old in EXAMPLE
    return fighter_file.read(EXAMPLE.replace(old, new).encode())


def test_the_example_is_read():
    _, fighter, problems, _ = read()
    assert problems == []
    assert (fighter.profile, fighter.armour) == (Profile(5, 4, 4, 4, 3, 4, 3, 9), 3)
    assert fighter.weapons == (
        Weapon("Cinder glaive", strength="+2", ap=2, hands=2, keywords=("Master-crafted",)),
        Weapon("Ember carbine", "Assault", "5", ap=4, shots=2, hands=2),
        Weapon("Bolt pistol", "Pistol", "4", ap=5),
    )
    assert (fighter.imported, fighter.typed_in, fighter.placed) == (True, True, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 2", ""),
        ('armour = "3+"', "Armor = 3"),
        ('"5+"', '"5++"'),
        ("ws = 5", 'WS = "5"'),
        ('strength = "5"', "strength = 5"),
        ('"Assault"', '"assault"'),
        ('["Master-crafted"]', '"master crafted"'),
    ],
)
def test_other_spellings_give_the_same_fighter(old, new):
    assert read(old, new) == read()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"+2"', "+2", "Cinder glaive: Put its strength in quotes"),
        ("ld = 9", "", "The profile has no Ld."),
        ("ws = 5", "ws = 5.5", "WS must be a whole number."),
        ("ws = 5", "ws = true", "WS must be a whole number."),
        ("ws = 5", "ws = 0x" + "f" * 9000, "WS must be from 0 to 10"),
        ("ap = 2", "ap = -2", "Cinder glaive: AP must be from 1 to 6"),
        ("shots = 2", "shot = 2", 'Ember carbine: There is no field called "shot"'),
        ("hands = 2", 'type = "Mele"', 'Did you mean "Melee"?'),
        ("Bolt pistol", "Bolt pistle", 'Did you mean "Bolt pistol"?'),
        ("format = 2", 'class = "feather"', 'no class called "feather"'),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_value_is_the_only_problem_named(old, new, problem):
    [found] = read(old, new).problems
    assert problem in found


def test_a_later_format_is_refused():
    with pytest.raises(BadInput, match="format that this version"):
        read("format = 2", "format = 3")


def test_a_build_may_give_its_format():
    assert fighter_file.read(b'format = 1\nname = "A"\nbase = "Commander"').problems == []


words = st.text("aé\"'\\#*😀 =", min_size=1, max_size=20).filter(str.strip)
saves = st.integers(2, 7)
fighters = st.builds(
    carrying,
    st.builds(
        Fighter,
        words,
        words,
        words,
        st.sampled_from(["infantry", "monster"]),
        st.integers(0, 90),
        st.sampled_from([None, "skull", "titan"]),
        st.builds(Profile, *[st.integers(1, 10)] * 8),
        saves,
        saves,
        saves,
        psyker=st.booleans(),
        extras=st.sampled_from([(), (Extra("furious", "Wrath", "Loud."),)]),
        story=words,
        typed_in=st.booleans(),
        datasheet_wounds=st.integers(0, 20),
    ),
    st.lists(
        st.sampled_from([i for i in standard().items if "Bike" not in i.keywords]), max_size=8
    ),
).map(checked)


@seeded
@given(fighters)
def test_a_fighter_comes_back_from_its_file_whole(fighter):
    _, again, problems, _ = fighter_file.read(fighter_file.write(fighter))
    assert (again, problems) == (fighter, [])


def test_a_class_that_was_found_is_found_again():
    fighter = read().fighter
    assert (
        fighter_file.read(fighter_file.write(replace(fighter, weight="skull"))).fighter == fighter
    )


values = st.recursive(
    st.integers() | st.floats() | st.booleans() | st.text("x2+-4U", max_size=4) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)


@settings(seeded, max_examples=200)
@given(st.data(), values)
def test_any_value_anywhere_gives_a_storable_fighter_or_a_reason(data, value):
    table = custom_fighter_file.to_table(read().fighter) | {"class": "titan", "points": 1}
    inner = data.draw(st.sampled_from([table, table["profile"], *table["weapons"]]))
    inner[data.draw(st.sampled_from(list(inner)))] = value
    with suppress(BadInput):
        _, fighter, problems, _ = fighter_file.read(tomli_w.dumps(table).encode())
        assert (
            problems or msgspec.json.decode(msgspec.json.encode(fighter), type=Fighter) == fighter
        )
