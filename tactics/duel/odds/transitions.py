"""Where a pair of choices can lead from a position, and how likely each end is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.combat import chances
from rules.duel import melee, shooting, turns
from rules.duel.plan import LeadershipTest, Plan, Test, Verdict
from rules.duel.reduction import reduced_for_round
from rules.duel.stance import traits_of
from rules.duel.state import (
    BARE,
    SEATS,
    Cast,
    Choice,
    Condition,
    Move,
    Position,
    Shoot,
    Side,
    Strike,
    Terms,
    put,
)
from tactics.duel.odds import exchanges
from tactics.duel.odds.exchanges import MATTERS_TO_VOLLEYS, Exchange, Scars, Target
from tactics.duel.odds.matrices import Array
from tactics.duel.odds.volleys import roll_off_leads

K = TypeVar("K")
V = TypeVar("V", float, Array)
Spent = tuple[int, int]
Gains = tuple[frozenset[Condition], frozenset[Condition]]
Pair = tuple[Choice | None, Choice | None]
Deed = Shoot | Cast | Move | Literal["round", "jump"]

NO_SCARS: Scars = (frozenset(), ())
_NO_DICE = Plan(())
_FIRST_ROUND_TRAITS = ("hatred", "countered")
"""Without these, the first round's blows are like any later round's."""


class Branch(NamedTuple):
    """All that a step changes, other than wounds. It can follow from many positions."""

    deed: Deed
    scars: tuple[Scars, Scars]
    spent: Spent


class SummedPlan:
    """A plan's dice, summed. A hint needs only how they can end the duel."""

    def __init__(self, deed: Deed, exchange: Exchange, gains: Gains, spent: Spent) -> None:
        self.deed, self._exchange, self._gains, self._spent = deed, exchange, gains, spent
        self.ends = exchanges.ends(exchange)

    @cached_property
    def goes_on(self) -> list[tuple[Branch, Array]]:
        return [
            (_branch(self.deed, first, second, self._gains, self._spent), harm)
            for first, second, harm in exchanges.goes_on(self._exchange)
        ]


@lru_cache(maxsize=4096)
def _branch(deed: Deed, first: Scars, second: Scars, gains: Gains, spent: Spent) -> Branch:
    return Branch(deed, ((first[0] | gains[0], first[1]), (second[0] | gains[1], second[1])), spent)


Parts = dict[SummedPlan, float]
"""What can follow the tests that open a step, and how likely each is."""


class Transition(NamedTuple):
    ends: Array
    """As in `exchanges.ends`."""
    goes_on: dict[tuple[Position, Spent], Array]
    """As in `exchanges.goes_on`, by the next position (with no wounds or shots) and shots fired."""


def bare(position: Position) -> Position:
    first, second = (Side(0, 0, side.conditions, side.lost) for side in position.sides)
    return replace(position, sides=(first, second))


