"""What `legal` lists is what `apply` accepts."""

from itertools import islice

import pytest

from rules.dice import seeded
from rules.errors import Refusal
from rules.rts import codex, deployment, game, labels
from rules.rts.economy import offers
from rules.rts.orders import Assign, AttackTarget, Challenge, Enter, Join, Work
from rules.rts.state import Setup, Squad
from tactics.rts.computers import COMMANDERS, play
from tests.rules.rts.table import Table


def positions(*factions):
    book = codex.standard().only(factions)
    armies = tuple(deployment.default_army(book, faction) for faction in factions)
    setup = Setup(book, armies, "options", quick=True, turn_limit=20)
    played = play(setup, [COMMANDERS["random"]] * 2, seeded(1), seeded(2))
    sample = (campaign for campaign, *_ in islice(played, 0, None, 10))
    return [each for each in sample if not game.hindrance(each.world, each.world.seat)]


def accepts(campaign, order):
    try:
        game.apply(campaign, campaign.world.seat, order, None)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("factions", [("Orks", "Tyranids"), ("Space Marines", "Necrons")])
def test_a_task_is_listed_exactly_when_it_is_accepted(factions):
    for campaign in positions(*factions):
        options = game.legal(game.view(campaign, campaign.world.seat))
        turn, world = options.turn, campaign.world
        units = [*world.squads, *world.buildings]
        assert all(accepts(campaign, offer.order) for offer in options.purchases)
        for squad in turn.field.squads(turn.seat)[-3:]:
            for task, candidates, listed in [
                (AttackTarget, units, turn.targets()),
                (Challenge, units, turn.squads_to_challenge(squad)),
                (Work, world.mines, turn.mines_to_work(squad)),
                (Join, units, turn.squads_to_join(squad)),
                (Enter, units, turn.buildings_to_enter(squad)),
            ]:
                ids = [each.id for each in candidates]
                accepted = {each for each in ids if accepts(campaign, Assign(squad.id, task(each)))}
                assert {each.id for each in listed} == accepted


def test_purchases_are_not_worked_out_until_they_are_read(monkeypatch):
    asked, real = [], offers.ages
    monkeypatch.setattr(offers, "ages", lambda *given: asked.append(given) or real(*given))
    table = Table(pool=100)
    table.mine(36, 24)
    options = game.legal(game.view(table.campaign, 0))
    assert (options.can_end, asked) == (True, [])
    assert options.purchases == tuple(options.purchases) != ()
    assert len(asked) == 1


def test_a_label_tells_a_squad_from_a_building_or_a_mine():
    world = positions("Orks", "Tau")[-1].world
    for thing in (*world.squads, *world.buildings, *world.mines):
        assert labels.names_a_squad(thing.label) == isinstance(thing, Squad)
