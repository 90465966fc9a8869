import io
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from render.duel.animation import MOST_SCENES, highlights
from render.duel.figures.bodies import Pose, figure
from render.duel.figures.looks import Arm, Frame, Head, looks_of
from render.duel.palette import PAINTS, index
from render.duel.scene import Corner, DuelScene, compose, draw_scene
from rules.fighters.assembly import assemble, ready_made
from rules.fighters.catalogue import standard
from rules.fighters.model import Build

FIGHTER = ready_made()[0]
LOOKS = looks_of((FIGHTER, FIGHTER))


def scene(**changes):
    first, second = (Corner(look, "Name", "player", 3, 5) for look in LOOKS)
    return DuelScene((first._replace(**changes), second), 4, True)


def test_every_ready_made_fighter_has_a_look_of_its_own():
    assert len({looks_of((each, FIGHTER))[0] for each in ready_made()}) == len(ready_made())


def test_a_mirror_match_is_fought_in_two_colours_whatever_the_faction():
    invented = [replace(FIGHTER, faction=f"Faction {number}") for number in range(20)]
    pairs = [looks_of((each, each)) for each in (*ready_made(), *invented)]
    assert all(first.livery.main != second.livery.main for first, second in pairs)
    assert len({first for first, _ in pairs[-20:]}) > 8


@pytest.mark.parametrize(("part", "kinds"), [("arm", Arm), ("head", Head), ("frame", Frame)])
def test_each_kind_of_part_is_drawn_differently(part, kinds):
    looks = [LOOKS[0]._replace(**{part: kind}) for kind in get_args(kinds)]
    assert len({figure(look, "guard", False).image.tobytes() for look in looks}) == len(looks)


def test_every_fact_changes_the_picture():
    facts = [
        {"name": "Other"},
        {"player": "other"},
        {"wounds": 2},
        {"most_wounds": 10},
        {"lost": 1},
        {"action": "Lunge"},
        {"action": "Lunge", "won_read": True},
        {"conditions": ("cowed",)},
        {"conditions": ("a", "b", "c", "d")},
        {"chance": 0},
        {"chance": 100},
        *({"pose": pose} for pose in get_args(Pose)),
    ]
    assert len({draw_scene(scene(**fact)) for fact in facts}) == len(facts)


@pytest.mark.parametrize("chance", [10, 50, 90])
def test_the_bar_is_as_long_as_the_chance(chance):
    picture = compose(scene(chance=chance))
    row = picture.crop((0, picture.height - 1, picture.width, picture.height)).tobytes()
    assert row.count(index(PAINTS["blue"])) / picture.width == pytest.approx(chance / 100, abs=0.02)


@pytest.mark.parametrize("name", ["W" * 200, "戦士", "", "\u202e\n\0", "🙂"])
def test_any_name_stays_in_its_own_half(name):
    odd, usual = draw_scene(scene(name=name, player=name, action=name)), draw_scene(scene())
    halves = [Image.open(io.BytesIO(each)).crop((300, 0, 600, 300)) for each in (odd, usual)]
    assert halves[0].tobytes() == halves[1].tobytes()
    assert len(odd) < 30_000


def test_a_long_duels_animation_keeps_its_wounds_and_its_end():
    scenes = [scene(lost=int(turn % 50 == 7))._replace(turn=turn) for turn in range(200)]
    kept = [each.turn for each in highlights(scenes)]
    assert len(kept) == MOST_SCENES
    assert kept == sorted(kept)
    assert {7, 57, 107, 157, 199} <= set(kept)


def test_no_two_bases_that_came_later_look_alike():
    bare = [assemble(Build("Bare", base.name)) for base in standard().bases if base.since]
    assert len({looks_of((each, FIGHTER))[0] for each in bare}) == len(bare)
