"""Where a pair of choices can lead from a position, and how likely each end is."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from rules.combat import chances
from rules.duel import melee, shooting, turns
from rules.duel.plan import LeadershipTest, Plan, Test, Verdict
from rules.duel.reduction import reduced_for_round
from rules.duel.state import SEATS, Cast, Choice, Move, Position, Shoot, Side, Sides, Strike, Terms
from tactics.duel.odds.exchanges import Array, Scars, exchange
from tactics.duel.odds.volleys import roll_off_leads

K = TypeVar("K")
Spent = tuple[int, int]
Pair = tuple[Choice | None, Choice | None]


class Transition(NamedTuple):
    ends: Array
    """As in `Exchange`."""
    goes_on: dict[tuple[Position, Spent], Array]
    """As in `Exchange`, by the next position (with no wounds or shots in it) and shots fired."""


class _Sum(NamedTuple):
    ends: Array
    goes_on: dict[tuple[tuple[Scars, Scars], Spent], Array]


def bare(position: Position) -> Position:
    first, second = (Side(0, 0, side.conditions, side.lost) for side in position.sides)
    return replace(position, sides=(first, second))


class Transitions:
    """For one duel. It remembers its sums, because many positions share a round."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.most_wounds = max(turns.fresh_side(terms, seat).wounds for seat in SEATS)
        self._weapons = len(terms.fighters[0].weapons), len(terms.fighters[1].weapons)
        self._round = cache(self._sum_round)
        self._round_essence = cache(partial(reduced_for_round, terms))
        self._after_round = cache(self._position_after_round)

    def of(self, position: Position, pair: Pair) -> Transition:
        first, second = pair
        if isinstance(first, Strike) and isinstance(second, Strike):
            return self._melee(position, (first, second))
        terms, action = self.terms, pair[position.turn]
        if isinstance(action, Move):
            return self._certainly(turns.after_move(terms, position, action), 1)
        assert isinstance(action, Shoot | Cast)
        powers = action.powers if isinstance(action, Cast) else ()
        total = self._sum(self._shots(position, action), position.sides)
        onward = partial(
            self._with_scars, position, lambda p: turns.after_shooting(terms, p, powers)
        )
        return Transition(
            total.ends, _merged(((onward(s), n), a) for (s, n), a in total.goes_on.items())
        )

    def _melee(self, position: Position, strikes: melee.Strikes) -> Transition:
        jumper = strikes[position.turn]
        if jumper.jump:
            stayed = replace(jumper, jump=False)
            strikes = (strikes[0], stayed) if position.turn else (stayed, strikes[1])
        # A walker's damage comes in many kinds, none of which it survives on its last hull point.
        frail = [s for s in SEATS if self.terms.fighters[s].hull and position.sides[s].wounds == 1]
        total = self._round(self._round_essence(position), strikes, tuple(frail))
        after = self._after_round
        goes_on = [
            ((after(position, scars), spent), a) for (scars, spent), a in total.goes_on.items()
        ]
        if not jumper.jump:
            return Transition(total.ends, _merged(goes_on))
        chance = chances.of_check(turns.jump_check(self.terms, position.turn))
        away = self._certainly(turns.after_jump(position), chance).goes_on.items()
        fought = ((key, array * (1 - chance)) for key, array in goes_on)
        return Transition(total.ends * (1 - chance), _merged([*fought, *away]))

    def _sum_round(
        self, position: Position, strikes: melee.Strikes, frail: tuple[int, ...]
    ) -> _Sum:
        tests = melee.tests_for(self.terms, position, strikes)
        plans = (
            (melee.plan_round(self.terms, position, strikes, v), p) for v, p in _verdicts(tests)
        )
        return self._sum(plans, turns.before_round(position), frail)

    def _position_after_round(self, position: Position, scars: tuple[Scars, Scars]) -> Position:
        first, second = (
            Side(0, 0, side.conditions | gained, lost)
            for side, (gained, lost) in zip(turns.before_round(position), scars, strict=True)
        )
        return turns.after_round(position, (first, second))

    def _shots(self, position: Position, action: Shoot | Cast) -> Iterable[tuple[Plan, float]]:
        terms = self.terms
        if isinstance(action, Shoot):
            yield shooting.plan_shot(terms, position, action.gun), 1.0
            return
        casts = [
            [
                (shooting.plan_power(terms, position, power, verdict).steps, p)
                for verdict, p in _leadership(shooting.power_test(terms, position, power))
            ]
            for power in action.powers
        ]
        for each in product(*casts):
            yield Plan(sum((steps for steps, _ in each), ())), float(np.prod([p for _, p in each]))

    def _sum(
        self, plans: Iterable[tuple[Plan, float]], sides: Sides, frail: tuple[int, ...] = ()
    ) -> _Sum:
        ends, goes_on = np.zeros((3, self.most_wounds, self.most_wounds)), []
        for plan, chance in plans:
            result = exchange(
                plan, turns.commit_to(plan, sides), self._weapons, self.most_wounds, frail
            )
            ends += result.ends * chance
            goes_on += [((s, plan.shots_spent), a * chance) for s, a in result.goes_on.items()]
        return _Sum(ends, _merged(goes_on))

    def _certainly(self, position: Position, chance: float) -> Transition:
        unhurt = np.zeros((self.most_wounds, self.most_wounds))
        unhurt[0, 0] = chance
        return Transition(np.zeros((3, *unhurt.shape)), {(bare(position), (0, 0)): unhurt})

    @staticmethod
    def _with_scars(
        position: Position, onward: Callable[[Position], Position], scars: tuple[Scars, Scars]
    ) -> Position:
        return onward(replace(position, sides=(Side(0, 0, *scars[0]), Side(0, 0, *scars[1]))))


def _merged(parts: Iterable[tuple[K, Array]]) -> dict[K, Array]:
    merged: dict[K, Array] = {}
    for key, array in parts:
        merged[key] = merged[key] + array if key in merged else array
    return merged


@lru_cache(maxsize=256)
def _leadership(test: LeadershipTest) -> list[tuple[Verdict, float]]:
    spread: dict[Verdict, float] = defaultdict(float)
    for faces in product(chances.FACES, repeat=2):
        spread[test.verdict(*faces)] += 1 / 36
    return list(spread.items())


@lru_cache(maxsize=512)
def _verdicts(tests: tuple[Test | None, ...]) -> list[tuple[melee.Verdicts, float]]:
    spread = {melee.UNTESTED: 1.0}
    for test in dict.fromkeys(filter(None, tests)):
        following: dict[melee.Verdicts, float] = defaultdict(float)
        if isinstance(test, LeadershipTest):
            results = [((verdict, verdict), p) for verdict, p in _leadership(test)]
        else:
            results = [
                ((test.verdict(n), test.verdict(-n)), p) for n, p in roll_off_leads(test).items()
            ]
        for before, p in spread.items():
            for now, q in results:
                first, second = (
                    now[seat] if tests[seat] == test else before[seat] for seat in SEATS
                )
                following[first, second] += p * q
        spread = following
    return list(spread.items())
