"""The computers in a skirmish, and in teams."""

from functools import partial

import pytest

from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.rts import game
from rules.rts.geometry import Shape, closest
from rules.rts.orders import Assign, AttackTarget, Construct, GoTo, Hold, Research, Train
from rules.rts.presets import CampaignOptions, make_setup
from tactics.rts.computers import COMMANDERS
from tactics.rts.computers.skills.investing import INVESTMENTS
from tests.dice import Always
from tests.rules.rts.skirmish.test_scoring import skirmish
from tests.rules.rts.table import MARINE
from tests.tactics.rts.test_computers import EASY, checked
from tests.tactics.rts.test_hard import HARD, orders_of, tasks_of
from tests.tactics.rts.test_rush_and_turtle import idle


def setup_of(*factions, teams=(), **options):
    options = CampaignOptions("skirmish", **options)
    return make_setup(options, balanced().codex, factions, "1", teams)


@pytest.mark.parametrize("level", ["easy", "hard", "turtle"])
def test_it_wins_by_the_mines_against_a_player_who_waits(level):
    campaign, _ = checked(setup_of("Tau", "Eldar", layout="front"), [COMMANDERS[level], idle])
    assert (campaign.result.winner, campaign.result.reason) == (0, "mines")


@pytest.mark.parametrize(("guarded", "free"), [(0, 1), (1, 0)])
def test_hard_goes_to_the_mine_that_it_can_win(guarded, free):
    table = skirmish(25, 47)
    mines = table.world.mines
    squad = table.squad(0, 30, 8, MARINE, 3)
    table.squad(1, mines[guarded].x // 100, 29, MARINE, 8)
    task = tasks_of(table)[squad.id]
    assert isinstance(task, GoTo)
    assert closest(mines, Shape(task.x, task.y)) == mines[free]


def test_hard_goes_after_a_gun_that_shells_its_base_from_afar():
    table = skirmish(faction="Tau")
    squad = table.squad(0, 20, 20, "Crisis Suit", 3)
    gun = table.squad(1, 60, 8, "Hammerhead Gunship")
    assert tasks_of(table)[squad.id] == AttackTarget(gun.id)


@pytest.mark.parametrize("forgone", [None, *INVESTMENTS])
def test_hard_invests_in_all_that_it_does_not_forgo(forgone):
    setup = setup_of("Tau", "Space Marines")
    _, orders = checked(setup, [partial(HARD, without=[forgone]), EASY])
    made = {
        "mining": any(isinstance(order, Train) and order.mining for order in orders),
        "building": any(isinstance(order, Construct) for order in orders),
        "research": any(isinstance(order, Research) for order in orders),
    }
    assert not made.pop(forgone, False)
    assert forgone or all(made.values())


def test_two_hard_beat_two_easy_with_turns_together():
    winners = []
    for faction in ("Eldar", "Orks", "Space Marines", "Tau", "Tyranids"):
        setup = setup_of(*[faction] * 4, teams=(1, 2, 1, 2), together=True, layout="front")
        campaign, _ = checked(setup, [EASY, HARD, EASY, HARD])
        winners.append(game.standings(campaign).winners)
    assert winners.count((1, 3)) > len(winners) / 2


def test_hard_with_full_queues_builds_rather_than_hoard():
    table = skirmish(pool=300, ages=(2, 3))
    table.miners(table.mine(), 12)
    table.squad(1, 56, 30, MARINE, 5)
    assert orders_of(table, Construct)


def test_hard_buys_only_fighters_when_nothing_else_could_pay_in_time():
    table = skirmish(pool=300, ages=(2,), turn_limit=2)
    table.miners(table.mine(), 12)
    table.squad(1, 56, 30, MARINE, 5)
    assert not orders_of(table, Construct | Research)
    assert orders_of(table, Train)


@pytest.mark.parametrize(("turn_limit", "advances"), [(15, False), (2, True)])
def test_hard_keeps_away_from_a_far_stronger_guard_until_its_last_chance(turn_limit, advances):
    table = skirmish(turn_limit=turn_limit)
    squad = table.squad(0, 16, 20, MARINE, 3)
    table.squad(1, 40, 20, MARINE, 9)
    mine = table.world.mines[0]
    assert (tasks_of(table)[squad.id] == GoTo(mine.x, mine.y)) == advances


def test_hard_counts_on_an_ally_to_take_a_mine_that_neither_could_alone():
    table = skirmish(seats=3, teams=(1, 2, 1))
    squad = table.squad(0, 16, 20, MARINE, 5)
    table.squad(2, 16, 30, MARINE, 5)
    table.squad(1, 40, 20, MARINE, 9)
    mine = table.world.mines[0]
    assert tasks_of(table)[squad.id] == GoTo(mine.x, mine.y)


def test_hard_does_not_leave_a_mine_to_charge_an_enemy_who_only_passes():
    table = skirmish(60, faction="Eldar")
    mine = table.world.mines[0]
    squad = table.squad(0, mine.x // 100 - 6, mine.y // 100 - 1, "Howling Banshee", 3)
    table.squad(1, mine.x // 100 - 17, mine.y // 100, "Guardian", 1)
    assert tasks_of(table).get(squad.id, Hold()) == Hold()


def test_hard_charges_an_enemy_whom_it_meets_on_the_way_to_a_mine():
    table = skirmish(60, faction="Eldar")
    squad = table.squad(0, 30, 30, "Howling Banshee", 8)
    passer = table.squad(1, 38, 32, "Guardian", 3)
    assert tasks_of(table)[squad.id] == AttackTarget(passer.id)


@pytest.mark.parametrize("seat", range(3))
def test_on_the_triangle_hard_opens_towards_either_of_its_mines(seat):
    def openings(face):
        # An army that splits between both may do so whichever it serves first.
        for faction in ("Dark Eldar", "Imperial Guard", "Necrons", "Orks", "Tau"):
            campaign, _ = game.start(setup_of(*[faction] * 3, together=True), seeded(1))
            orders = HARD(game.view(campaign, seat), Always(face)).first
            yield [order.task for order in orders if isinstance(order, Assign)]

    assert list(openings(1)) != list(openings(2))
