from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
PACK = ("--pack", EXAMPLES / "house-rules.toml")
BALANCED = ("--pack", "balanced")


def test_odds_know_a_packs_fighters_and_attacks(warherald):
    duel = ("odds", "Castellan Voss", "Brother Aldric", "--json", "--mode", "honour")
    assert warherald(*duel).code == 2
    assert (
        warherald(*duel, *PACK).json != warherald(*duel, *PACK, "--policy-a", "reckless swing").json
    )


def test_a_fighter_file_may_use_a_packs_items(warherald, tmp_path):
    file = tmp_path / "voss.toml"
    file.write_text('name = "V"\nbase = "Force Commander"\nwargear = ["Relic blade"]')
    assert warherald("fighter", file).code == 1
    assert warherald("fighter", file, *PACK, "--json").json["points"] == 90


def test_a_bad_pack_is_named_with_its_problems(warherald, tmp_path):
    file = tmp_path / "pack.toml"
    file.write_text('name = "x"\n[economy]\nage_2 = -1')
    ran = warherald("simulate", "rts", "--pack", file)
    assert ran.code == 2
    assert "Line 3, [economy], age_2" in ran.err


def test_every_command_takes_the_balanced_rules(warherald, tmp_path):
    file = tmp_path / "avatar.toml"
    file.write_text('name = "A"\nbase = "Avatar"\nupgrades = ["toughness"]')
    assert warherald("fighter", file).code == 0
    assert warherald("fighter", file, *BALANCED).code == 1
    duel = ("Subject Nine", "Karguul the Red", "--mode", "honour", "--policy-a", "parry", "--json")
    for command in (("odds",), ("simulate", "duel", "--games", 50)):
        original, balanced = (warherald(*command, *duel, *pack).json for pack in ((), BALANCED))
        assert balanced["a"] > original["a"]
    assert warherald("simulate", "rts", "--games", 1, "--turn-limit", 2, *BALANCED).code == 0


def test_a_balanced_duel_is_counted_and_its_record_verifies(warherald, tmp_path):
    record = tmp_path / "duel.json"
    duel = ("simulate", "duel", "Subject Nine", "Karguul the Red", "--policy-a", "taunt")
    found = warherald(*duel, "--games", 10, "--json", "--record", record, *BALANCED).json
    assert found["blank"] == 0, "Might beats Trick in every round"
    assert found["picks"] == dict.fromkeys(("taunt", "plain"), round(10 * found["rounds"]))
    assert warherald("verify", record).code == 0


def test_a_removed_attack_is_no_policy(warherald, tmp_path):
    file = tmp_path / "pack.toml"
    file.write_text('name = "x"\n[remove]\nattacks = ["Taunt"]')
    ran = warherald("odds", "Subject Nine", "Subject Nine", "--policy-a", "taunt", "--pack", file)
    assert 'no policy called "taunt"' in ran.err
