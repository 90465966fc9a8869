from statistics import median

import pytest
from PIL import Image

RTS = ("simulate", "rts")


def test_a_seed_gives_the_same_games_and_wins_go_to_the_right_seat(warherald):
    sides = ("--factions", "orks, dark-eldar", "--players", "Random, easy")
    first, again, other = (
        warherald(*RTS, *sides, "--games", 2, "--seed", seed, "--json").json for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first["wins"], first["conquests"], first["draws"]) == ([0, 2], [0, 2], 0)
    assert len(first["turns"]) == 2


def test_equal_points_at_the_turn_limit_are_a_draw(warherald):
    ran = warherald(*RTS, "--factions", "Tau,Tau,Tau,Tau", "--turn-limit", 1, "--json")
    assert ran.json == {"wins": [0] * 4, "draws": 10, "turns": [1] * 10, "conquests": [0] * 4}


def test_a_win_on_points_is_no_conquest(warherald):
    result = warherald(*RTS, "--games", 1, "--turn-limit", 3, "--json").json
    assert (sum(result["wins"]), result["conquests"]) == (1, [0, 0])


def test_a_team_skirmish_with_turns_together_is_won_and_scored_by_team(warherald, tmp_path):
    sides = ("--factions", "Orks,Tau,Eldar,Necrons", "--players", "hard,random,hard,random")
    options = ("--start", "skirmish", "--turns", "together", "--teams", "1,2,1,2")
    more = ("--pack", "balanced", "--layout", "Front line", "--record", tmp_path / "game.json")
    result = warherald(
        *RTS, *sides, *options, *more, "--games", 1, "--turn-limit", 5, "--json"
    ).json
    [scores], [first_blood] = result["scores"], result["first_blood"]
    assert (sorted(result["wins"]), result["draws"]) == ([0, 0, 1, 1], 0)
    assert (result["wins"][:2], scores[:2]) == (result["wins"][2:], scores[2:])
    assert 1 <= first_blood <= 5
    assert warherald("verify", tmp_path / "game.json").code == 0


def test_a_quick_start_is_quicker(warherald):
    sides = ("--factions", "Tau,Tau", "--players", "easy,random", "--games", 4, "--json")
    quick, classic = (
        warherald(*RTS, *sides, "--start", start).json["turns"] for start in ("quick", "classic")
    )
    assert median(quick) < median(classic)


def test_the_summary_names_the_sides_and_no_progress_bar_reaches_a_pipe(warherald):
    ran = warherald(*RTS, "--games", 1, "--turn-limit", 2)
    assert "Seat 2, Orks (easy)" in ran.out
    assert (ran.code, ran.err) == (0, "")


def test_the_last_map_is_saved(warherald, tmp_path):
    ran = warherald(*RTS, "--games", 1, "--turn-limit", 2, "--map", tmp_path / "end.png")
    assert ran.code == 0
    with Image.open(tmp_path / "end.png") as picture:
        assert picture.format == "PNG"


def test_a_map_that_cannot_be_saved_does_not_cost_the_results(warherald, tmp_path):
    ran = warherald(*RTS, "--games", 1, "--turn-limit", 2, "--map", tmp_path / "no" / "end.png")
    assert ran.code == 2
    assert "Cannot write" in ran.err
    assert "Draws" in ran.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--factions", "Orks,Necrens"), "Necrons"),
        (("--factions", "Orks"), "2 to 4"),
        (("--factions", "Orks,Orks,Tau,Tau,Eldar"), "2 to 4"),
        (("--factions", "Orks,Tau,Eldar", "--players", "easy,easy"), "one player for each"),
        (("--players", "easy,randum"), "random"),
        (("--start", "slow"), "quick"),
        (("--turns", "sideways"), "together"),
        (("--layout", "moon"), "layout"),
        (("--teams", "1,1"), "same team"),
        (("--teams", "1,2,1"), "given for 3"),
        (("--teams", "red,blue"), "1,2,1,2"),
        (("--games", 0), "--games"),
        (("--turn-limit", 0), "--turn-limit"),
    ],
)
def test_bad_input_is_explained(warherald, arguments, words):
    ran = warherald(*RTS, *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err
