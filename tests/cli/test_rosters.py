from tests.formats.rosters.writing import (
    as_json,
    character,
    eighth_row,
    eighth_weapon,
    hero,
    roster,
)


def test_characters_are_listed_with_those_skipped(warherald, tmp_path):
    (file := tmp_path / "list.rosz").write_bytes(roster(hero(), hero("Odd", T="")))
    found = warherald("import", file, "--json").json
    expected = {"name": "Zoë", "points": 100, "WS": 6, "BS": 5, "Ld": 10}
    assert found["characters"][0].items() >= expected.items()
    assert found["skipped"] == [{"name": "Odd", "reason": "T is missing."}]
    assert "Skipped Odd: T is missing." in warherald("import", file).out


def test_json_gives_weapons_and_a_class_found_by_trial(warherald, tmp_path):
    warden = character(eighth_row(), eighth_weapon("Ash maul", "Melee|Melee|+2|-1|2|Heavy-handed"))
    (file := tmp_path / "list.json").write_bytes(as_json(roster(warden)))
    [found] = warherald("import", file, "--json").json["characters"]
    assert (found["weapons"], found["placed"], found["class"]) == (["Ash maul"], True, "plasteel")
    assert found["keywords_left_out"] == {"Ash maul": ["Heavy-handed"]}
    assert found.keys() >= {"saves", "matched", "left_out", "special_rules", "notes"}


def test_another_game_is_bad_input(warherald, tmp_path):
    (file := tmp_path / "list.ros").write_bytes(roster(system="Age of Ash"))
    ran = warherald("import", file, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert "Age of Ash" in ran.err
