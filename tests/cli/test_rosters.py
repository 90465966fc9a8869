from tests.formats.rosters.writing import hero, roster


def test_characters_are_listed_with_those_skipped(warherald, tmp_path):
    (file := tmp_path / "list.rosz").write_bytes(roster(hero(), hero("Odd", T="")))
    found = warherald("import", file, "--json").json
    expected = {"name": "Zoë", "points": 100, "WS": 6, "BS": 5, "Ld": 10}
    assert found["characters"][0].items() >= expected.items()
    assert found["skipped"] == [{"name": "Odd", "reason": "T is missing."}]
    assert "Skipped Odd: T is missing." in warherald("import", file).out


def test_another_game_is_bad_input(warherald, tmp_path):
    (file := tmp_path / "list.ros").write_bytes(roster(system="Age of Ash"))
    ran = warherald("import", file, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert "Age of Ash" in ran.err
