import gzip
import json

import pytest

SIMULATIONS = {
    "duel": ("duel", "Subject Nine", "Karguul the Red", "--policy-a", "random", "--games", 3),
    "rts": (
        "rts",
        "--players",
        "random,easy",
        "--start",
        "quick",
        "--turn-limit",
        12,
        "--games",
        2,
    ),
}


@pytest.mark.parametrize("kind", SIMULATIONS)
def test_a_simulations_record_verifies_until_a_die_is_altered(warherald, tmp_path, kind):
    warherald("simulate", *SIMULATIONS[kind], "--seed", 5, "--record", "game.json")
    data = (tmp_path / "game.json").read_bytes()
    (tmp_path / "game.gz").write_bytes(gzip.compress(data))
    assert [
        warherald("verify", name, "--json").json["ok"] for name in ("game.json", "game.gz")
    ] == [True, True]
    record = json.loads(data)
    record["entries"][0]["dice"][1][1] = 7
    (tmp_path / "game.json").write_text(json.dumps(record))
    ran = warherald("verify", "game.json")
    assert ran.code == 1
    assert "Entry 0: die 2 was altered" in ran.out


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1}', '{"format": 99}', "[" * 100_000], ids=range(5)
)
def test_what_is_not_a_record_exits_2(warherald, tmp_path, text):
    (tmp_path / "x.json").write_text(text)
    assert warherald("verify", "x.json").code == 2
