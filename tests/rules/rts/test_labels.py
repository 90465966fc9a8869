"""Labels last, and splits and mergers are announced."""

import pytest

from rules.rts import game
from rules.rts.events import Detached, UnitChanged, Who
from rules.rts.orders import Assign, AttackTarget, EndTurn, Enter, Garrison, Join, Split
from rules.rts.units import squads
from tests.dice import Always
from tests.rules.rts.seeded import SEEDS, steps
from tests.rules.rts.table import MARINE, Table, gun


@pytest.mark.parametrize(("edition", "label"), [(1, "S1"), (2, "S2")])
def test_labels_are_never_given_out_again(edition, label):
    table = Table(edition=edition)
    squad = table.squad(0, 20, 20)
    table.field.remove(squad)
    assert table.squad(1, 30, 20).label == label


@pytest.mark.parametrize(
    ("edition", "labels"), [(1, ["S1", "S2", "S3", "S4"]), (2, ["S3", "S1", "S6", "S2"])]
)
def test_labels_each_seat_has_numbers_of_its_own(edition, labels):
    field = Table(edition=edition, seats=3).field
    assert [field.add_squad(seat, []).label for seat in (2, 0, 2, 1)] == labels


def test_labels_of_fallen_buildings_are_not_given_out_again():
    table = Table()
    building = table.building(0, "elites", 20, 20)
    table.field.remove(building)
    assert table.building(1, "elites", 40, 20).label == "EL2"


@pytest.mark.parametrize(("edition", "label"), [(1, "S2"), (2, "S1")])
def test_labels_a_merger_keeps_the_older(edition, label):
    table = Table(edition=edition)
    old, new = table.squad(0, 20, 20, MARINE, 3), table.squad(0, 21, 20, MARINE)
    table.order(Assign(old.id, Join(new.id)))
    assert [squad.label for squad in table.world.squads] == [label]


def test_labels_a_character_takes_that_of_the_squad_it_joins():
    table = Table()
    captain, squad = table.squad(0, 20, 20, "Captain"), table.squad(0, 21, 20, MARINE, 3)
    after, events = game.apply(
        table.campaign, 0, EndTurn((Assign(captain.id, Join(squad.id)),)), None
    )
    assert [squad.label for squad in after.world.squads] == ["S2"]
    assert events[0] == UnitChanged(Who(0, "S1", "Captain"), "merged", "S2")


def test_labels_a_character_who_rises_again_keeps_its_own():
    table = Table("Necrons")
    lord = table.squad(1, 30, 20, "Necron Lord")
    lord.models[0].wounds = 1
    table.squad(0, 20, 20, task=AttackTarget(lord.id, False), weapons=[gun(s=8, ap=1)])
    table.end(6, 6, 5)
    assert [squad.label for squad in table.field.squads(1)] == ["S1"]


@pytest.mark.parametrize("by_garrisoning", [False, True])
def test_labels_a_split_is_announced(by_garrisoning):
    table = Table()
    squad = table.squad(0, 20, 20, MARINE, 8)
    order = Assign(squad.id, Enter(table.home.id)) if by_garrisoning else Split(squad.id, 5)
    _, events = game.apply(table.campaign, 0, EndTurn((order,)), Always(1))
    assert events[0] == Detached(Who(0, "S3", MARINE), "S1", 5)


@pytest.mark.parametrize("place", [0, 7])
@pytest.mark.parametrize("goes_in", [False, True])
def test_garrison_order_the_player_chooses_whether_the_sergeant_goes_in(goes_in, place):
    table = Table()
    squad = table.squad(0, 10, 4, MARINE, 8)
    squad.models[place].upgrades = ("Sergeant",)
    assert game.legal(game.view(table.campaign, 0)).turn.buildings_that_divide(squad) == [
        table.home
    ]
    table.order(Garrison(squad.id, table.home.id, goes_in))
    table.round(2)
    outside, inside = table.world.squads
    assert (len(inside.models), inside.inside, outside.inside) == (5, table.home.id, None)
    assert bool(squads.sergeant_of(inside)) == goes_in != bool(squads.sergeant_of(outside))


def test_garrison_order_a_squad_with_no_sergeant_has_no_such_choice():
    table = Table()
    table.refuses(Garrison(table.squad(0, 10, 4, MARINE, 8).id, table.home.id, True), "no sergeant")


def sides_by_label(campaign):
    world = campaign.world
    return {unit.label: unit.seat for unit in (*world.squads, *world.buildings)}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_label_stays_with_its_side_ends_with_an_announcement_and_never_returns(seed):
    retired = set()
    for before, _, _, after, events in steps(seed):
        old, new = sides_by_label(before), sides_by_label(after)
        assert not retired & new.keys()
        assert all(new[label] == old[label] for label in old.keys() & new.keys())
        changes = [event for event in events if isinstance(event, UnitChanged)]
        ended = {
            e.who.label for e in changes if e.what in ("merged", "destroyed", "fled", "overrun")
        }
        for label in old.keys() - new.keys():
            assert label in ended or after.world.players[old[label]].out
        for merger in (event for event in changes if event.what == "merged"):
            unit = before.setup.codex.unit(
                before.setup.armies[merger.who.seat].faction, merger.who.name
            )
            assert unit.role == "HQ" or int(merger.detail[1:]) < int(merger.who.label[1:])
        retired |= old.keys() - new.keys()
    assert retired
