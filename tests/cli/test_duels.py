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
