"""Whatever is in a roster, each character is skipped with a reason or can fight and be stored."""

import json
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from formats import fighter_file
from formats.rosters.model import Roster
from formats.rosters.reader import read
from rules.errors import BadInput
from tests.formats.rosters import writing
from tests.formats.rosters.test_editions import SWORD
from tests.formats.rosters.writing import as_json, character, described, roster, selection, weapon

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

HALO = described("Invulnerable Save", "4+")
RULES = "Melee, Poisoned (3+), Reach (1)"
MODIFIERS = "IM|AM|SM|AP|D|Special Rules"
MODELS = [
    character(
        writing.tenth_row(),
        SWORD,
        HALO,
        writing.tenth_weapon("Gun", '24"|D6|3+|4|-1|1|Rapid Fire 1, Hazardous'),
    ),
    character(
        writing.eighth_row(A="*") + writing.row("Hurt", {"Remaining W": "5+", "A": "4"}),
        writing.eighth_weapon("Fist", "Melee|Melee|x2|-3|2|-"),
        writing.eighth_weapon("Gun", '24"|Rapid Fire 1|4|0|1|-'),
    ),
    character(writing.heresy_3_row(), weapon("Axe", "-1|A|+1|3|1|-", MODIFIERS)),
    writing.hero("Lord", weapon("Pike", f"-|+1|3|{RULES}"), HALO, Move="7"),
    writing.hero("Lord", weapon("Gun", '12"|4|5|Heavy 2'), selection("Bike")),
]
SAMPLES = [as_json(roster(selection("Unit", model, kind="unit"))) for model in MODELS]

pieces = [*"0123456789+-*/x() D²٣", "D6", "User", "Melee", "N/A", "Poisoned ", "Heavy ", "\u202e"]
figures = st.lists(st.sampled_from(pieces), max_size=4).map("".join)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | figures | st.just("\ud800" * 90),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "$text", "selections", "cost"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def check(found):
    assert msgspec.json.decode(msgspec.json.encode(found), type=Roster) == found
    assert all(each.reason for each in found.skipped)
    for each in found.characters:
        again = fighter_file.read(fighter_file.write(each.fighter))
        assert (again.fighter, again.problems) == (each.fighter, [])


@seeded
@given(st.sampled_from(SAMPLES), st.data())
def test_any_figures_in_any_edition(sample, data):
    tree = json.loads(sample)
    texts = [node for node, key in places(tree) if key == "$text"]
    for _ in range(data.draw(st.integers(1, 3))):
        texts[data.draw(st.integers(0, len(texts) - 1))]["$text"] = data.draw(figures)
    found = read(json.dumps(tree).encode())
    check(found)
    assert not any("(F10)" in each.reason for each in found.skipped)


@seeded
@given(st.sampled_from(SAMPLES), st.data())
def test_any_json_in_any_place(sample, data):
    tree = json.loads(sample)
    spots = list(places(tree))
    for _ in range(data.draw(st.integers(1, 3))):
        node, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        node[key] = data.draw(anything)
    with suppress(BadInput):
        check(read(json.dumps(tree).encode()))


@seeded
@given(st.sampled_from(SAMPLES), st.data())
def test_damaged_json_is_read_or_refused(sample, data):
    damaged = bytearray(sample)
    for _ in range(data.draw(st.integers(1, 3))):
        damaged[data.draw(st.integers(0, len(sample) - 1))] = data.draw(st.integers(0, 255))
    with suppress(BadInput):
        check(read(bytes(damaged)))
