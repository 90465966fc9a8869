import pytest
from msgspec.structs import replace

from rules.rts.codex import standard
from tactics.rts import strengths

CODEX = standard()


def rated(faction, name):
    return strengths.of_unit(CODEX, CODEX.unit(faction, name))


@pytest.mark.parametrize(
    ("faction", "name", "prey", "melee", "cracks_bases"),
    [
        ("Tau", "Fire Warrior", "light infantry", False, False),
        ("Tau", "Hammerhead Gunship", "vehicles", False, True),
        ("Orks", "Ork Boy", "light infantry", True, False),
        ("Space Marines", "Terminator", "vehicles", True, True),
    ],
)
def test_well_known_units_are_rated_as_players_know_them(faction, name, prey, melee, cracks_bases):
    found = rated(faction, name)
    assert prey in found.best_against
    assert (found.prefers_melee, found.cracks_bases) == (melee, cracks_bases)


def test_the_rating_follows_the_numbers_and_not_the_name():
    gunner = replace(CODEX.unit("Tau", "Fire Warrior"), weapons=("Lascannon",), types=("Bike",))
    found = strengths.of_unit(CODEX, gunner)
    assert "light infantry" not in found.best_against
    assert (found.range, found.is_fast, found.cracks_bases) == (48, True, True)


def test_an_upgrade_is_rated_by_what_it_adds():
    marine = CODEX.unit("Space Marines", "Tactical Marine")
    gains = {each.name: strengths.of_upgrade(CODEX, marine, each) for each in marine.upgrades}
    assert gains["Flamer"] == (("light infantry", "armoured infantry"), False)
    assert gains["Lascannon"] == (("armoured infantry", "vehicles"), True)
