import pytest

from rules import names


@pytest.mark.parametrize(
    "words",
    [
        "an Elites building",
        "a Troops building",
        "an HQ",
        "a unit",
        "an upgrade",
        "an hour",
        "an 8",
        "a 110",
        "an 11",
    ],
)
def test_the_article_suits_the_first_sound(words):
    assert names.with_article(words.split(" ", 1)[1]) == words


def test_repeats_are_counted_in_order_of_first_mention():
    assert names.tally(["Doombolt", "Smite", "Doombolt"]) == ["2 × Doombolt", "Smite"]
