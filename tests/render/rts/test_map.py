import io
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from render.canvas import SIDES
from render.rts import SIDE_MARKS, draw_map, map_image
from render.rts.drawing.window import WHOLE, round_about
from render.rts.layers.ground import BORDER
from render.rts.layers.models import base
from render.rts.layers.reach import reach_of
from render.rts.picture import map_scene
from rules.rts import game, lattice
from rules.rts.field import Field
from rules.rts.geometry import HEIGHT, WIDTH, Shape
from rules.rts.orders import Construct, GoTo
from rules.rts.state import Terrain, Trail
from tests.render.rts.boards import NAMES, add_building, add_squad, bare, crowded, opening


def picture(campaign, viewer=0, names=NAMES):
    return map_image(game.view(campaign, viewer), names)


def board(campaign, viewer=0):
    """Without the legend, which changes along with most things."""
    width, height = WHOLE.size
    return picture(campaign, viewer).crop((BORDER, BORDER, BORDER + width, BORDER + height))


def drawn(campaign, **options):
    return Image.open(io.BytesIO(draw_map(game.view(campaign, 0), NAMES, **options)))


def changed(before, after):
    return ImageChops.difference(before, after).getbbox()


def reach(campaign, squad):
    return reach_of(Field(campaign.setup, campaign.world), squad)


def covers(found, x, y):
    return bool(found.cells & lattice.cell_at(x * 100, y * 100))


@pytest.fixture(scope="module")
def crowd():
    return crowded()


def test_the_fullest_map_is_a_small_palette_png(crowd):
    assert sum(len(squad.models) for squad in crowd.world.squads) == 600
    data = draw_map(game.view(crowd, None), NAMES)
    image = Image.open(io.BytesIO(data))
    assert (image.format, image.mode) == ("PNG", "P")
    assert len(data) < 300_000


def test_even_the_fullest_pictures_are_near_square(crowd):
    for options in ({}, {"zoom": Shape(3600, 2400)}, {"squad": crowd.world.squads[0].id}):
        image = drawn(crowd, **options)
        assert image.height <= 1.1 * image.width


def test_sides_differ_in_shape_without_their_colours():
    def silhouette(seat):
        sprite = base(seat, "model", WHOLE.length(50))
        grey = Image.alpha_composite(Image.new("RGBA", sprite.size, "black"), sprite).convert("L")
        brightest = grey.getextrema()[1]
        return grey.point(lambda value: 255 * (2 * value > brightest))

    for one, other in combinations(map(silhouette, range(4)), 2):
        assert ImageChops.difference(one, other).histogram()[255] >= 12
    assert len(set(SIDE_MARKS)) == len(SIDES)


def test_every_kind_of_building_and_every_hull_point_has_its_own_look():
    campaign = bare()
    building, looks = add_building(campaign, 0, "elites", 30, 20), []
    for kind in campaign.setup.codex.buildings:
        for wounds in range(1, kind.hull_points + 1):
            building.kind, building.wounds = kind.key, wounds
            looks.append(board(campaign).crop(WHOLE.box(building)).tobytes())
    assert len(set(looks)) == len(looks) > 20


@pytest.mark.parametrize("change", [{"wounds": 2}, {"turns_left": 1}])
def test_a_building_shows_its_state_where_it_stands(change):
    campaign = bare()
    building = add_building(campaign, 0, "elites", 30, 20)
    before = board(campaign)
    for name, value in change.items():
        setattr(building, name, value)
    left, top, right, low = changed(before, board(campaign))
    room = WHOLE.box(building, 8)
    assert room[0] <= left < right <= room[2]
    assert room[1] <= top < low <= room[3]


def test_a_garrison_has_its_token_beside_its_building_and_no_models_outside():
    campaign = bare()
    before, home = board(campaign), campaign.world.buildings[0]
    add_squad(campaign, 0, "Scout", 3, 40, 30).inside = home.id
    assert changed(before, board(campaign))[2] <= WHOLE.box(home, 110)[2]


def test_each_state_trail_and_terrain_has_its_own_look():
    def variant(fleeing=False, foes=(), trail=None, terrain=None):
        campaign = bare()
        squad = add_squad(campaign, 0, "Scout", 5, 20, 20)
        squad.fleeing, squad.foes = fleeing, list(foes)
        campaign.world.trails = [Trail(0, trail, (3000, 900), (4000, 900))] if trail else []
        campaign.world.terrain = [Terrain(5000, 900, 200, kind=terrain)] if terrain else []
        return map_scene(game.view(campaign, 0), WHOLE).board.image.tobytes()

    looks = [variant(), variant(fleeing=True), variant(foes=[1])]
    looks += [variant(trail=kind) for kind in ("move", "fire", "charge")]
    looks += [variant(terrain=kind) for kind in ("wood", "ruin", "rock", "wreck", "crater")]
    assert len(set(looks)) == len(looks)


