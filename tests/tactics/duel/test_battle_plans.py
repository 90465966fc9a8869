import pytest

from formats.house_rules.builtin import balanced
from rules.dice import pick, seeded
from rules.duel import game
from rules.duel.repertoire import specials_of
from rules.duel.state import Cast, Shoot, Strike, Terms
from rules.ruleset import standard
from tactics.duel import battle_plans
from tactics.duel.battle_plans import BattlePlan


@pytest.mark.parametrize("seed", range(12))
def test_a_plan_makes_only_legal_choices_and_keeps_to_its_instructions(seed):
    dice = seeded(seed)
    ruleset = pick(dice, [standard(), balanced()])
    on_foot = [fighter for fighter in ruleset.ready_made if not fighter.hull]
    fighters, mode = (pick(dice, on_foot), pick(dice, on_foot)), pick(dice, ["epic", "honour"])
    terms = Terms(fighters, mode, attacks=ruleset.attacks, changes=ruleset.changes)
    usable = battle_plans.usable_attacks(terms, 0)
    final = pick(dice, [each.key for each in usable if each.kind == "final"])
    mix = tuple(pick(dice, [each.key for each in usable if each.kind != "final"]) for _ in range(2))
    plan = BattlePlan(pick(dice, ["charge", "shoot"]), "parry", mix, final)
    duel, _ = game.start(terms, dice)
    while not duel.result:
        seat = game.waiting(duel)[0]
        options = game.legal(duel, seat)
        choice = battle_plans.choose(
            BattlePlan() if seat else plan, game.view(duel, seat), seat, dice
        )
        if seat == 0 and isinstance(choice, Strike):
            allowed = {option.attack for option in options}
            assert allowed <= {each.key for each in usable}
            if final in allowed or not duel.position.fought:
                assert choice.attack == (final if final in allowed else "parry")
            else:
                assert choice.attack in (allowed.intersection(mix) or {"plain"})
        elif seat == 0:
            assert isinstance(choice, Shoot | Cast) == (plan.approach == "shoot")
        duel, _ = game.apply(duel, seat, choice, dice)


@pytest.mark.parametrize(
    ("recall", "expected"),
    [
        ("wound", [False, True, True, False]),
        ("low", [False, False, True, False]),
        ("rounds", [False, False, False, True]),
        ("never", [False] * 4),
    ],
)
def test_when_a_plan_hands_back(recall, expected):
    moments = [(2, 2, 1), (5, 4, 1), (5, 2, 2), (5, 5, 3)]
    assert [battle_plans.is_recalled(BattlePlan(recall=recall), *m) for m in moments] == expected


def test_under_a_read_the_default_plan_mixes_all_three_families():
    rules = balanced()
    for fighter in rules.ready_made:
        terms = rules.terms((fighter, fighter), "honour")
        mix = battle_plans.default_plan(terms, 0).mix
        assert sorted(specials_of(terms)[key].family for key in mix) == ["guard", "might", "trick"]
