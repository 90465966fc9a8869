import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats import fighter_file
from rules.errors import BadInput
from rules.fighters.catalogue import standard

SAMPLE = """\
name = "Frère Aldric"
base = "Force Commander"
wargear = ["Power weapon", "Bolt pistol", "Artificer armour"]
upgrades = ["strength", "weapon-skill"]
"""


@pytest.fixture
def check(warherald, tmp_path):
    def run(data, *flags):
        (tmp_path / "f.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return warherald("fighter", "f.toml", *flags)

    return run


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE,
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("è", "e\u0300"),
        SAMPLE.replace("base", "  BASE").replace("Power weapon", " power  WEAPON "),
        SAMPLE.replace("armour", "Armor").replace("weapon-skill", "Weapon Skill"),
        SAMPLE.replace(" = ", "\u00a0=\u00a0"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(check, data):
    ran = check(data, "--json")
    expected = {"name": "Frère Aldric", "points": 161, "class": "ceramite", "problems": []}
    assert (ran.code, ran.json) == (0, {**expected, "notes": []})


def test_every_problem_is_listed_at_once(check):
    text = SAMPLE.replace("Bolt pistol", "Bolt pistle").replace("Power weapon", "Choppa")
    ran = check(text.replace("Frère Aldric", "x" * 33) + "upgrade = 3\nstory = 4", "--json")
    assert ran.code == 1
    problems = " ".join(ran.json["problems"])
    for words in (
        '"Bolt pistol"',
        "Space Marines armoury",
        "32 is the limit",
        '"upgrades"',
        "story",
    ):
        assert words in problems


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE.replace('"Force Commander"', "Force Commander"), "line 2"),
        (SAMPLE.replace('"Force Commander"', "“Force Commander”"), "curly"),
        (SAMPLE.rstrip("]\n"), "line 4"),
        ("#" * 65537, "64 KB"),
        ("a = " + "[" * 5000, "too deep"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture"),
        (b"name\0\1\2\0\0\0\0", "not a text file"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_exits_2_and_names_the_cause(check, data, words):
    ran = check(data)
    assert ran.code == 2
    assert words in ran.err


def test_a_missing_file(warherald):
    assert warherald("fighter", "nowhere.toml").err.startswith("Cannot read nowhere.toml")


def test_every_ready_made_fighter_survives_export():
    for build in standard().fighters:
        assert fighter_file.read(fighter_file.write(build))[::2] == (build, [])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 20),
    st.binary(max_size=12) | st.text().map(str.encode),
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(start, length, junk):
    data = SAMPLE.encode()
    try:
        appraisal = fighter_file.read(data[:start] + junk + data[start + length :])
    except BadInput as refusal:
        problems = refusal.problems
    else:
        problems = appraisal.problems or [appraisal.fighter.name]
    assert all(0 < len(problem) < 400 for problem in problems)
