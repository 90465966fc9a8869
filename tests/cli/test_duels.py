import pytest

DUEL = ("simulate", "duel", "brother aldric", "Vexa the Flayer")


def test_a_seed_gives_the_same_games(warherald):
    first, again, other = (
        warherald(*DUEL, "--games", 60, "--seed", seed, "--policy-b", "random", "--json").json
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first["a"] + first["b"] + first["draw"] == 60


def test_the_summary_names_the_fighters_and_no_progress_bar_reaches_a_pipe(warherald):
    ran = warherald(*DUEL, "--games", 5)
    assert "Brother Aldric wins" in ran.out
    assert ran.err == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("simulate", "duel", "Brother Aldrik", "Subject Nine"), "Brother Aldric"),
        (("simulate", "duel", "Old Tiberon", "Subject Nine"), "honour"),
        ((*DUEL, "--policy-a", "lung"), "lunge"),
        ((*DUEL, "--mode", "x"), "mode"),
        ((*DUEL, "--games", 0), "--games"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(warherald, arguments, words):
    ran = warherald(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err


FIGURES = [
    (["Power weapon", "Bolt pistol"], "plain", (0.448, 0.345, 0.208)),
    (["Power weapon", "Bolt pistol"], "battle-cry", (0.558, 0.237, 0.205)),
    (["Power fist"], "parry", (0.505, 0.495, 0)),
]
"""From simulations written from the rules alone, good to about 0.004."""


def commander_and_lord(folder, wargear):
    (folder / "b.toml").write_text(f'name = "B"\nbase = "Chaos Lord"\n{wargear=}')
    wargear = ["Power weapon", "Bolt pistol"]
    (folder / "a.toml").write_text(f'name = "A"\nbase = "Force Commander"\n{wargear=}')
    return "a.toml", "b.toml", "--mode", "honour", "--json"


@pytest.mark.parametrize(("wargear", "policy", "expected"), FIGURES)
def test_h1_simulation_agrees_with_independent_figures(
    warherald, tmp_path, wargear, policy, expected
):
    duel = commander_and_lord(tmp_path, wargear)
    counts = warherald("simulate", "duel", *duel, "--policy-a", policy, "--games", 5000).json
    assert [counts[key] / 5000 for key in ("a", "b", "draw")] == pytest.approx(expected, abs=0.02)


def test_a_tables_opening_reaches_the_games_the_odds_and_the_record(warherald, tmp_path):
    table = ("--mode", "honour", "--lost-b", 2, "--charging", "b")
    usual = warherald("odds", *DUEL[2:], *table[:2], "--json").json
    odds = warherald("odds", *DUEL[2:], *table, "--json").json
    record = tmp_path / "duel.json"
    games = warherald(*DUEL, *table, "--games", 300, "--record", record, "--json").json
    assert abs(odds["a"] - usual["a"]) > 0.1
    assert games["a"] / 300 == pytest.approx(odds["a"], abs=0.08)
    assert "wounds_lost" in record.read_text()
    assert warherald("verify", record).code == 0
