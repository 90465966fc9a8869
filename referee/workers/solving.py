"""What the solver's process runs. It imports little, so that the process stays small."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.duel.events import Settled
from rules.duel.state import Terms
from tactics.duel.odds.review import Review, review
from tactics.duel.odds.solution import Solution, solve_compactly


class Hindsight(NamedTuple):
    review: Review
    is_exact: bool


def packed_solution(terms: Terms) -> bytes:
    return solve_compactly(terms).to_bytes()


def look_back(solution: Solution, steps: Sequence[Settled]) -> Hindsight:
    return Hindsight(review(solution, steps), solution.is_exact)
