import io

import pytest
from PIL import Image

from render.canvas import SIDES
from render.rts import alt_text
from render.rts.summary import draw_summary, scale_top
from rules.rts import game
from tests.render.rts.boards import NAMES, opening

RISING, FLAT = list(range(0, 200, 10)), [40] * 20
KILLER = 1, "S128", "Ork Boy", "troops", 7, 98


def drawn(income, army, deadliest=()):
    data = draw_summary(game.view(opening(), None), NAMES, income, army, deadliest)
    return Image.open(io.BytesIO(data)).convert("RGB")


def height_of_line(image, x, seat):
    def is_side(y):
        return all(
            abs(a - b) < 20 for a, b in zip(image.getpixel((x, y)), SIDES[seat], strict=True)
        )

    return -next(filter(is_side, range(130, 480)))


def test_each_side_has_its_line_in_each_chart():
    image = drawn([RISING, FLAT], [FLAT, RISING])
    assert height_of_line(image, 470, 0) > height_of_line(image, 470, 1) + 100
    assert height_of_line(image, 1000, 1) > height_of_line(image, 1000, 0) + 100


def test_a_game_conceded_at_once_and_a_long_name_still_draw():
    empty = drawn([[0], []], [[0], []])
    full = drawn([RISING, FLAT], [FLAT, RISING], [(0, "S1", "W" * 500, "tank", 1, 1)] * 9)
    assert empty.height < full.height < full.width


@pytest.mark.parametrize(("most", "top"), [(0, 10), (74, 80), (100, 100), (101, 160), (3150, 4000)])
def test_the_scale_ends_at_a_round_number(most, top):
    assert scale_top(most) == top


def test_the_alt_text_has_the_peaks_and_the_deadliest():
    assert alt_text.of_summary(NAMES, [RISING, FLAT], [FLAT, RISING], [KILLER]) == (
        "Income and army over time. Ada peaked at 190 a turn and 40 points. "
        "Brook peaked at 40 a turn and 190 points. "
        "The deadliest squad was Brook's Ork Boy (S128), with 7 kills."
    )
