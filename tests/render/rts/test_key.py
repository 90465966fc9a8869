from typing import get_args

from PIL import ImageChops

from render.canvas import PAPER
from render.rts import find_fight, key
from render.rts.crowding import is_crowded
from render.rts.drawing.window import WHOLE, round_about
from render.rts.picture import map_scene, page
from rules.rts import codex, game
from rules.rts.codex import BuildingKey
from rules.rts.geometry import Shape
from rules.rts.orders import Construct, GoTo
from rules.rts.units.roles import role_of
from tests.render.rts.boards import NAMES, add_squad, bare, long_game

EVERYTHING = key.entries(key.WORDS, codex.standard(), {})


def on_the_board(view):
    """Worked out from the world, without the code that draws it."""
    world, field = view.world, view.field()
    marks = {"token", "model", "wounds", "mine"} | {trail.kind for trail in world.trails}
    marks |= {feature.kind for feature in world.terrain} | {b.kind for b in world.buildings}
    marks |= {"unfinished" for building in world.buildings if building.turns_left}
    marks |= {role_of(field, squad) for squad in world.squads}
    marks |= {"melee" for squad in world.squads if squad.foes}
    marks |= {"fleeing" for squad in world.squads if squad.fleeing}
    return marks | {"inside" for squad in world.squads if squad.inside}


def stands_apart(placed):
    (left, top, right, low), (x, y) = placed.box, placed.anchor
    return x < left or x > right or y < top or y > low


def test_the_key_has_every_mark_on_the_map_and_no_other():
    seen = set()
    for campaign, _ in long_game()[::-2]:
        if is_crowded(campaign.world):
            continue
        view = game.view(campaign, None)
        fight = find_fight(view)
        scene = map_scene(view, WHOLE, fight=fight)
        expected = on_the_board(view)
        if fight:
            expected |= {"fight", "stalk"} | map_scene(view, fight).board.marks
        elif all(each.token.brief for each in scene.placed):
            expected.remove("token")
        expected |= {"stalk" for each in scene.placed if stands_apart(each)}
        assert scene.board.marks == expected
        expected |= set() if campaign.result else {"on-turn"}
        foot = key.draw_key(tuple(key.entries(expected, view.setup.codex, {})), 0)
        image = page(scene, view, NAMES)
        assert image.crop((0, image.height - foot.height, *image.size)).tobytes() == foot.tobytes()
        seen |= expected
    assert len(seen) >= 20


def test_a_zoom_keys_its_own_details_and_nothing_that_is_out_of_view():
    campaign = bare()
    add_squad(campaign, 0, "Predator", 1, 30, 20)
    add_squad(campaign, 0, "Captain", 1, 34, 20).models[0].wounds = 1
    add_squad(campaign, 0, "Scout", 1, 30, 24, mining=True).models[0].load = 3
    add_squad(campaign, 0, "Terminator", 1, 66, 4).task = GoTo(6000, 400)
    marks = map_scene(game.view(campaign, 0), round_about(Shape(3200, 2200))).board.marks
    details = {"facing", "wounded", "hauling"}
    assert marks == {"token", "wounds", "tank", "character", "miner", "stalk"} | details


def test_orders_reach_and_sites_are_keyed():
    campaign = bare()
    squad = add_squad(campaign, 0, "Scout", 1, 30, 20)
    squad.task = GoTo(6000, 400)
    scene = map_scene(game.view(campaign, 0), WHOLE, squad.id, Construct("elites", 5000, 1500))
    assert {"order", "reach", "range", "site"} <= scene.board.marks
    assert scene.headings == [
        f'{squad.label} can move 6", and shoots 24"',
        "Proposed: Elites in I3",
    ]


def test_every_mark_has_a_sample_of_its_own():
    samples = [key.sample(mark, 0) for mark, _ in EVERYTHING]
    assert len({sample.tobytes() for sample in samples}) == len(samples)
    assert all(sample.getcolors(1) != [(36 * 36, PAPER)] for sample in samples)
    assert set(get_args(BuildingKey)) <= dict(EVERYTHING).keys()


def test_the_key_grows_to_hold_its_last_entry_and_no_further():
    whole, all_but_one = (key.draw_key(tuple(e), 0) for e in (EVERYTHING, EVERYTHING[:-1]))
    assert whole.size != all_but_one.size or ImageChops.difference(whole, all_but_one).getbbox()
    assert key.draw_key(tuple(EVERYTHING[:3]), 0).height < 60 < whole.height
