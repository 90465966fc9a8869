"""A campaign's autopilot, and a seat that changes hands."""

import pytest
from msgspec.structs import replace

from referee import records
from referee.game import Game
from referee.kinds import RTS
from referee.kinds.rts import autopilot
from referee.timing import computers
from rules.rts.editions import LATEST
from rules.rts.events import Lost, Rolled
from rules.rts.field import Field
from rules.rts.orders import Assign, AttackTarget, EndTurn, GuardPlace, Hold, Split, StandingAnswer
from tests.cogs.campaigning import put
from tests.referee.games import ALICE, BOB
from tests.referee.test_service import campaign_setup


def started(setup):
    game = Game.create(1, 1, RTS, [ALICE, BOB], 0)
    game.secret = b"fixed"
    game.start(setup, "salt")
    return game


@pytest.fixture
def game():
    return started(campaign_setup())


def test_a_leavers_plans_answer_and_autopilot_are_dropped_by_logged_orders(game):
    seat, world = game.waiting[0], game.campaign.world
    squad = next(squad for squad in world.squads if squad.seat == seat)
    for order in (Split(squad.id, 1), Split(squad.id, 1), StandingAnswer(False)):
        game.play(seat, order)
    autopilot.engage(game, seat, 5)
    RTS.forget_seat(game, 1 - seat)
    assert len(game.campaign.planned) == 2
    RTS.forget_seat(game, seat)
    assert (game.campaign.planned, game.campaign.world) == ((), world)
    assert not autopilot.is_flying(game, seat)
    game.resign(seat)
    assert records.verify(records.read(records.write(game, game.new_entries))) > 0


def test_the_autopilot_stops_for_damage_to_a_building_and_names_the_attacker(game):
    if game.waiting == (0,):
        game.play(0, EndTurn())
    field = Field(game.campaign.setup, game.campaign.world)
    [home] = field.buildings(0)
    guns = [put(field, 1, "Hammerhead Gunship", (column, 14)) for column in (0, 4, 8)]
    home.wounds = 70
    autopilot.engage(game, 0, 5)
    game.play(1, EndTurn(tuple(Assign(gun.id, AttackTarget(home.id)) for gun in guns)))
    computers.play_on(game)
    assert game.waiting == (0,)
    stopped = autopilot.shown(game, 0).stopped
    assert stopped.startswith("A building has been damaged: Hammerhead Gunship (S")
    assert stopped.endswith("hit Troops/HQ (HQ1).")


@pytest.mark.parametrize(("task", "flies_on"), [(Hold(), False), (GuardPlace(3050, 150), True)])
def test_the_autopilot_flies_on_while_a_squad_that_was_told_what_to_do_fights(task, flies_on):
    game = started(replace(campaign_setup(), edition=LATEST, turn_limit=9))
    if game.waiting == (0,):
        game.play(0, EndTurn())
    field = Field(game.campaign.setup, game.campaign.world)
    field.world.terrain.clear()
    ours = put(field, 0, "Ork Boy", *[(x, y) for x in range(26, 36) for y in (0, 1, 2)])
    ours.task = task
    autopilot.engage(game, 0, 5)
    for column in (38, 42, 46, 50):
        put(field, 1, "Fire Warrior", *[(column, row) for row in range(4, 8)])
    game.play(1, EndTurn())
    assert game.campaign.world.players[0].losses
    computers.play_on(game)
    assert autopilot.is_flying(game, 0) == flies_on
    assert Field(game.campaign.setup, game.campaign.world).squad(ours.id).task == task


def test_a_guard_s_model_that_rises_again_excuses_no_other_loss(game):
    field = Field(game.campaign.setup, game.campaign.world)
    guard = put(field, 0, "Ork Boy", (30, 1), (31, 1))
    guard.task, who = GuardPlace(3050, 150), field.who(guard)
    autopilot.engage(game, 0, 5)
    events = Lost(who, "shooting", None, 2), Rolled(who, "reanimate", (5,), 5, 5, True)
    autopilot.watch(game, replace(game.new_entries[-1], events=events))
    field.world.players[0].losses = 2  # One of the guard's, and one from elsewhere.
    autopilot.fly(game, 0)
    assert autopilot.shown(game, 0).stopped == "You have taken a loss."
