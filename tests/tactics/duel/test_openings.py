import pytest
from msgspec.structs import replace

from rules.duel import turns
from rules.duel.state import Opening, Terms
from rules.fighters.assembly import ready_made
from tactics.duel import battle_plans
from tactics.duel.odds.solution import solve

NAMED = {fighter.name: fighter for fighter in ready_made()}
ALDRIC, GORZAG = NAMED["Brother Aldric"], NAMED["Gorzag Skullsplitta"]
TERMS = Terms((ALDRIC, GORZAG), "honour")


@pytest.mark.parametrize("opening", [Opening((1, 0), 1), Opening((0, 2), None)])
def test_the_odds_follow_the_fighters_whichever_seats_they_have(opening):
    terms = TERMS.opened(opening)
    solution = solve(terms)
    mirrored = solve(Terms((GORZAG, ALDRIC), "honour").opened(opening.swapped())).opening()
    assert solution.covers(turns.opening(terms, 0))
    assert solution.opening().first == pytest.approx(mirrored.second)
    assert solution.opening().first != pytest.approx(solve(TERMS).opening().first)


def test_a_wound_already_lost_is_worth_as_much_as_one_fewer_on_the_profile():
    frailer = replace(GORZAG, profile=replace(GORZAG.profile, w=2))
    hurt = solve(TERMS.opened(Opening((0, 1)))).opening()
    assert hurt == pytest.approx(solve(Terms((ALDRIC, frailer), "honour")).opening())


def test_a_battle_plan_may_open_with_a_charging_attack_only_for_the_charger():
    def number(charger):
        return len(battle_plans.usable_attacks(TERMS.opened(Opening(charger=charger)), 1))

    assert number(1) > number(0) == number(None)
