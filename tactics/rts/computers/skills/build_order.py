"""Which ages and buildings to buy in a skirmish, found by playing its economy forward."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from rules.rts.codex import BuildingType
from rules.rts.economy import mining
from rules.rts.orders import Research
from tactics.rts.computers.skills import appraisal, counters, growth, unlocking
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, miners

Investment = Literal["mining", "building", "research"]
Purchase = Research | BuildingType

_LONGEST_LIST, _MOST_ROUNDS = 3, 15
_INCHES_TO_THE_MINES, _USUAL_RUN = 24, 2
_PLACE_IN_THE_QUEUE = 5
"""In points, so that it does not count on units too cheap to spend an income on."""
_PATIENCE = 0.85
"""What a fighter is worth if it is trained a round later: early losses are hard to make up."""


class Choice(NamedTuple):
    worth: float
    now: tuple[Purchase, ...]
    savings: int
    """What to keep from this turn's fighters, for the next purchase."""


class _Queue(NamedTuple):
    """A building that trains the best unit it can."""

    merit: float
    """Of each point spent."""
    points_a_round: int
    walk: float
    opens: int
    """Both in rounds."""


class _Item(NamedTuple):
    purchase: Purchase
    price: int
    queue: _Queue | None = None


def choose(plan: TurnPlan, enemy: Force, rounds: int, allowed: Collection[Investment]) -> Choice:
    """The start of the short list of purchases that brings most fighters to the mines soonest."""
    economy = _Economy(plan, enemy, min(rounds, _MOST_ROUNDS), allowed)
    lists = economy.lists(plan.player.ages, _LONGEST_LIST)
    choices = (economy.play(items, delay) for items in lists for delay in (0, 1))
    return max(choices, key=lambda choice: choice.worth)


class _Economy:
    def __init__(
        self, plan: TurnPlan, enemy: Force, rounds: int, allowed: Collection[Investment]
    ) -> None:
        field = plan.field
        self._plan, self._enemy, self._rounds = plan, enemy, rounds
        self._units = [
            unit
            for unit in counters.ranked(plan, enemy, _PLACE_IN_THE_QUEUE)
            if unit.role != "HQ" and not unit.ages
        ]
        crews = _crews(plan, rounds, "mining" in allowed)
        self._gains = [_gains(plan, crews, new_ages) for new_ages in range(len(growth.AGES) + 1)]
        # A Home base trains no fighters until the mine is full.
        hiring = len(set(crews)) if crews[-1] > crews[0] else 0
        self._queues = [
            queue
            for each in field.buildings(plan.seat)
            if (kind := field.building_type(each))
            if (queue := self._queue(kind, max(each.turns_left, hiring * kind.home)))
        ]
        self._ages = [
            _Item(Research(age), field.codex.economy.age_price(age))
            for age in growth.AGES
            if "research" in allowed and age not in plan.player.ages
        ]
        self._makers = [
            (kind.ages, _Item(kind, growth.price(plan, kind), queue))
            for kind in field.codex.buildings
            if "building" in allowed and (queue := self._queue(kind, kind.build_turns))
        ]

    def lists(self, ages: Collection[int], longest: int) -> Iterator[tuple[_Item, ...]]:
        """Every order in which it could buy so many things or fewer."""
        yield ()
        if not longest:
            return
        bought = len(ages) - len(self._plan.player.ages)
        for item in self._ages[bought : bought + 1]:
            assert isinstance(item.purchase, Research)
            for rest in self.lists([*ages, item.purchase.age], longest - 1):
                yield item, *rest
        for any_of, item in self._makers:
            if not any_of or any(age in ages for age in any_of):
                yield from ((item, *rest) for rest in self.lists(ages, longest - 1))

    def play(self, items: tuple[_Item, ...], delay: int) -> Choice:
        """After `delay` rounds it buys each as soon as it can, and trains with the rest."""
        pool, queues, to_buy = self._plan.player.pool, sorted(self._queues, reverse=True), [*items]
        worth, new_ages, now, savings = 0.0, 0, [], 0
        for ahead in range(self._rounds):
            pool += self._gains[new_ages][ahead]
            while to_buy and ahead >= delay and pool >= to_buy[0].price:
                purchase, price, queue = to_buy.pop(0)
                pool -= price
                now += [] if ahead else [purchase]
                if queue:
                    queue = queue._replace(opens=ahead + queue.opens)
                    queues = sorted([*queues, queue], reverse=True)
                else:
                    new_ages += 1
            wanted = to_buy[0].price if to_buy and ahead >= delay else 0
            kept = max(0, wanted - self._gains[new_ages][ahead + 1])
            savings = savings if ahead else min(pool, kept)
            for merit, points_a_round, walk, opens in queues:
                if opens <= ahead and pool > kept:
                    spent = min(pool - kept, points_a_round)
                    pool -= spent
                    worth += merit * spent * max(0, self._rounds - ahead - walk) * _PATIENCE**ahead
        return Choice(round(worth, 6), tuple(now), savings)

    def _queue(self, kind: BuildingType, opens: int) -> _Queue | None:
        plan = self._plan
        if (unit := next((unit for unit in self._units if unit.role in kind.makes), None)) is None:
            return None
        pace = plan.field.kit_for(plan.seat, unit.name).speed + _USUAL_RUN
        merit, points = counters.value(plan, unit, self._enemy, 0), unlocking.output(plan, unit)
        return _Queue(merit, points, _INCHES_TO_THE_MINES / pace, opens)


def _crews(plan: TurnPlan, rounds: int, is_hiring: bool) -> list[int]:
    """The points of its miners now, and after each round to come."""
    field = plan.field
    miner = mining.best_kind(field.codex, field.faction(plan.seat).name)
    crew = appraisal.points(field, miners(field, plan.seat))
    room = mining.filled([], miner.points) - crew
    full = crew + room if is_hiring and room >= miner.points else crew
    return [min(full, crew + unlocking.output(plan, miner) * n) for n in range(rounds + 1)]


def _gains(plan: TurnPlan, crews: list[int], new_ages: int) -> list[int]:
    """By round, its income less the price of new miners. This round's is already in the pool."""
    field, seat = plan.field, plan.seat
    bonus = mining.age_bonus(field, seat) + new_ages * field.codex.skirmish_rules.age_income
    return [0] + [
        mining.steady_income(field.faction(seat), crew, bonus) - (next_crew - crew)
        for crew, next_crew in pairwise(crews)
    ]
