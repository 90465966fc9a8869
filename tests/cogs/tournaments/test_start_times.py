import pytest

from cogs.tournaments import start_times
from rules.errors import BadInput

NOW, SEVEN_PM_UTC = 1000, 1_804_359_600


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 2 hours", NOW + 7200),
        (" 1 Day 30m", NOW + 88_200),
        ("2027-03-06 19:00", SEVEN_PM_UTC),
        ("2027-03-06 20:00 +01:00", SEVEN_PM_UTC),
        ("2027-03-06 14:00 UTC-05", SEVEN_PM_UTC),
        (f"<t:{SEVEN_PM_UTC}:F>", SEVEN_PM_UTC),
    ],
)
def test_a_delay_a_date_or_a_discord_timestamp(text, moment):
    assert start_times.read(text, NOW) == moment


@pytest.mark.parametrize("text", ["", "soon", "2027-02-30", "-2 hours", "19:00", "2 months"])
def test_anything_else_is_refused(text):
    with pytest.raises(BadInput, match="in 2 hours"):
        start_times.read(text, NOW)
