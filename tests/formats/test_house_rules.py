from collections import deque
from itertools import islice
from pathlib import Path

import msgspec
import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from formats.house_rules.differences import differences
from formats.house_rules.keywords import USEFUL
from formats.house_rules.reading import read
from formats.house_rules.template import template
from rules.dice import seeded
from rules.duel.recipes import Effects
from rules.duel.state import Terms
from rules.errors import BadInput
from rules.fighters.keywords import NUMBERED
from rules.rts.deployment import default_army
from rules.rts.state import Campaign, Setup
from rules.ruleset import SECTIONS, standard
from tactics.duel import policies
from tactics.duel.odds.solution import solve
from tactics.rts import computers

EXAMPLE = (Path(__file__).parents[2] / "examples/house-rules.toml").read_bytes()
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def pack(**sections):
    return read(tomli_w.dumps({"name": "Ours", **sections}).encode())


def test_the_template_changes_nothing_and_the_example_only_what_it_says():
    assert differences(standard(), read(template().encode())) == []
    changes = differences(standard(), read(EXAMPLE))
    assert len(changes) == 11
    assert "Buildings, Resource dump: points 50 → 40" in changes


@pytest.mark.parametrize("section", [each for each in SECTIONS if each != "attacks"])
def test_the_standard_content_passes_the_checks(section):
    tables = msgspec.to_builtins(standard().entries(section))
    assert differences(standard(), pack(**{section: tables})) == []


def test_every_problem_is_listed_with_its_place():
    broken = EXAMPLE.replace(b"age_2", b"age_22").replace(b"ap = 4", b"ap = 40")
    with pytest.raises(BadInput) as error:
        read(broken.replace(b'"Lobba"', b'"Loba"'))
    field, bound, weapon = error.value.problems
    assert field.startswith("Line 6, [economy]")
    assert 'Did you mean "age_2"' in field
    assert bound.endswith('"Scrap cannon", ap: It must be a whole number from 1 to 7.')
    assert weapon.startswith('Line 15, [[factions]] "Orks", wargear')


@pytest.mark.parametrize(
    ("section", "entry", "problem"),
    [
        ("factions", {"name": "Squats"}, "no miner"),
        ("factions", {"name": "Orks", "wargear": ["Power fist"]}, "only shoot"),
        ("factions", {"name": "Orks", "mining": 0}, "whole number from 25 to 400"),
        ("factions", {"name": "Orks", "training": {"Troops": 0}}, "whole number from 1 to 5"),
        ("factions", {"name": "Orks", "training": {"Boyz": 1}}, "one of Elites, Fast Attack"),
        ("units", {"name": "Ork Boy", "ages": [2]}, "they need no age"),
        ("units", {"name": "Nob", "ages": [2, 3]}, "whoever can build Elites has such an age"),
        ("units", {"name": "Killa Kan", "ages": [3]}, "no effect"),
        ("units", {"name": "Warboss", "ages": [1]}, "one of 2, 3, 4"),
        ("weapons", {"name": "a:b"}, 'cannot contain ":"'),
        ("weapons", {"name": "Lobba", "keywords": ["Fearless"]}, "no effect"),
        ("weapons", {"name": "Lobba", "keywords": ["Poisoned"]}, "needs a number"),
        ("units", {"name": "Chaos Lord", "types": ["Walker"]}, "needs a hull"),
        ("units", {"name": "Chaos Lord", "weapons": []}, "does not have"),
        ("items", {"name": "Power weapon", "type": "Pistol"}, "cannot be of type"),
        ("bases", {"name": "Force Commander", "points": 900}, "250 is the limit"),
        ("buildings", {"key": "elites", "makes": {}}, "No building makes Elites"),
        ("attacks", {"name": "Wave", "kind": "final"}, "no effect"),
        ("attacks", {"name": "JUMP", "kind": "final", "self": {"ws": 1}}, "taken"),
    ],
)
def test_what_could_not_be_played_is_refused(section, entry, problem):
    with pytest.raises(BadInput, match=problem):
        pack(**{section: [entry]})


def test_mining_training_and_ages_are_listed_as_differences():
    orks = {"name": "Orks", "mining": 120, "training": {"Troops": 1}}
    assert differences(standard(), pack(factions=[orks], units=[{"name": "Nob", "ages": 3}])) == [
        "Factions, Orks: mining 100% → 120%; training none → Troops 1",
        "Units, Nob (Orks): ages none → 3",
    ]


