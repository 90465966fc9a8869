import pytest
from msgspec.structs import replace

from rules.combat.profile import Profile
from rules.duel.choices import choices
from rules.duel.state import Terms
from rules.fighters.custom import checked
from rules.ruleset import standard
from tactics.duel import sparring
from tactics.duel.odds.solution import solve
from tactics.duel.placement import FAIR_SCORE, placed, placement
from tests.rules.fighters.test_custom import MARSHAL

READY_MADE = {fighter.name: fighter for fighter in standard().ready_made}


@pytest.mark.parametrize(
    "pair", [("Commissar Thorne", "Gorzag Skullsplitta"), ("Chaplain Mordane", "Warden Castellan")]
)
def test_sparring_agrees_with_the_solver_playing_the_same_routine(pair):
    first, second = (replace(READY_MADE[name], weight="skull") for name in pair)
    terms = Terms((first, second), "arena")
    routine = sparring.Routine(terms)

    def habit(terms, position, seat):
        chosen = routine.choice(position, seat)
        return [float(option == chosen) for option in choices(terms, position)[seat]]

    expected = solve(terms, (habit, habit)).opening().score
    assert sparring.score(terms) == pytest.approx(expected, abs=1e-3)


def test_two_who_cannot_hurt_each_other_draw():
    harmless = replace(MARSHAL, profile=replace(MARSHAL.profile, a=0))
    assert sparring.score(Terms((harmless, harmless), "arena")) == 0.5


def test_f11_its_class_is_the_lightest_in_which_it_is_fair():
    marshal = checked(replace(MARSHAL, profile=Profile(5, 4, 4, 4, 3, 5, 3, 9), invulnerable=4))
    found = placement(marshal)
    assert (found.weight, placed(marshal).weight) == ("plasteel", "plasteel")
    assert found.average <= FAIR_SCORE < placement(replace(marshal, weight="skull")).average
    assert list(found.scores) == [n for n, f in READY_MADE.items() if f.weight == "plasteel"]


@pytest.mark.parametrize(("value", "weight"), [(1, "skull"), (10, "titan")])
def test_f11_points_and_a_class_s_limits_do_not_count(value, weight):
    extreme = replace(MARSHAL, profile=Profile(*[value] * 8), points=2000 // value**3, armour=2)
    assert placed(checked(extreme)).weight == weight


def test_a_fighter_with_a_class_keeps_it():
    assert placed(replace(MARSHAL, weight="titan")).weight == "titan"
