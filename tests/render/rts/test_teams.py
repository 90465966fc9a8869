"""Teams, and the orders that let a squad look after itself, on the map."""

import pytest
from msgspec.structs import replace

from render.rts import map_image, strips
from render.rts.allies import with_allied_plans
from render.rts.drawing.window import WHOLE
from render.rts.picture import map_scene
from rules.dice import seeded
from rules.rts import editions, game
from rules.rts.orders import Assign, FallBack, GoTo, GuardFriend, GuardPlace, Hold, KeepDistance
from rules.rts.state import Caution
from tests.render.rts.boards import NAMES, add_squad, opening


@pytest.mark.parametrize(
    ("teams", "rimmed"),
    [((7, 3, 7, 3), {1, 3}), ((1, 2, 3, 3), {2, 3}), ((1, 2, 2, 2), {1, 2, 3}), ((), set())],
)
def test_the_first_team_with_allies_has_the_white_rim(teams, rimmed):
    campaign = opening(4, teams=teams)
    scene = map_scene(game.view(campaign, None), WHOLE)
    assert {each.token.seat for each in scene.placed if each.token.rimmed} == rimmed
    assert ("rim" in scene.board.marks) == bool(rimmed)
    corners = {b.seat: WHOLE.box(b, 2)[2:] for b in campaign.world.buildings}
    white = {seat for seat, at in corners.items() if scene.board.image.getpixel(at) == (255,) * 3}
    assert white == rimmed


def test_an_allys_planned_move_is_drawn_for_the_team_alone():
    campaign = opening(4, teams=(1, 1, 2, 2), together=True, edition=editions.LATEST)
    squad = add_squad(campaign, 0, "Scout", 4, 30, 20)
    planned, _ = game.apply(campaign, 0, Assign(squad.id, GoTo(5000, 2000)), seeded(0))

    def look(state, seat):
        return map_image(game.view(state, seat), NAMES).tobytes()

    assert [s for s in (0, 1, 2, 3, None) if look(campaign, s) != look(planned, s)] == [0, 1]
    view = game.view(planned, 1)
    assert with_allied_plans(view).squad(squad.id).task == GoTo(5000, 2000)
    assert view.field().squad(squad.id).task == Hold()


def test_an_allys_new_unit_is_not_taken_for_the_viewers_own_of_the_same_id():
    campaign = opening(4, teams=(1, 1, 2, 2))
    theirs = add_squad(campaign, 0, "Scout", 1, 30, 20)
    ours = add_squad(campaign, 1, "Nob", 1, 30, 20)
    plan = Assign(ours.id, GoTo(100, 100)), Assign(theirs.id, GuardFriend(ours.id))
    field = with_allied_plans(replace(game.view(campaign, 1), allied_plans={0: plan}))
    assert field.squad(ours.id).task == field.squad(theirs.id).task == Hold()


def test_each_team_starts_a_row_of_the_players():
    def height(teams):
        return strips.players(game.view(opening(4, teams=teams), None), NAMES).height

    assert height(()) == height((1, 2, 1, 2)) < height((1, 2, 2, 2)) == height((1, 1, 2, 3))


@pytest.mark.parametrize(
    ("task", "marks"),
    [
        (GuardPlace(4000, 2000), {"guarding", "post", "order"}),
        (KeepDistance(), {"distant"}),
        (FallBack(), {"retreating", "order"}),
        (Hold(), {"cautious"}),
    ],
)
def test_an_order_is_marked_for_its_own_team_alone(task, marks):
    campaign = opening(3, teams=(1, 2, 1))
    campaign.world.squads.clear()
    squad = add_squad(campaign, 0, "Scout", 4, 30, 20)
    squad.task, squad.caution = task, Caution(50, 4)
    own, enemy, ally, watcher = (
        map_scene(game.view(campaign, seat), WHOLE).board.marks for seat in (0, 1, 2, None)
    )
    assert own - watcher == ally - watcher == marks
    assert enemy == watcher
