from functools import partial

import pytest

from tactics.duel.odds.model import Budget
from tactics.duel.odds.solution import solve

ODDS = "odds", "Brother Aldric", "Subject Nine", "--mode", "honour"


@pytest.mark.parametrize("is_exact", [True, False])
def test_odds_say_whether_they_are_exact(warherald, monkeypatch, is_exact):
    budget = Budget() if is_exact else Budget(steps=0)
    monkeypatch.setattr("cli.duels.solve", partial(solve, budget=budget))
    found = warherald(*ODDS, "--json").json
    assert found.pop("exact") is is_exact
    assert list(found) == ["a", "b", "draw"]
    assert sum(found.values()) == pytest.approx(1)
    assert warherald(*ODDS).out.count("about") == (0 if is_exact else 3)
