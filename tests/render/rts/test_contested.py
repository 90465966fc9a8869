import io

from PIL import Image

from render.canvas import SIDES
from render.rts import alt_text, map_image
from render.rts.drawing.window import WHOLE
from render.rts.picture import map_scene
from render.rts.preview import draw_preview
from rules.rts import game
from rules.rts.codex import standard
from rules.rts.geometry import INCH
from rules.rts.map.layouts import LAYOUTS
from rules.rts.presets import CampaignOptions, make_setup
from tests.rules.rts.skirmish.test_scoring import skirmish


def test_a_mines_ring_takes_its_holders_colour_at_the_range_that_counts():
    table = skirmish()
    assert "contested" in map_scene(game.view(table.campaign, None), WHOLE).board.marks
    table.squad(1, 30, 23)
    board = map_scene(game.view(table.campaign, None), WHOLE).board
    assert {"held", "contested"} & board.marks == {"held"}
    assert board.image.getpixel(WHOLE.at(43 * INCH, 24 * INCH + 20)) == SIDES[1]


def test_the_score_is_drawn_above_the_map_and_told_in_its_alt_text():
    table, names = skirmish(), ["ann", "ben"]
    before = map_image(game.view(table.campaign, None), names)
    table.world.players[1].score = 4
    view = game.view(table.campaign, None)
    strip = 0, 0, before.width, 72
    assert map_image(view, names).crop(strip) != before.crop(strip)
    assert "First to 8 wins: ann 0, ben 4." in alt_text.of_map(view, names)


def test_every_layout_start_and_line_up_has_a_preview_of_its_own():
    def preview(start="skirmish", layout="open", seats=2, teams=()):
        options = CampaignOptions(start, layout=layout)
        return draw_preview(make_setup(options, standard(), ["Orks"] * seats, "seed", teams))

    pictures = [preview(layout=key) for key in LAYOUTS]
    pictures += [preview("classic"), preview(seats=4), preview(seats=4, teams=(1, 2, 1, 2))]
    assert len(set(pictures)) == len(pictures)
    assert Image.open(io.BytesIO(pictures[0])).format == "PNG"
