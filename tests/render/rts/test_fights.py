from render.rts import alt_text, draw_close_up, find_fight
from rules.rts import game
from rules.rts.events import Attacked, TurnBegan, Who
from rules.rts.field import middle
from rules.rts.geometry import Shape
from rules.rts.state import Trail
from tests.render.rts.boards import NAMES, add_squad, bare, long_game


def lock(campaign, unit, count, x, y):
    ours = add_squad(campaign, 0, unit, count, x, y)
    theirs = add_squad(campaign, 1, "Ork Boy", count, x + 2, y)
    ours.foes, theirs.foes = [theirs.id], [ours.id]
    return ours


def shoot(campaign, squad, target):
    start = middle(squad)
    campaign.world.trails.append(
        Trail(squad.seat, "fire", (start.x, start.y), (target.x, target.y))
    )


def test_there_is_a_close_up_just_when_there_is_fighting_and_it_shows_some():
    found = set()
    for campaign, _ in long_game():
        world, fight = campaign.world, find_fight(game.view(campaign, None))
        places = [Shape(*trail.end) for trail in world.trails if trail.kind != "move"]
        places += [middle(squad) for squad in world.squads if squad.foes]
        assert any(map(fight.shows, places)) if fight else not places
        found.add(fight is not None)
    assert found == {True, False}


def test_the_greater_of_two_fights_is_chosen():
    campaign = bare()
    assert draw_close_up(game.view(campaign, 0)) is None
    assert alt_text.of_close_up(game.view(campaign, 0), NAMES) is None
    small, great = lock(campaign, "Scout", 2, 14, 38), lock(campaign, "Terminator", 5, 58, 9)
    view = game.view(campaign, 0)
    assert find_fight(view).shows(middle(great))
    assert not find_fight(view).shows(middle(small))
    assert draw_close_up(view).startswith(b"\x89PNG")
    assert alt_text.of_close_up(view, NAMES) == (
        "The fight in I1 to L3. Ada has 1 squad and 0 buildings. Brook has 1 squad and 0 buildings."
    )
    assert alt_text.of_map(view, NAMES).endswith("1 building. The main fight is in I1 to L3.")


def test_fire_at_a_home_base_outweighs_more_fire_elsewhere():
    campaign = bare()
    home = campaign.world.buildings[0]
    shoot(campaign, add_squad(campaign, 1, "Ork Boy", 5, 14, 10), home)
    shoot(campaign, add_squad(campaign, 1, "Ork Boy", 10, 58, 30), Shape(5200, 3000))
    assert find_fight(game.view(campaign, 0)).shows(home)


def wound(attacker, target, wounds):
    who, whom = (Who(unit.seat, unit.label, "") for unit in (attacker, target))
    return Attacked(who, whom, "Gun", (), wounds)


def test_one_wound_outweighs_any_fire_that_did_nothing():
    campaign = bare()
    great, missed = (
        add_squad(campaign, 0, "Terminator", 5, 50, 9),
        add_squad(campaign, 1, "Nob", 5, 60, 9),
    )
    small, hurt = (
        add_squad(campaign, 0, "Scout", 1, 14, 38),
        add_squad(campaign, 1, "Nob", 1, 24, 38),
    )
    shoot(campaign, great, middle(missed))
    shoot(campaign, small, middle(hurt))
    view, events = game.view(campaign, 0), [wound(great, missed, 0), wound(small, hurt, 1)]
    fight = find_fight(view, events)
    assert fight.shows(middle(hurt))
    assert fight.squares in alt_text.of_map(view, NAMES, events)
    assert fight.squares in alt_text.of_close_up(view, NAMES, events)
    assert draw_close_up(view, events) != draw_close_up(view)
    for harmless in (events[:1], [*events, TurnBegan(1, 1, 0), TurnBegan(0, 2, 0)]):
        assert find_fight(view, harmless).shows(middle(missed))
        assert not find_fight(view, harmless).shows(middle(hurt))


def test_the_close_up_is_where_a_squad_was_hit_and_not_where_it_fled_to():
    campaign = bare()
    firer, fled = (
        add_squad(campaign, 0, "Scout", 3, 14, 24),
        add_squad(campaign, 1, "Nob", 1, 60, 24),
    )
    stood, now = Shape(2000, 2400), middle(fled)
    shoot(campaign, firer, stood)
    campaign.world.trails.append(Trail(1, "move", (stood.x, stood.y), (now.x, now.y)))
    assert find_fight(game.view(campaign, 0), [wound(firer, fled, 1)]).shows(stood)


def test_long_range_fire_widens_the_close_up_to_show_both_ends():
    campaign = bare()
    squad, target = add_squad(campaign, 0, "Scout", 3, 22, 24), Shape(4800, 2400)
    shoot(campaign, squad, target)
    fight = find_fight(game.view(campaign, 0))
    assert fight.shows(middle(squad))
    assert fight.shows(target)