def test_only_their_owner_sees_standing_orders():
    campaign = bare()
    squad = add_squad(campaign, 0, "Scout", 5, 20, 20)
    before = {viewer: picture(campaign, viewer) for viewer in (0, 1, None)}
    squad.task = GoTo(5000, 3000)
    assert [v for v in before if changed(before[v], picture(campaign, v))] == [0]


@pytest.mark.parametrize(
    ("x", "y", "corner"), [(0, 0, (0, 0)), (WIDTH, HEIGHT, (8, 5)), (3700, 2500, (4, 3))]
)
def test_a_zoom_stays_on_the_board(crowd, x, y, corner):
    assert round_about(Shape(x, y))[:2] == corner
    assert drawn(crowd, zoom=Shape(x, y)).tobytes() != drawn(crowd).tobytes()


def test_reach_and_site_are_drawn_where_they_are():
    campaign = bare()
    squad = add_squad(campaign, 0, "Scout", 1, 20, 20)

    def brightness(x, y, **options):
        across, down = WHOLE.at(x, y)
        scene = map_scene(game.view(campaign, 0), WHOLE, **options)
        return scene.board.image.convert("L").getpixel((across, down))

    assert brightness(2050, 2450, squad=squad.id) > brightness(2050, 2450) + 30
    assert abs(brightness(2050, 3250, squad=squad.id) - brightness(2050, 3250)) < 10
    site = Construct("elites", 5000, 1500)
    assert brightness(5000, 1630, site=site) > brightness(5000, 1630) + 30


def test_a_squad_that_is_gone_gets_the_plain_map():
    assert drawn(opening(), squad=999).tobytes() == drawn(opening()).tobytes()


def test_walkers_go_round_buildings_and_flyers_over_them():
    campaign = bare()
    for y in (8, 14, 20, 26, 32):
        add_building(campaign, 1, "troops-hq", 30, y)
    tank = reach(campaign, add_squad(campaign, 0, "Predator", 1, 25, 17))
    flyer = reach(campaign, add_squad(campaign, 0, "Assault Marine", 1, 26, 21))
    assert covers(tank, 14, 17)
    assert not covers(tank, 34, 17)
    assert covers(flyer, 34, 21)
    assert not covers(flyer, 30, 21)


def test_a_garrison_moves_from_the_doors_and_a_squad_in_melee_not_at_all():
    campaign = bare()
    squad = add_squad(campaign, 0, "Scout", 3, 40, 30)
    squad.inside = campaign.world.buildings[0].id
    assert covers(reach(campaign, squad), 16, 6)
    assert drawn(campaign, squad=squad.id, zoom=Shape(600, 600)).height > 900
    squad.inside, squad.foes = None, [1]
    assert reach(campaign, squad).cells == 0


@pytest.mark.parametrize(
    "name", ["W" * 5000, "a\nb\r\tc\0", "", "\u202e\u200b", "皇帝 🔥", "e" + "\u0301" * 200]
)
def test_no_name_spills_out_of_its_place(name):
    campaign = opening()
    usual, odd = picture(campaign), picture(campaign, names=[name, NAMES[1]])
    _, top, right, _ = changed(usual, odd)
    assert top > BORDER + WHOLE.size[1]
    assert right < usual.width // 2


def test_accents_are_drawn_however_they_were_typed():
    plain, composed, combined, unknown = (
        picture(opening(), names=[name, "B"]) for name in ("Zoe", "Zoë", "Zoe\u0308", "Zo?")
    )
    assert changed(plain, composed)
    assert changed(unknown, composed)
    assert not changed(composed, combined)


def test_drawing_leaves_the_view_and_the_caches_as_they_were(crowd):
    view = game.view(crowd, 0)
    first, world = draw_map(view, NAMES), view.world.copy()
    with ThreadPoolExecutor(1) as worker:
        site = Construct("elites", 3000, 2000)
        worker.submit(draw_map, view, NAMES, squad=world.squads[0].id, site=site).result()
    assert view.world == world
    assert draw_map(view, NAMES) == first
