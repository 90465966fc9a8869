"""Rounds share what they can. Each must still be the round that it would be alone."""

from itertools import product
from random import Random
from typing import get_args

import pytest
from msgspec import UNSET

from formats.house_rules.builtin import balanced
from rules.duel import melee
from rules.duel.choices import choices
from rules.duel.plan import Verdict
from rules.duel.reduction import reduced_for_choices
from rules.duel.state import MELEE_PHASES, SEATS, Condition, Phase, Position, Side, Terms
from rules.fighters.assembly import ready_made

FIGHTERS = {fighter.name: fighter for fighter in ready_made()}
VERDICTS = (Verdict(), Verdict("lost"), Verdict("won", perils=True))
CONDITIONS = ("winded", "roused", "cowed", "exhausted", "shaken", "immobilised")


def any_round(terms, random):
    sides = (Side(1, 2, frozenset(random.sample(CONDITIONS, random.randrange(2)))) for _ in SEATS)
    position = Position((*sides,), random.choice(SEATS), random.choice(MELEE_PHASES), fought=True)
    strikes = tuple(map(random.choice, choices(terms, position)))
    return terms, position, strikes, tuple(random.choices(VERDICTS, k=2))


@pytest.mark.parametrize("changes", [UNSET, balanced().changes], ids=["original", "balanced"])
@pytest.mark.parametrize("foe", ["Seer Ilythien", "Old Tiberon"])
def test_a_plan_does_not_depend_on_those_made_before_it(foe, changes, monkeypatch):
    terms, random = Terms((FIGHTERS["Brother Aldric"], FIGHTERS[foe]), changes=changes), Random(0)
    rounds = [any_round(terms, random) for _ in range(600)]
    shared = [melee.plan_round(*each) for each in rounds]
    for name in ("_plan", "_place_for", "_in_order"):
        monkeypatch.setattr(melee, name, getattr(melee, name).__wrapped__)
    assert [melee.plan_round(*each) for each in rounds] == shared


@pytest.mark.parametrize("foe", ["Seer Ilythien", "Old Tiberon"])
def test_a_position_reduced_for_choices_offers_the_same_ones(foe):
    terms = Terms((FIGHTERS["Commissar Thorne"], FIGHTERS[foe]))
    for condition, phase, turn in product(get_args(Condition), get_args(Phase), SEATS):
        position = Position((Side(1, 2, frozenset([condition])),) * 2, turn, phase, fought=True)
        assert choices(terms, reduced_for_choices(position)) == choices(terms, position)
