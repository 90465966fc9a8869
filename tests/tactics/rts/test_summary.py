import gc

from rules.rts.events import Attacked, TurnBegan, UnitChanged
from rules.rts.state import World
from tactics.rts.summary import Killer, summarise
from tests.render.rts.boards import long_game
from tests.rules.rts.table import MARINE, Table


def kill(table, attacker, victim, slain=1):
    return Attacked(table.field.who(attacker), table.field.who(victim), "Gun", (), slain, slain)


def test_income_and_army_follow_a_real_game():
    steps = long_game()
    last = steps[-1][0]
    summary = summarise(last.setup, ((campaign.world, events) for campaign, events in steps))
    paid = [event for _, events in steps for event in events if isinstance(event, TurnBegan)]
    for seat, player in enumerate(last.world.players):
        assert summary.income[seat] == [event.income for event in paid if event.seat == seat]
        assert len(summary.army[seat]) == player.turns
        assert 0 < summary.army[seat][0] <= last.setup.codex.economy.starting_points
        assert max(summary.army[seat]) > 500
    points = [killer.points for killer in summary.deadliest]
    assert len(points) == 5
    assert points == sorted(points, reverse=True)


def test_a_label_used_again_starts_a_new_tally():
    table = Table()
    foe, first = table.squad(1, 40, 20, MARINE, 9), table.squad(0, 30, 20, MARINE)
    steps = [(table.world.copy(), [kill(table, first, foe)])]
    last_shot = kill(table, first, foe, 2)
    table.field.remove(first)
    steps.append((table.world.copy(), [last_shot]))
    second = table.squad(0, 30, 20, MARINE)
    second.label = first.label
    steps.append((table.world.copy(), [kill(table, second, foe)]))
    assert summarise(table.setup, steps).deadliest == [
        Killer(0, first.label, MARINE, "troops", 3, 42),
        Killer(0, first.label, MARINE, "troops", 1, 14),
    ]


def test_duels_and_buildings_felled_count_but_not_friendly_fire_or_a_buildings_guns():
    table = Table()
    hero, friend = table.squad(0, 30, 20, "Captain"), table.squad(0, 20, 20, MARINE)
    foe, who = table.squad(1, 40, 20, "Chaplain"), table.field.who
    events = [
        kill(table, friend, hero),
        kill(table, table.home, foe),
        kill(table, hero, table.homes[1]),
        UnitChanged(who(foe), "destroyed"),
        UnitChanged(who(hero), "won-duel"),
    ]
    points = table.field.kit(table.homes[1]).points + 90
    [killer] = summarise(table.setup, [(table.world, events)]).deadliest
    assert killer == Killer(0, hero.label, "Captain", "character", 2, points)


def test_worlds_are_let_go_as_it_reads():
    table, counts = Table(), []

    def steps():
        for number in range(30):
            if number in (5, 29):
                counts.append(sum(isinstance(each, World) for each in gc.get_objects()))
            yield table.world.copy(), []

    summarise(table.setup, steps())
    assert counts[1] <= counts[0]
