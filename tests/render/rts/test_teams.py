"""Teams, and the orders that let a squad look after itself, on the map."""

import pytest

from render.rts import strips
from render.rts.drawing.window import WHOLE
from render.rts.picture import map_scene
from rules.rts import game
from rules.rts.orders import FallBack, GuardPlace, Hold, KeepDistance
from rules.rts.state import Caution
from tests.render.rts.boards import NAMES, add_squad, opening


def test_every_token_has_its_team_s_badge_but_only_if_there_are_allies():
    scene = map_scene(game.view(opening(4, teams=(7, 3, 7, 3)), None), WHOLE)
    assert {each.token.seat: each.token.team for each in scene.placed} == {0: 2, 1: 1, 2: 2, 3: 1}
    assert {"team 1", "team 2"} <= scene.board.marks
    alone = map_scene(game.view(opening(3, teams=(1, 2, 3)), None), WHOLE)
    assert not any(mark.startswith("team") for mark in alone.board.marks)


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
