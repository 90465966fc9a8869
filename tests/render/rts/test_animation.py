import io
from itertools import pairwise

import pytest
from PIL import Image

from render.rts import alt_text
from render.rts.animation import MOST_TURNS, animate, animate_turns
from render.rts.beats import beats_of_turns
from render.rts.losses import losses_between, new_trails
from rules.rts import game
from rules.rts.field import Field, middle
from rules.rts.state import Campaign, Trail
from rules.rts.units import squads
from tests.render.rts.boards import NAMES, add_squad, bare, long_game, opening


def views_of(steps):
    return [game.view(campaign, None) for campaign, _ in steps]


def frames(gif):
    return Image.open(io.BytesIO(gif)).n_frames


@pytest.fixture
def volley():
    """Five Scouts walk 6" and shoot two of five Boyz."""
    before = bare()
    before.world.seat, before.world.players[0].turns = 0, 3
    add_squad(before, 0, "Scout", 5, 20, 20)
    add_squad(before, 1, "Ork Boy", 5, 40, 20)
    after = Campaign(before.setup, before.world.copy())
    scouts, boyz = after.world.squads
    for model in scouts.models:
        model.x += 600
    del boyz.models[:2]
    after.world.players[1].losses, after.world.seat = 2, 1
    moved, fired = ((2000, 2000), (2600, 2000)), ((2600, 2000), (4000, 2000))
    after.world.trails = [Trail(0, "move", *moved), Trail(0, "fire", *fired)]
    return [game.view(before, None), game.view(after, None)]


def test_a_turn_shows_its_moves_then_its_fire_then_its_losses(volley):
    beats = list(beats_of_turns(volley, NAMES))
    phases = {beat.caption: beat.board.marks & {"move", "fire", "slain"} for beat in beats}
    assert list(phases.items()) == [
        ("Turn 3, Ada", set()),
        ("Turn 3, Ada: moves", {"move"}),
        ("Turn 3, Ada: attacks", {"move", "fire"}),
        ("Turn 3, Ada: losses", {"move", "fire", "slain"}),
    ]
    assert frames(animate_turns(volley, NAMES)) == len(beats)
    assert alt_text.of_turns(volley, NAMES) == (
        "An animation of 1 move, 1 volley, 0 charges. Models and buildings lost: Ada 0, Brook 2."
    )


def test_drawing_a_turn_leaves_its_views_alone(volley):
    worlds = [view.world.copy() for view in volley]
    animate_turns(volley, NAMES)
    assert [view.world for view in volley] == worlds


def test_the_losses_shown_add_up_to_each_sides_count():
    total = 0
    for (before, _), (after, _) in pairwise(long_game()):
        losses = losses_between(before.world, after.world)
        for seat, (old, new) in enumerate(
            zip(before.world.players, after.world.players, strict=True)
        ):
            shown = sum(x.number for x in losses if x.kind == "slain" and x.unit.seat == seat)
            # A model that is trained or merges in on the same turn can hide one that fell.
            assert shown <= new.losses - old.losses
            assert shown == new.losses - old.losses or seat == before.world.seat
            total += shown
    assert total > 50


def test_a_merger_is_no_loss_though_the_side_lost_models_elsewhere():
    before = bare()
    for x in (20, 22, 50):
        add_squad(before, 0, "Scout", 3, x, 20)
    field = Field(before.setup, before.world.copy())
    first, second, shot = field.world.squads
    squads.merge(field, first, second)
    shot.models.pop()
    at = middle(shot)
    field.world.players[0].losses, field.world.trails = 1, [Trail(1, "fire", (0, 0), (at.x, at.y))]
    [loss] = losses_between(before.world, field.world)
    assert (loss.unit.id, loss.kind, loss.number) == (shot.id, "slain", 1)


def test_damage_that_kills_nothing_is_shown():
    before = bare().world
    after = before.copy()
    after.buildings[1].wounds -= 2
    assert losses_between(before, after) == [(after.buildings[1], "hurt", 2)]


def test_a_turn_resumed_after_a_duel_does_not_fire_again(volley):
    paused = volley[1].world
    resumed = paused.copy()
    resumed.trails.append(Trail(0, "move", (1, 1), (900, 900)))
    assert new_trails(paused, resumed) == resumed.trails[-1:]


def test_several_turns_play_in_a_row_up_to_a_limit():
    views = views_of(long_game()[40:43])
    apart = [frames(animate_turns(pair, NAMES)) for pair in pairwise(views)]
    assert frames(animate_turns(views, NAMES)) == sum(apart)
    quiet = [game.view(opening(), None)] * 50
    assert frames(animate_turns(quiet, NAMES)) == 2 * MOST_TURNS
    with pytest.raises(ValueError, match="before it and the view after"):
        animate_turns(views[:1], NAMES)


@pytest.mark.parametrize("film", [animate, animate_turns])
def test_frames_are_dropped_to_fit_the_limit(film):
    views = views_of(long_game()[30:34])
    whole = film(views, NAMES)
    small = film(views, NAMES, len(whole) - 1)
    assert len(small) < len(whole)
    assert frames(small) == frames(whole) // 2
