from render.rts import alt_text
from render.rts.threats import MOST_SHOWN, draw_threats, threat_scene
from rules.rts import game
from tactics.rts.threats import danger_to
from tests.render.rts.boards import NAMES, add_building, add_squad, bare


def scene_for(campaign, unit):
    view = game.view(campaign, 0)
    danger = danger_to(view, unit.id)
    assert draw_threats(view, NAMES, unit.id, danger.threats, danger.share).startswith(b"\x89PNG")
    return threat_scene(view, unit.id, danger.threats, danger.share), danger


def test_only_the_squad_and_its_threats_have_tokens():
    campaign = bare()
    scouts = add_squad(campaign, 0, "Scout", 10, 30, 20)
    boyz = add_squad(campaign, 1, "Ork Boy", 5, 40, 20)
    add_squad(campaign, 1, "Gretchin", 5, 56, 8)
    scene, danger = scene_for(campaign, scouts)
    tokens = {each.squad: each.token for each in scene.placed}
    assert tokens.keys() == {scouts.id, boyz.id}
    assert tokens[scouts.id].chosen
    assert tokens[boyz.id].threat == str(round(danger.wounds))
    assert {"fire", "charge", "hurt"} <= scene.board.marks
    assert scene.headings == [
        f"{scouts.label} may lose {round(danger.wounds)} wounds if its one threat attacks"
    ]
    assert alt_text.of_threats(game.view(campaign, 0), scouts.id, danger.threats) == (
        f"Threats to {scouts.label} next turn: 1. "
        f"Can shoot it: {boyz.label}. Can charge it: {boyz.label}."
    )


def test_a_building_can_threaten_a_building():
    campaign = bare()
    ours = add_building(campaign, 0, "resource-dump", 30, 20)
    add_building(campaign, 1, "elites", 40, 20)
    view = game.view(campaign, 0)
    scene = threat_scene(view, ours.id, [(view.world.buildings[-1].id, True, 0, False, 0.4)], 0.1)
    assert {"fire", "hurt"} <= scene.board.marks
    assert "charge" not in scene.board.marks


def test_a_safe_squad_is_said_to_be_and_a_dead_one_gets_the_plain_map():
    campaign = bare()
    scouts = add_squad(campaign, 0, "Scout", 5, 14, 8)
    scene, _ = scene_for(campaign, scouts)
    assert scene.headings == [f"Nothing can reach {scouts.label} next turn"]
    assert not threat_scene(game.view(campaign, 0), 999, [], 0).headings


def test_of_many_threats_the_worst_are_drawn_and_all_are_counted():
    campaign = bare()
    scouts = add_squad(campaign, 0, "Scout", 1, 30, 20)
    for number in range(12):
        add_squad(campaign, 1, "Ork Boy", 1 + number // 4, 40, 9 + 2 * number)
    scene, danger = scene_for(campaign, scouts)
    worst = {threat.enemy for threat in danger.threats[:MOST_SHOWN]}
    assert {each.squad for each in scene.placed} == worst | {scouts.id}
    assert "all 12 threats" in scene.headings[0]
