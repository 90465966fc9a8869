import pytest

from rules.duel.state import Terms
from rules.fighters.assembly import assemble, ready_made
from rules.fighters.catalogue import standard
from rules.fighters.model import Build
from tactics.duel.odds.solution import solve


@pytest.mark.parametrize("base", [base.name for base in standard().bases if base.since])
def test_the_solver_gives_odds_for_each_later_base(base):
    fighter = assemble(Build("Bare", base))
    rival = next(each for each in ready_made() if each.weight == fighter.weight)
    for mode in ("honour", "epic"):
        chances = solve(Terms((fighter, rival), mode)).opening()
        assert sum(chances) == pytest.approx(1)
        assert 0 < chances.score < 1