@pytest.mark.parametrize(
    ("twin", "effects"),
    [
        ("fast-strike", {"self": {"strength": -2, "initiative": 1}}),
        ("parry", {"self": {"halve_attacks": True}, "foe": {"reroll_hits": True}}),
    ],
)
def test_a_recipe_has_the_odds_of_the_standard_attack_that_it_copies(twin, effects):
    rules = pack(attacks=[{"name": "Copy", "kind": "offensive", **effects}])
    terms = Terms((rules.ready_made[0],) * 2, "honour", attacks=rules.attacks)
    copy, original, plain = (
        solve(terms, (policies.favouring(key), policies.favouring("plain"))).opening().first
        for key in ("copy", twin, "plain")
    )
    assert copy == pytest.approx(original)
    assert copy != pytest.approx(plain)


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def words(bearer):
    numbered = {name: f"{name} 3" for name in NUMBERED} | {"Psyker": "Psyker 2"}
    return st.lists(
        st.sampled_from([numbered.get(k, k) for k in sorted(USEFUL[bearer])]), max_size=3
    )


EDGE = st.sampled_from([0, 1, 10])
PROFILE = st.fixed_dictionaries(
    dict.fromkeys(("ws", "bs", "s", "i", "a", "ld"), EDGE) | dict.fromkeys("tw", st.integers(1, 10))
)
STRENGTH = st.sampled_from(["User", "x2", "+9", "1", "10"])
EFFECTS = some(
    **{
        field.name: st.booleans() if field.type is bool else st.sampled_from([0, 2])
        for field in msgspec.structs.fields(Effects)
    }
    | dict.fromkeys(("ws", "strength", "initiative", "attacks"), st.integers(-3, 3))
)


@settings(SEEDED, max_examples=25)
@given(data=st.data(), seed=st.integers(0, 999))
def test_any_accepted_pack_can_be_played(data, seed):
    draw, usual = data.draw, standard()
    price = st.sampled_from([0, 1, 2000])
    units = some(profile=PROFILE, points=st.sampled_from([1, 20]), keywords=words("unit"))
    guns = some(strength=STRENGTH, range=st.sampled_from([1, 120]), keywords=words("campaign gun"))
    buildings = some(points=st.sampled_from([1, 2000]), bs=EDGE, armour=EDGE, garrison=EDGE)
    carried = {name for unit in usual.codex.units_of("Orks") for name in unit.weapons}
    blade = {"name": "Blade", "kind": "melee", "factions": ["Orks"], "strength": draw(STRENGTH)}
    base = {
        "name": "Brute",
        "faction": "Orks",
        "points": 50,
        "body": "infantry",
        "issued": ["Blade"],
    }
    attack = {"name": "Trick", "kind": draw(st.sampled_from(["charge", "offensive", "final"]))}
    attack |= {"self": draw(EFFECTS) | {"ws": 1}, "foe": draw(EFFECTS), "failed": draw(EFFECTS)}
    rules = pack(
        economy=draw(some(age_2=price, age_3=price, age_4=price, quick_start_bonus=price)),
        buildings=[{"key": kind.key, **draw(buildings)} for kind in usual.codex.buildings],
        factions=[{"name": "Orks", **draw(some(mining=st.sampled_from([25, 400])))}],
        units=[{"name": unit.name, **draw(units)} for unit in usual.codex.units_of("Orks")],
        weapons=[
            {"name": gun.name, **draw(guns)}
            for gun in usual.codex.weapons
            if gun.is_gun and gun.name in carried
        ],
        items=[blade | {"keywords": draw(words("duel melee weapon"))}],
        bases=[base | {"profile": draw(PROFILE), "keywords": draw(words("base"))}],
        fighters=[{"name": "Newcomer", "base": "Brute"}],
        attacks=[attack | {"leadership_test": True}],
    )
    pair = rules.ready_made[-1], draw(st.sampled_from(rules.ready_made))
    terms = Terms(pair, "honour" if pair[1].hull else "epic", attacks=rules.attacks)
    players = policies.named(terms, "trick", "random")
    duel, _ = policies.play(terms, players, seeded(seed), seeded(seed, "w"))
    assert msgspec.json.decode(msgspec.json.encode(duel), type=type(duel)) == duel

    codex = rules.codex.only(["Orks"])
    setup = Setup(codex, (default_army(codex, "Orks"),) * 2, str(seed), quick=True, turn_limit=8)
    commanders = [computers.COMMANDERS[level] for level in ("easy", "hard")]
    steps = computers.play(setup, commanders, seeded(seed), seeded(seed, "w"))
    [(last, *_)] = deque(islice(steps, 120), maxlen=1)
    assert msgspec.json.decode(msgspec.json.encode(last), type=Campaign) == last


JUNK = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(SEEDED, max_examples=150)
@given(data=st.data(), section=st.sampled_from(list(SECTIONS)))
def test_junk_in_any_field_is_refused_or_read_as_storable_content(data, section):
    entry = msgspec.to_builtins(read(EXAMPLE).entries(section)[-1])
    entry[data.draw(st.sampled_from(SECTIONS[section].__struct_encode_fields__))] = data.draw(JUNK)
    try:
        rules = pack(**{section: [entry]})
    except BadInput:
        return
    for part in (rules.codex, rules.catalogue):
        assert msgspec.json.decode(msgspec.json.encode(part), type=type(part)) == part
