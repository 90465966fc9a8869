import pytest
from msgspec.structs import replace

from rules.rts import game
from rules.rts.orders import GoTo, GuardPlace
from tactics.rts import race
from tactics.rts.advice import advise
from tactics.rts.regrets import regrets
from tests.rules.rts.skirmish.test_scoring import skirmish
from tests.rules.rts.table import Table


def warned_of(table):
    return [regret.key for regret in regrets(game.view(table.campaign, 0), 0)]


def test_an_army_with_no_mine_is_told_first_and_warned_until_it_sets_out():
    table = skirmish(25, 47)
    squad, (near, far) = table.squad(0, 10, 10), table.world.mines
    assert advise(game.view(table.campaign, 0), 0)[0] == race.NoMineInHand(near, [squad])
    assert warned_of(table) == ["no-mine"]
    squad.task = GoTo(near.x, near.y)
    assert (race.advise(table.field, 0), warned_of(table)) == ([race.MineToTake(far, 0, 0, 0)], [])


def test_a_squad_sent_to_a_mine_ends_up_holding_it():
    table = skirmish()
    [mine] = table.world.mines
    table.squad(0, 22, 20, count=5, task=GoTo(mine.x, mine.y))
    table.round(3)
    assert table.player.score > 0
    assert race.advise(table.field, 0) == []


def test_the_hint_says_how_far_ahead_the_enemy_is_at_a_mine():
    table = skirmish(25, 47)
    table.squad(0, 20, 23)
    table.squad(0, 42, 23, points=10)
    table.squad(1, 51, 23, points=35)
    assert race.advise(table.field, 0) == [race.MineToTake(table.world.mines[1], 10, 35, 0)]


def test_the_hint_is_for_the_mine_lost_most_narrowly_even_if_it_is_guarded_or_further():
    table = skirmish(25, 47)
    far = table.world.mines[1]
    table.squad(1, 20, 23, points=371)
    table.squad(1, 51, 23, points=86)
    table.squad(0, 42, 23, points=80, task=GuardPlace(far.x, far.y))
    table.squad(0, 40, 5, points=40, task=GoTo(far.x, far.y))
    assert race.advise(table.field, 0) == [race.MineToTake(far, 80, 86, 40)]


@pytest.mark.parametrize(
    ("x", "help_is_near", "is_at_risk"), [(47, False, True), (55, False, False), (47, True, False)]
)
def test_a_mine_is_at_risk_if_one_enemy_move_could_outweigh_us(x, help_is_near, is_at_risk):
    table = skirmish()
    [mine] = table.world.mines
    table.squad(0, 30, 23, points=20)
    table.squad(0, 24, 23, points=20, task=GoTo(mine.x, mine.y) if help_is_near else None)
    table.squad(1, x, 23, points=30)
    assert race.advise(table.field, 0) == ([race.MineAtRisk(mine, 20, 30)] if is_at_risk else [])


def test_an_enemy_one_round_from_the_target_is_a_warning():
    table = skirmish()
    table.squad(1, 30, 23)
    table.world.players[1].score = 6
    assert "losing" not in warned_of(table)
    table.world.players[1].score = 7
    assert "losing" in warned_of(table)
    assert race.deficit(table.field, 0) == 7


def test_other_campaigns_have_no_race():
    table = Table()
    table.mine()
    assert (race.advise(table.field, 0), race.deficit(table.field, 0)) == ([], 0)


def test_a_mine_that_could_be_lost_comes_before_one_to_take():
    table = skirmish()
    [held] = table.world.mines
    table.world.mines.append(replace(held, id=held.id + 100, label="M9", y=held.y - 1500))
    table.squad(0, 30, 23, points=20)
    table.squad(1, 47, 23, points=30)
    kinds = [type(each) for each in race.advise(table.field, 0)]
    assert kinds == [race.MineAtRisk, race.MineToTake]
