import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import records
from referee.game import Game
from referee.kinds import DUEL
from rules.dice import seeded
from rules.duel import game as duel
from rules.duel.state import Terms
from rules.errors import BadInput
from rules.fighters.assembly import assemble
from rules.fighters.model import Build
from tactics import luck
from tests.referee.games import ALICE, BOB

FIGHTERS = tuple(assemble(Build(base, base, ("Bolt pistol",))) for base in ("Chaplain", "Colonel"))


def played(seed):
    game, computer_dice = Game.create(0, 0, DUEL, [ALICE, BOB], 0), seeded(seed)
    game.secret = str(seed).encode()
    game.start(Terms(FIGHTERS), "salt")
    while game.status == "active":
        options = duel.legal(game.duel, seat := game.waiting[0])
        game.play(seat, options[computer_dice.roll(len(options)) - 1])
    return game


GAME = played(1)
TEXT = records.write(GAME, GAME.new_entries)


def check(record):
    return records.verify(records.read(json.dumps(record, indent=1).encode("utf-16")))


def nth_with(record, key, nth=2):
    return [(n, entry) for n, entry in enumerate(record["entries"]) if entry.get(key)][nth]


def test_an_honest_record_checks_out_however_it_is_saved():
    assert check(json.loads(TEXT)) == sum(len(entry.dice) for entry in GAME.new_entries) > 0


def test_the_first_altered_die_is_named():
    record = json.loads(TEXT)
    number, entry = nth_with(record, "dice")
    entry["dice"][0][1] = entry["dice"][0][1] % 6 + 1
    record["entries"][-1]["dice"][0][1] = 0
    with pytest.raises(records.Altered, match=f"Entry {number}: die 1 was altered"):
        check(record)


def test_an_altered_order_is_named():
    record = json.loads(TEXT)
    number, entry = next(
        (n, e)
        for n, e in enumerate(record["entries"])
        if e.get("order", {}).get("attack") and "dice" not in e
    )
    del entry["order"]["attack"]
    with pytest.raises(records.Altered, match=f"Entry {number}: the order"):
        check(record)


def test_an_altered_result_is_named():
    record = json.loads(TEXT)
    record["entries"][-1]["events"][-1]["result"]["winner"] = 7
    with pytest.raises(records.Altered, match=f"Entry {len(record['entries']) - 1}: its result"):
        check(record)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda record: record.update(secret="00"), "commitment"),
        (lambda record: record.update(salt="pepper"), "die"),
        (lambda record: record.update(winner=7), "final result"),
        (lambda record: record["entries"].pop(), "missing from the end"),
        (lambda record: record["entries"][0]["setup"]["fighters"][0].update(points=1), "the setup"),
    ],
)
def test_other_changes_are_caught(change, words):
    record = json.loads(TEXT)
    change(record)
    with pytest.raises(records.Altered, match=words):
        check(record)


def test_a_record_from_newer_rules_still_has_its_dice_checked(monkeypatch):
    record = json.loads(TEXT)
    monkeypatch.setattr("rules.VERSION", 1)
    monkeypatch.delattr("rules.duel.game.start")
    assert check(record) == sum(len(entry.dice) for entry in GAME.new_entries)
    nth_with(record, "dice")[1]["dice"][0][1] = 9
    with pytest.raises(records.Altered, match="die 1"):
        check(record)


def test_the_example_in_the_docs_verifies_a_record(tmp_path):
    docs = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)

    def run(text):
        (tmp_path / "record.json").write_bytes(text)
        return subprocess.run([sys.executable, "-c", example, "record.json"], capture_output=True)

    assert run(TEXT).stdout.startswith(b"every die")
    assert run(TEXT.replace(b"[6,1]", b"[6,2]", 1)).returncode == 1


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    st.integers(0, len(TEXT) - 1),
    st.sampled_from([b"", b"0", b"9", b"-1", b"[", b'"', b"null", b"\xff"]),
)
def test_no_damage_to_the_entries_goes_unnoticed_or_crashes(place, junk):
    place = max(place, TEXT.index(b'"entries"'))
    damaged = TEXT[:place] + junk + TEXT[place + 1 :]
    if damaged != TEXT:
        with pytest.raises((BadInput, records.Altered)):
            records.verify(records.read(damaged))


def test_luck_evens_out_over_many_games():
    events = [e for seed in range(60) for entry in played(seed).new_entries for e in entry.events]
    for each in luck.tally(events, 2):
        assert each.dice > 2000
        assert 0.001 < each.percentile < 0.999
