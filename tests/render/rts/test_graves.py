from render.rts.drawing.window import WHOLE
from render.rts.graves import find_graves
from render.rts.picture import map_scene
from rules.rts import game
from rules.rts.events import TurnBegan
from rules.rts.field import middle
from rules.rts.geometry import SQUARE, gap
from rules.rts.orders import AttackTarget
from tests.render.rts.boards import long_game
from tests.rules.rts.table import Table, gun


def test_a_squad_that_is_shot_dead_is_marked_where_it_stood_for_one_turn():
    table = Table()
    victim = table.squad(1, 30, 20)
    stood = middle(victim)
    table.squad(0, 20, 20, task=AttackTarget(victim.id, False), weapons=[gun(s=8, ap=1)])
    table.end(always=6)
    view = game.view(table.campaign, None)
    [grave] = find_graves(view, table.events)
    assert (grave.who.label, grave.at.x, grave.at.y) == (victim.label, stood.x, stood.y)
    assert "grave" in map_scene(view, WHOLE, graves=[grave]).board.marks
    assert find_graves(view, [*table.events, TurnBegan(0, 2, 0)]) == []


def test_graves_are_of_the_dead_and_near_where_they_last_stood():
    near, events, before = [], [], {}
    for campaign, new in long_game():
        view, events = game.view(campaign, None), events + new
        now = {unit.label: middle(unit) for unit in view.field().units.values()}
        for who, at in find_graves(view, events):
            assert who.label not in now
            if who.label in before:
                near.append(gap(at, before[who.label]) <= SQUARE)
        before = now
    assert len(near) > 30
    assert sum(near) >= 0.9 * len(near)
