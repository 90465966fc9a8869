"""A crowded map, in seeded skirmishes of two against two."""

from functools import cache

import pytest

from render.rts import find_fight
from render.rts.crowding import DETAILS, is_crowded
from render.rts.drawing.window import WHOLE, round_about
from render.rts.graves import find_graves
from render.rts.layers.contested import signpost
from render.rts.picture import bare_page, close_up_page, key_to, map_scene, page
from rules.dice import seeded
from rules.rts import codex, game
from rules.rts.field import middle
from rules.rts.presets import PRESETS, make_setup
from rules.rts.skirmish import scoring
from tactics.rts.computers import COMMANDERS, play
from tests.render.rts.boards import FACTIONS, NAMES, opening


@cache
def rounds():
    """By its number, each of the first five as it begins: a spectator's view, and the events."""
    options, found, events = PRESETS["skirmish"].options, {}, []
    setup = make_setup(options, codex.standard(), FACTIONS, "crowd", (1, 1, 2, 2))
    for campaign, _, _, new in play(setup, [COMMANDERS["hard"]] * 4, seeded(0), seeded(1)):
        events = events + new
        found.setdefault(campaign.world.turn, (game.view(campaign, None), events))
        if len(found) == 5:
            break
    return found


def scenes(number):
    view, events = rounds()[number]
    fight, graves = find_fight(view, events), find_graves(view, events)
    whole = map_scene(view, WHOLE, fight=fight, graves=graves)
    return view, whole, map_scene(view, fight, graves=graves)


def ends_with(image, foot):
    return image.crop((0, image.height - foot.height, *image.size)).tobytes() == foot.tobytes()


def test_a_classic_opening_is_not_crowded_and_a_skirmish_of_four_is():
    assert not is_crowded(opening(4).world)
    assert is_crowded(rounds()[3][0].world)


@pytest.mark.parametrize("number", [3, 4, 5])
def test_nothing_covers_a_contested_mines_name_or_its_holders(number):
    view, whole, _ = scenes(number)
    for mine in scoring.contested(view.world):
        sprite = signpost(mine.label, scoring.holders(view.field(), mine), 42)
        box = whole.board.fit(sprite.size, WHOLE.at(mine.x, mine.y))
        drawn = whole.board.image.crop(box)
        inside = 8, 8, sprite.width - 8, sprite.height - 8
        assert drawn.crop(inside).tobytes() == sprite.convert("RGB").crop(inside).tobytes()
    assert {each.squad for each in whole.placed} == {squad.id for squad in view.world.squads}


def test_a_signpost_tells_every_holder_apart_in_grey():
    holders = (), (0,), (1,), (0, 1), (0, 2), (0, 1, 2)
    assert len({signpost("M5", h, 42).convert("L").tobytes() for h in holders}) == len(holders)


@pytest.mark.parametrize("number", [4, 5])
def test_the_close_up_has_and_keys_what_the_whole_map_leaves_out(number):
    view, whole, close = scenes(number)
    assert whole.board.marks & DETAILS <= {"stalk"}
    assert {"model", "fire"} <= close.board.marks
    assert close.board.marks - DETAILS <= whole.board.marks
    foot = key_to(close.board.marks & DETAILS, view, small=True)
    assert ends_with(close_up_page(close, view), foot)
    assert ends_with(page(whole, view, NAMES), key_to(whole.board.marks, view, small=True))


def test_a_sparse_close_up_has_no_key():
    view = game.view(opening(), None)
    scene = map_scene(view, round_about(middle(view.world.squads[0])))
    assert close_up_page(scene, view).size == bare_page(scene).size


def test_only_the_hurt_have_bars_and_miners_have_labels_only_in_a_zoom_or_when_chosen():
    view, whole, _ = scenes(5)
    full = [each.token for each in whole.placed if not each.token.brief]
    assert {token.has_bar for token in full} == {True, False}
    assert all(token.has_bar == (token.wounds < token.full_wounds) for token in full)
    miner = next(each for each in whole.placed if each.token.is_minor)
    zoom = map_scene(view, round_about(middle(view.field().squad(miner.squad))))
    chosen = map_scene(view, WHOLE, miner.squad)
    assert "model" in chosen.board.marks
    for scene in (zoom, chosen):
        [named] = (each for each in scene.placed if each.squad == miner.squad)
        assert miner.sprite.width < 52 < named.sprite.width
