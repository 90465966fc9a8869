"""The exact outcome of one plan, for every number of wounds that the fighters might have."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.combat import chances
from rules.combat.checks import Check
from rules.duel.plan import Plan, Volley
from rules.duel.state import SEATS, Condition, Side
from tactics.duel.odds import volleys
from tactics.duel.odds.volleys import PLENTY, Tally

Array = NDArray[np.float64]
Scars = tuple[frozenset[Condition], tuple[int, ...]]
"""A fighter's conditions, and its lost weapons."""

History = tuple[int, ...]
"""Wounds lost so far, at each step."""

_MATTERS_TO_VOLLEYS: frozenset[Condition] = frozenset(("burnt-out", "immobilised"))


class Exchange(NamedTuple):
    ends: Array
    """[how, a, b]: the chance that it ends so, with a + 1 and b + 1 wounds before it.

    `how` is 0 or 1 for that seat winning, and 2 for a draw.
    """
    goes_on: dict[tuple[Scars, Scars], Array]
    """[a, b]: the chance of these scars and so many wounds lost, if both have more than that."""


class _Attack(NamedTuple):
    """One fighter's part in a plan, given what it does to itself."""

    chance: float
    own_losses: tuple[int, ...]
    """Before its first step, and after each."""
    foe_stands: Array
    """[step, w]: the chance that the foe has lost no more than w wounds."""
    foe_after: tuple[tuple[Scars, Array], ...]


def exchange(
    plan: Plan,
    sides: tuple[Side, Side],
    weapons: tuple[int, int],
    most_wounds: int,
    frail: tuple[int, ...] = (),
) -> Exchange:
    """`sides` have already paid for the plan. `goes_on` leaves out harm to the `frail` seats."""
    attacks, progress = [], []
    for seat in SEATS:
        own = [tuple([volley for volley in step if volley.seat == seat]) for step in plan.steps]
        foe = sides[1 - seat]
        start = Side(PLENTY, 0, foe.conditions & _MATTERS_TO_VOLLEYS, foe.lost)
        survived = 1 if 1 - seat in frail else most_wounds
        attacks.append(
            _attacks(tuple(filter(None, own)), start, weapons[1 - seat], most_wounds, survived)
        )
        steps_taken = [0]
        for step in own:
            steps_taken.append(steps_taken[-1] + bool(step))
        progress.append(steps_taken)

    ends = np.zeros((3, most_wounds, most_wounds))
    goes_on: dict[tuple[Scars, Scars], Array] = {}
    for first in attacks[0]:
        for second in attacks[1]:
            # Given what each does to itself, the harm to one is independent of the other's.
            a = _stands(second, progress[1], first, progress[0])
            b = _stands(first, progress[0], second, progress[1]) * (first.chance * second.chance)
            a_falls, b_falls = a[:-1] - a[1:], b[:-1] - b[1:]
            ends[0] += a[1:].T @ b_falls
            ends[1] += a_falls.T @ b[1:]
            ends[2] += a_falls.T @ b_falls
            for (gained_a, lost_a), harm_a in second.foe_after:
                harm_a = _shifted(harm_a, first.own_losses[-1]) * (first.chance * second.chance)
                for (gained_b, lost_b), harm_b in first.foe_after:
                    key = (
                        (sides[0].conditions | gained_a, lost_a),
                        (sides[1].conditions | gained_b, lost_b),
                    )
                    joint = harm_a[:, None] * _shifted(harm_b, second.own_losses[-1])
                    goes_on[key] = goes_on[key] + joint if key in goes_on else joint
    return Exchange(ends, goes_on)


def _stands(enemy: _Attack, enemy_steps: list[int], own: _Attack, own_steps: list[int]) -> Array:
    standing = enemy.foe_stands[enemy_steps]
    if own.own_losses[-1]:
        for row, step in enumerate(own_steps):
            standing[row] = _shifted(standing[row], own.own_losses[step])
    return standing


def _shifted(by_wounds: Array, more: int) -> Array:
    return np.concatenate([np.zeros(more), by_wounds])[: len(by_wounds)] if more else by_wounds


@lru_cache(maxsize=4096)
def _attacks(
    steps: tuple[tuple[Volley, ...], ...], foe: Side, weapons: int, most: int, survived: int
) -> list[_Attack]:
    paths: dict[tuple[Tally, History, History], float] = {(Tally(foe), (0,), (0,)): 1.0}
    for step in steps:
        for volley in step:
            following: dict[tuple[Tally, History, History], float] = defaultdict(float)
            for (tally, own, dealt), p in paths.items():
                # Harm is worked out on a fresh target, so that the same work serves every path.
                fresh = tally._replace(foe=Side(PLENTY, 0, tally.foe.conditions, tally.foe.lost))
                for now, q in volleys.after(volley, fresh, weapons):
                    left = max(PLENTY - most, tally.foe.wounds + now.foe.wounds - PLENTY)
                    hurt = Side(left, 0, now.foe.conditions, now.foe.lost)
                    following[Tally(hurt, *now[1:]), own, dealt] += p * q
            paths = following
        paths = {
            (tally, (*own, tally.own_wounds_lost), (*dealt, PLENTY - tally.foe.wounds)): p
            for (tally, own, dealt), p in paths.items()
        }

    found = []
    for own_losses in dict.fromkeys(own for _, own, _ in paths):
        these = [(tally, dealt, p) for (tally, own, dealt), p in paths.items() if own == own_losses]
        chance = sum(p for *_, p in these)
        lost = [[0.0] * (most + 1) for _ in own_losses]
        after: dict[Scars, list[float]] = defaultdict(lambda: [0.0] * most)
        for tally, dealt, p in these:
            for row, wounds in zip(lost, dealt, strict=True):
                row[wounds] += p / chance
            if dealt[-1] < survived:
                for scars, q in _after_stun(tally):
                    after[scars][dealt[-1]] += p * q / chance
        stands = np.array(lost)[:, :most].cumsum(axis=1)
        found.append(
            _Attack(chance, own_losses, stands, tuple((s, np.array(a)) for s, a in after.items()))
        )
    return found


def _after_stun(tally: Tally) -> list[tuple[Scars, float]]:
    foe = tally.foe
    fails = 1 - chances.of_check(Check(tally.stun_needed)) if tally.stun_needed else 0
    both = [
        ((foe.conditions, foe.lost), 1 - fails),
        ((foe.gaining("stunned").conditions, foe.lost), fails),
    ]
    return [(scars, chance) for scars, chance in both if chance]
