"""The exact odds of an arena duel in which both sides keep to one simple routine.

The solver values every position that could arise. This follows only those that the routine leads
to, which is quick enough to try each character of an army list against a dozen rivals.
"""

from collections import defaultdict
from functools import cache

import numpy as np
from msgspec.structs import replace

from rules.duel import turns
from rules.duel.choices import choices
from rules.duel.game import TURN_LIMIT
from rules.duel.state import MELEE_PHASES, Choice, Phase, Position, Side, Strike, Terms
from tactics.duel.odds.hints import expected_wounds
from tactics.duel.odds.matrices import Array
from tactics.duel.odds.solution import first_turn_chance
from tactics.duel.odds.transitions import Transitions

_WOUNDS = turns.ARENA_WOUNDS
_NEGLIGIBLE = 1e-5
_FALLS = np.array([np.eye(_WOUNDS, k=-lost) for lost in range(_WOUNDS)])
"""[wounds lost, wounds before, wounds after], the last two counted from one."""


class Routine:
    """It shoots, charges or receives, whichever gains most at once, and never leaves a melee.

    Each choice is weighed once, with both fighters fresh, and then stood by.
    """

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self.transitions = Transitions(terms)
        self._gain = cache(self._weigh)

    def choice(self, position: Position, seat: int) -> Choice | None:
        offered = choices(self._terms, position)[seat]
        options = [each for each in offered if not (isinstance(each, Strike) and each.jump)]
        if len(options) <= 1:
            return next(iter(options), None)
        phase = "engaged" if position.phase in MELEE_PHASES else position.phase
        return max(options, key=lambda option: self._gain(phase, seat, option))

    def _weigh(self, phase: Phase, seat: int, option: Choice) -> float:
        fresh = turns.opening(self._terms, 0 if phase == "engaged" else seat)
        return expected_wounds(self.transitions, replace(fresh, phase=phase), seat, option).gain


def score(terms: Terms) -> float:
    """For seat 0, with a draw counting half. Neither fighter may have extra rules."""
    routine = Routine(terms)

    @cache
    def step(position: Position) -> tuple[Array, list[tuple[Position, Array]]]:
        """The lead that it can end in, and where else it can go, by the wounds that each has."""
        pair = routine.choice(position, 0), routine.choice(position, 1)
        ends, goes_on = routine.transitions.of(position, pair)
        onward = [
            (
                _with_shots(after, position, spent),
                np.einsum("ab,aik,bjl->ijkl", harm, *[_FALLS] * 2),
            )
            for (after, spent), harm in goes_on.items()
        ]
        return ends[0] - ends[1], onward

    unhurt = np.zeros((_WOUNDS, _WOUNDS))
    unhurt[-1, -1] = 1
    first = first_turn_chance(turns.opening_rerolls(terms))
    going: dict[Position, Array] = {
        turns.opening(terms, 0): unhurt * first,
        turns.opening(terms, 1): unhurt * (1 - first),
    }
    lead = 0.0
    for _ in range(TURN_LIMIT):
        following: dict[Position, Array] = defaultdict(lambda: np.zeros_like(unhurt))
        for position, chances in going.items():
            leads, onward = step(position)
            lead += float(np.vdot(chances, leads))
            for after, falls in onward:
                following[after] += np.einsum("ij,ijkl->kl", chances, falls)
        going = {at: chances for at, chances in following.items() if chances.sum() > _NEGLIGIBLE}
    return (1 + lead) / 2


def _with_shots(after: Position, before: Position, spent: tuple[int, int]) -> Position:
    """Wounds are kept apart from positions, and in a melee nobody will shoot again."""
    first, second = (
        Side(_WOUNDS, 0 if after.phase in MELEE_PHASES else old.shots - fired, new.conditions)
        for old, new, fired in zip(before.sides, after.sides, spent, strict=True)
    )
    return replace(after, sides=(first, second))
