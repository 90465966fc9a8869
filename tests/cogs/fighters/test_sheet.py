import pytest

from cogs.fighters.bonuses import abilities, armaments
from cogs.fighters.sheet import sheet
from rules.duel import melee, turns
from rules.duel.state import Position, Strike, Terms
from rules.fighters.assembly import ready_made
from rules.fighters.catalogue import standard
from tests.rules.duel.bouts import dummy, fighter

NAMED = {each.name: each for each in ready_made()}


@pytest.mark.parametrize("mode", ["arena", "honour"])
def test_with_any_item_the_attacks_shown_are_those_rolled_and_their_sources_add_up(mode):
    armed = [fighter("Power weapon", "Bolt pistol", item.name) for item in standard().items]
    for each in (*armed, *(f for f in ready_made() if not f.hull)):
        terms = Terms((each, dummy()), mode)
        position = Position(turns.opening(terms, 0).sides, 0, "engaged", fought=True)
        for weapon, attacks, bonuses in armaments(each, mode == "arena"):
            strike = Strike(weapon=each.weapons.index(weapon))
            plan = melee.plan_round(terms, position, (strike, Strike()))
            assert attacks == sum(volley.count for step in plan.steps for volley in step)
            assert attacks == each.profile.a + sum(more for _, more in bonuses)


@pytest.mark.parametrize(
    ("name", "in_arena", "shown"),
    [
        ("Warden Castellan", None, "4 attacks (A3, +1 Terminator armour)"),
        ("Warden Castellan", False, "Master-crafted: re-rolls one miss"),
        (
            "Ragna Stormhowl",
            True,
            "Frost blade: S+1, AP2 · 7 attacks (A4, +2 Bike, +1 two weapons)",
        ),
        ("Ragna Stormhowl", False, "5 attacks (A4, +1 two weapons)"),
        ("The Hollow Queen", True, "4 attacks (A3, +1 Scything talons)"),
        ("The Hollow Queen", True, "its blows are AP2 or better"),
        ("Brother Aldric", True, "Two actions a turn"),
        ("Chaplain Mordane", True, "Can charge and fight in its first turn"),
        ("Da Tin Opener", None, "2 × Dreadnought close combat weapon: S×2, AP2 · 3 attacks"),
    ],
)
def test_a_sheet_shows_each_bonus_with_its_source(name, in_arena, shown):
    assert shown in sheet(NAMED[name], in_arena=in_arena)


def test_a_bonus_that_does_not_apply_is_not_claimed():
    assert abilities(fighter("Bike"), True) == ["Can charge and fight in one turn"]
    assert abilities(fighter("Bike", weight="ceramite"), True) == []
    assert abilities(NAMED["Brother Aldric"], False) == []


def test_a_fighter_with_no_weapon_is_shown_to_fight_bare_handed():
    assert "Bare hands: own Strength · 1 attack" in sheet(fighter())
