import io

from PIL import Image

from render.awards import WIDTH, Plaque, draw_awards
from render.canvas import PAPER


def drawn(plaques, season="Winter War"):
    return Image.open(io.BytesIO(draw_awards(season, "Season 1", plaques))).convert("RGB")


def plaque(*holders, is_major=False):
    return Plaque("trophy", "Balanced Ceramite champion", holders, "rated 1138", is_major)


def test_long_names_stay_inside_their_plaques():
    image = drawn([plaque("W" * 32, "M" * 32), plaque("W" * 32)], "W" * 32)
    for x in (WIDTH // 2, WIDTH - 3):
        gutter = image.crop((x, 120, x + 1, image.height))
        assert gutter.getcolors() == [
            (gutter.height, Image.new("RGB", (1, 1), PAPER).getpixel((0, 0)))
        ]


def test_every_award_at_once_fits_one_phone_screen():
    image = drawn([plaque("alice", is_major=True)] * 10 + [plaque("bob")] * 4)
    assert image.height <= 1.5 * image.width


def test_a_name_that_the_font_lacks_is_left_to_the_text():
    assert drawn([plaque("戦争の使者")]).tobytes() == drawn([plaque("(named below)")]).tobytes()
    assert drawn([plaque("alice")]).tobytes() != drawn([plaque("bob")]).tobytes()
