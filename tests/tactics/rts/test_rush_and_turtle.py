from functools import partial

from rules.rts import game
from rules.rts.geometry import gap
from rules.rts.orders import AttackTarget, EndTurn, Research, Train
from tactics.rts.computers import COMMANDERS
from tactics.rts.computers.skills.plan import fighters, homes
from tests.formats.test_house_rules import pack
from tests.tactics.rts.test_computers import after, checked, setup_of

RUSH, TURTLE = COMMANDERS["rush"], COMMANDERS["turtle"]


def idle(view, own_dice):
    return EndTurn()


def fighters_trained(orders):
    return {order.unit for order in orders if isinstance(order, Train) and not order.mining}


def test_rush_conquers_an_idle_base_early_with_one_kind_of_unit():
    campaign, orders = checked(setup_of(["Necrons", "Orks"], 1), [RUSH, idle])
    assert (campaign.result.winner, campaign.result.reason) == (0, "conquest")
    assert campaign.world.turn < 20
    assert len(fighters_trained(orders)) == 1


def test_rush_sends_each_unit_at_the_base_without_waiting_for_others():
    setup = setup_of(["Chaos Daemons", "Orks"], 1, quick=True)
    field = game.view(after(setup, [partial(RUSH, unit="Bloodthirster"), idle], 4), 0).field()
    assert [squad.task for squad in fighters(field, 0)] == [AttackTarget(homes(field, 1)[0].id)] * 2


def test_rush_researches_the_age_that_its_unit_needs():
    book = pack(units=[{"name": "Bloodthirster", "ages": [3]}]).codex
    setup = setup_of(["Chaos Daemons", "Orks"], 1, book, quick=True, turn_limit=8)
    _, orders = checked(setup, [partial(RUSH, unit="Bloodthirster"), idle])
    assert [order for order in orders if isinstance(order, Research)] == [Research(3)]
    assert fighters_trained(orders) == {"Bloodthirster"}


def test_turtle_digs_in_and_stays_in_its_own_half():
    campaign = after(setup_of(["Eldar", "Orks"], 1, quick=True), [TURTLE, idle], 30)
    field = game.view(campaign, 0).field()
    own, enemy = homes(field, 0), homes(field, 1)[0]
    assert len(own) == 2
    assert sum(bool(field.kit(building).arms) for building in field.buildings(0)) >= 4
    leaders = [squad.models[0] for squad in fighters(field, 0)]
    assert leaders
    assert all(gap(model, own[0]) < gap(model, enemy) for model in leaders)
