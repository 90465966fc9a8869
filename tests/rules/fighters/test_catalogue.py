import pytest

from rules.fighters import shopping
from rules.fighters.assembly import assemble
from rules.fighters.catalogue import standard
from rules.fighters.model import Build
from rules.rts import codex

CATALOGUE = standard()


def bases_of(faction):
    return [base for base in CATALOGUE.bases if base.faction == faction]


@pytest.mark.parametrize("faction", CATALOGUE.factions)
def test_f1_every_faction_has_three_bases_that_are_not_walkers_and_an_armoury(faction):
    assert sum(base.body != "walker" for base in bases_of(faction)) >= 3
    sold = {i.kind for i in CATALOGUE.items for base in bases_of(faction) if i.is_sold_to(base)}
    assert sold >= {"melee", "gun", "armour"}
    assert ("power" in sold) == any(base.psyker for base in bases_of(faction))


def test_sisters_and_grey_knights_duel_but_do_not_campaign():
    campaigners = {faction.name for faction in codex.standard().factions}
    assert {"Sisters of Battle", "Grey Knights"} <= set(CATALOGUE.factions) - campaigners


def test_every_base_can_fight_as_it_is_and_no_two_of_a_faction_fight_alike():
    fighters = [assemble(Build("Bare", base.name)) for base in CATALOGUE.bases]
    kinds = {(f.faction, f.profile, f.armour, f.invulnerable, f.weapons) for f in fighters}
    assert len(kinds) == len(fighters)


def test_every_item_is_issued_or_makes_a_difference_to_someone():
    wanted = {name for base in CATALOGUE.bases for name in base.issued}
    for item in (item for item in CATALOGUE.items if item.points is not None):
        buyers = (Build("Bare", base.name) for base in CATALOGUE.bases if item.is_sold_to(base))
        offers = (ware for b in buyers for ware in shopping.offered(b, item.kind, CATALOGUE))
        if item.name not in wanted and any(ware.key == item.name for ware in offers):
            wanted.add(item.name)
    assert wanted == {item.name for item in CATALOGUE.items}