class Transitions:
    """For one duel. Each seat never gains the scars that are `ignored` for it."""

    def __init__(self, terms: Terms, ignored: tuple[Scars, Scars] = (NO_SCARS, NO_SCARS)) -> None:
        self.terms, self._ignored = terms, ignored
        self._wounds = [turns.fresh_side(terms, seat).wounds for seat in SEATS]
        self.most_wounds = max(self._wounds)
        traits = {trait for seat in SEATS for trait in traits_of(terms, seat)}
        self._forgets = traits.isdisjoint(_FIRST_ROUND_TRAITS)
        self._targets = lru_cache(maxsize=64)(self._as_targets)
        self._shared = lru_cache(maxsize=1024)(SummedPlan)
        self._summed = lru_cache(maxsize=1024)(self._sum_plan)
        self._round = lru_cache(maxsize=512)(self._sum_round)
        self._ends = lru_cache(maxsize=2048)(lambda *step: ends_of(self.parts(*step)))

    def of(self, position: Position, pair: Pair) -> Transition:
        parts = self.parts(position, pair)
        onward = (
            ((follow(self.terms, position, branch), branch.spent), harm)
            for branch, harm in branches_of(parts).items()
        )
        return Transition(ends_of(parts), _merged(onward))

    def ends(self, position: Position, pair: Pair) -> Array:
        return self._ends(self.essence(position), pair)

    def essence(self, position: Position) -> Position:
        """The barest position that has the same `parts`."""
        reduced = reduced_for_round(self.terms, position)
        first, second = (
            replace(side, wounds=1) if fighter.hull and real.wounds == 1 else side
            for fighter, real, side in zip(
                self.terms.fighters, position.sides, reduced.sides, strict=True
            )
        )
        return replace(reduced, sides=(first, second), fought=position.fought or self._forgets)

    def parts(self, position: Position, pair: Pair) -> Parts:
        first, second = pair
        if isinstance(first, Strike) and isinstance(second, Strike):
            return self._melee(position, (first, second))
        action = pair[position.turn]
        if isinstance(action, Move):
            return {self._outcome(position, action, _NO_DICE): 1}
        assert isinstance(action, Shoot | Cast)
        shots = self._shots(position, action)
        return _merged((self._outcome(position, action, plan), p) for plan, p in shots)

    def _melee(self, position: Position, strikes: melee.Strikes) -> Parts:
        parts: Parts = defaultdict(float)
        stays = 1.0
        for seat, strike in enumerate(strikes):
            if strike.jump:
                stays = 1 - chances.of_check(turns.jump_check(self.terms, seat))
                parts[self._outcome(position, "jump", _NO_DICE)] = 1 - stays
                strikes = put(strikes, seat, replace(strike, jump=False))
        for verdicts, chance in _verdicts(melee.tests_for(self.terms, position, strikes)):
            parts[self._round(*_without_unfired_guns(position, strikes, verdicts))] += (
                chance * stays
            )
        return parts

    def _sum_round(
        self, position: Position, strikes: melee.Strikes, verdicts: melee.Verdicts
    ) -> SummedPlan:
        plan = melee.plan_round(self.terms, position, strikes, verdicts)
        return self._outcome(position, "round", plan)

    def _shots(self, position: Position, action: Shoot | Cast) -> Iterator[tuple[Plan, float]]:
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
            yield Plan(sum((steps for steps, _ in each), ())), prod(p for _, p in each)

    def _outcome(self, position: Position, deed: Deed, plan: Plan) -> SummedPlan:
        return self._summed(deed, plan, self._targets(position))

    def _sum_plan(self, deed: Deed, plan: Plan, targets: tuple[Target, Target]) -> SummedPlan:
        exchange = exchanges.exchange(plan, targets, self.most_wounds)
        return self._shared(deed, exchange, plan.gains, plan.shots_spent)

    def _as_targets(self, position: Position) -> tuple[Target, Target]:
        first, second = (
            Target(
                Side(whole, 0, side.conditions & MATTERS_TO_VOLLEYS, side.lost),
                tuple(index not in ignored[1] for index in range(len(fighter.weapons))),
                # A walker's damage comes in many kinds; on its last hull point it survives none.
                1 if fighter.hull and side.wounds == 1 else whole,
                ignored[0],
            )
            for fighter, side, whole, ignored in zip(
                self.terms.fighters, position.sides, self._wounds, self._ignored, strict=True
            )
        )
        return first, second


def ends_of(parts: Parts) -> Array:
    shares = [_share(outcome.ends, chance) for outcome, chance in parts.items()]
    return sum(shares[1:], shares[0])


def branches_of(parts: Parts) -> dict[Branch, Array]:
    return _merged(
        [(branch, _share(harm, p)) for each, p in parts.items() for branch, harm in each.goes_on]
    )


def _share(whole: Array, chance: float) -> Array:
    return whole if chance == 1 else whole * chance


def _without_unfired_guns(
    position: Position, strikes: melee.Strikes, verdicts: melee.Verdicts
) -> tuple[Position, melee.Strikes, melee.Verdicts]:
    """A gun fires only if its test is won. Otherwise the round is the same whichever it was."""
    for seat in SEATS:
        if strikes[seat].gun != BARE and not verdicts[seat].won:
            position = _unloaded(position, seat)
            strikes = put(strikes, seat, replace(strikes[seat], gun=BARE))
            verdicts = put(verdicts, seat, Verdict("lost", verdicts[seat].perils))
    return position, strikes, verdicts


@lru_cache(maxsize=64)
def _unloaded(position: Position, seat: int) -> Position:
    return replace(
        position, sides=put(position.sides, seat, replace(position.sides[seat], shots=0))
    )


def follow(terms: Terms, position: Position, branch: Branch) -> Position:
    """Where the branch leads, with no wounds or shots in it."""
    deed = branch.deed
    before = turns.before_round(position) if deed == "round" else position.sides
    first, second = (
        Side(0, 0, side.conditions | gained, lost)
        for side, (gained, lost) in zip(before, branch.scars, strict=True)
    )
    if deed == "round":
        return turns.after_round(position, (first, second))
    position = replace(position, sides=(first, second))
    if deed == "jump":
        return turns.after_jump(position)
    if isinstance(deed, Move):
        return turns.after_move(terms, position, deed)
    return turns.after_shooting(terms, position, deed.powers if isinstance(deed, Cast) else ())


def _merged(parts: Iterable[tuple[K, V]]) -> dict[K, V]:
    merged: dict[K, V] = {}
    for key, more in parts:
        merged[key] = merged[key] + more if key in merged else more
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
