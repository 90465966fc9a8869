from itertools import combinations

import pytest
from PIL import ImageChops

from render.rts import find_fight
from render.rts.drawing.window import WHOLE
from render.rts.key import ROLES
from render.rts.layers.placing import BESIDE, FARTHEST
from render.rts.layers.tokens import Token, plate, sprite_of, token_of
from render.rts.picture import map_scene
from rules.rts import game
from rules.rts.field import Field
from tests.render.rts.boards import FACTIONS, add_squad, bare, crowded, long_game, played

SCOUTS = Token(0, "S128", "troops", 5, 5, 5)


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def assert_tidy(scene, world):
    window = scene.board.window
    boxes, (width, height) = [each.box for each in scene.placed], window.size
    assert all(0 <= b[0] < b[2] <= width and 0 <= b[1] < b[3] <= height for b in boxes)
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(overlap(a, b) for a in boxes for b in scene.board.taken)
    scale = 2 if window.zoomed else 1
    for each in scene.placed:
        squad = next(squad for squad in world.squads if squad.id == each.squad)
        shapes = [b for b in world.buildings if b.id == squad.inside] or squad.models
        reach = scale * (FARTHEST if each.token.brief else BESIDE) + 1
        assert any(overlap(each.box, window.box(shape, reach)) for shape in shapes)
    if not window.zoomed:
        assert not any(overlap(a, window.box(b)) for a in boxes for b in world.buildings)


@pytest.mark.parametrize("players", [2, 4])
def test_every_squad_has_a_token_that_covers_no_other_even_with_long_labels(players):
    steps = long_game() if players == 2 else played(*FACTIONS, turns=25)
    assert max(len(campaign.world.squads) for campaign, _ in steps) >= 25
    for campaign, _ in steps[::-5]:
        view = game.view(campaign, None)
        for number, squad in enumerate(view.world.squads):
            squad.label = f"S{100 + number}"
        scene = map_scene(view, WHOLE)
        assert {each.squad for each in scene.placed} == {s.id for s in view.world.squads}
        assert_tidy(scene, view.world)
        if fight := find_fight(view):
            close_up = map_scene(view, fight)
            assert close_up.left_out == 0
            assert_tidy(close_up, view.world)


def test_with_600_models_nearly_all_have_tokens_and_the_rest_are_counted():
    view = game.view(crowded(), None)
    scene = map_scene(view, WHOLE)
    assert len(scene.placed) + scene.left_out == len(view.world.squads)
    assert scene.left_out <= len(scene.placed) // 20
    assert_tidy(scene, view.world)


def test_a_lone_squads_token_stands_on_it():
    campaign = bare()
    model = add_squad(campaign, 0, "Captain", 1, 30, 20).models[0]
    [placed] = map_scene(game.view(campaign, 0), WHOLE).placed
    assert overlap(placed.box, WHOLE.box(model))


def test_a_tokens_bar_has_the_wounds_of_its_living_models_as_its_datasheet_does():
    campaign = bare()
    squad = add_squad(campaign, 1, "Nob", 4, 30, 20)
    squad.models.pop()
    squad.models[0].wounds = 1
    token = token_of(Field(campaign.setup, campaign.world), squad)
    assert token == Token(1, squad.label, "elite", 3, 5, 6)


def test_every_fact_on_a_token_changes_its_look_in_grey():
    changes = [{}, {"label": "S129"}, {"models": 6}, {"wounds": 4}, {"chosen": True}]
    changes += [{"brief": True}, {"brief": True, "label": "S129"}, {"brief": True, "role": "miner"}]
    changes += [{"rimmed": True}, {"rimmed": True, "chosen": True}, {"rimmed": True, "brief": True}]
    changes += [{"role": role} for role in ROLES if role != SCOUTS.role]
    changes += [{"state": state} for state in ("melee", "fleeing", "inside")]
    changes += [{"wounds": wounds, "full_wounds": 60} for wounds in (59, 60)]
    looks = {sprite_of(SCOUTS._replace(**change), 24).convert("L").tobytes() for change in changes}
    assert len(looks) == len(changes)


def test_sides_tokens_differ_in_outline():
    outlines = [plate(seat, (70, 62), 30, 26).getchannel("A") for seat in range(4)]
    for one, other in combinations(outlines, 2):
        assert sum(ImageChops.difference(one, other).histogram()[128:]) >= 150
