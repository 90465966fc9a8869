from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
PACK = ("--pack", EXAMPLES / "house-rules.toml")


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
