"""The exact outcome of one plan, for every number of wounds that the fighters might have."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from rules.combat import chances
from rules.combat.checks import Check
from rules.duel.plan import Plan, Volley
from rules.duel.state import Condition, Side
from tactics.duel.odds import volleys
from tactics.duel.odds.matrices import Array
from tactics.duel.odds.volleys import Breakable, Tally

Scars = tuple[frozenset[Condition], tuple[int, ...]]
"""Conditions that a fighter has gained, and all its lost weapons."""
History = tuple[int, ...]
"""Wounds lost so far, at each step."""

MATTERS_TO_VOLLEYS: frozenset[Condition] = frozenset(("burnt-out", "immobilised"))


class Target(NamedTuple):
    """A fighter, as the other's volleys find it."""

    side: Side
    """With all its wounds."""
    weapons: Breakable
    survives: int
    """Scars are told only for the loss of fewer wounds than this."""
    ignored: frozenset[Condition]
    """Conditions that it is taken never to gain."""


@dataclass(frozen=True, eq=False)
class _Attack:
    """One fighter's part in a plan, given what it does to itself."""

    chance: float
    own_losses: History
    """Before its first step, and after each."""
    foe_stands: Array
    """[step, w]: the chance that the foe has lost no more than w wounds."""
    foe_after: tuple[tuple[Scars, Array], ...]


class Exchange(NamedTuple):
    """A plan, less all that makes no difference to its dice, so that many plans share one."""

    attacks: tuple[tuple[_Attack, ...], tuple[_Attack, ...]]
    strikes: tuple[tuple[bool, ...], tuple[bool, ...]]
    """Whether each seat has a volley in each step."""


def exchange(plan: Plan, targets: tuple[Target, Target], most_wounds: int) -> Exchange:
    first = [tuple([volley for volley in step if not volley.seat]) for step in plan.steps]
    second = [tuple([volley for volley in step if volley.seat]) for step in plan.steps]
    return Exchange(
        (
            _attacks(tuple(filter(None, first)), targets[1], most_wounds),
            _attacks(tuple(filter(None, second)), targets[0], most_wounds),
        ),
        (tuple(map(bool, first)), tuple(map(bool, second))),
    )


def ends(exchange: Exchange) -> Array:
    """[how, a, b]: the chance that it ends so, with a + 1 and b + 1 wounds before it.

    `how` is 0 or 1 for that seat winning, and 2 for a draw.
    """
    # Given what each does to itself, the harm to one is independent of the other's.
    parts = [
        _fates(second, first.own_losses, exchange.strikes, 0)
        @ _fates(first, second.own_losses, exchange.strikes, 1)
        for first, second in product(*exchange.attacks)
    ]
    return sum(parts[1:], parts[0])


@lru_cache(maxsize=4096)
def _fates(
    enemy: _Attack, own_losses: History, strikes: tuple[tuple[bool, ...], ...], seat: int
) -> Array:
    """The seat's half of each way to end in each step: that it stands, or that it falls."""
    stands = enemy.foe_stands[[0, *accumulate(strikes[1 - seat])]] * enemy.chance
    if own_losses[-1]:
        for row, step in enumerate([0, *accumulate(strikes[seat])]):
            stands[row] = _shifted(stands[row], own_losses[step])
    falls = stands[:-1] - stands[1:]
    if seat:
        return np.array([falls, stands[1:], falls])
    return np.array([stands[1:], falls, falls]).transpose(0, 2, 1)


def goes_on(exchange: Exchange) -> list[tuple[Scars, Scars, Array]]:
    """[a, b]: the chance of these scars and so many wounds lost, if both have more than that."""
    return [
        (scars_a, scars_b, harm_a[:, None] * harm_b)
        for first, second in product(*exchange.attacks)
        for scars_a, harm_a in _harm(second, first.own_losses[-1])
        for scars_b, harm_b in _harm(first, second.own_losses[-1])
    ]


@lru_cache(maxsize=1024)
def _harm(enemy: _Attack, own_loss: int) -> list[tuple[Scars, Array]]:
    return [(scars, _shifted(harm, own_loss) * enemy.chance) for scars, harm in enemy.foe_after]


def _shifted(by_wounds: Array, more: int) -> Array:
    return np.concatenate([np.zeros(more), by_wounds])[: len(by_wounds)] if more else by_wounds


@lru_cache(maxsize=4096)
def _attacks(steps: tuple[tuple[Volley, ...], ...], foe: Target, most: int) -> tuple[_Attack, ...]:
    paths, found = _paths(steps, foe), []
    for own_losses in dict.fromkeys(own for _, own, _ in paths):
        these = [(tally, dealt, p) for (tally, own, dealt), p in paths.items() if own == own_losses]
        chance = sum(p for *_, p in these)
        lost = [[0.0] * (most + 1) for _ in own_losses]
        after: dict[Scars, list[float]] = defaultdict(lambda: [0.0] * most)
        for tally, dealt, p in these:
            for row, wounds in zip(lost, dealt, strict=True):
                row[wounds] += p / chance
            if dealt[-1] < foe.survives:
                for side, q in _after_stun(tally):
                    after[_scars(side, foe)][dealt[-1]] += p * q / chance
        stands = np.array(lost)[:, :most].cumsum(axis=1)
        found.append(
            _Attack(chance, own_losses, stands, tuple((s, np.array(a)) for s, a in after.items()))
        )
    return tuple(found)


def _paths(
    steps: tuple[tuple[Volley, ...], ...], foe: Target
) -> dict[tuple[Tally, History, History], float]:
    """By what has been done in the end, and the wounds lost and dealt on the way."""
    paths: dict[tuple[Tally, History, History], float] = {(Tally(foe.side), (0,), (0,)): 1.0}
    whole = foe.side.wounds
    for step in steps:
        for volley in step:
            following: dict[tuple[Tally, History, History], float] = defaultdict(float)
            for (tally, own, dealt), p in paths.items():
                # Harm is worked out on a fresh target, so that the same work serves every path.
                before = tally.foe
                fresh = Tally(Side(whole, 0, before.conditions, before.lost), *tally[1:])
                for now, q in volleys.after(volley, fresh, foe.weapons):
                    left = before.wounds + now.foe.wounds - whole
                    hurt = volleys.left_with(now.foe, left)
                    following[Tally(hurt, *now[1:]), own, dealt] += p * q
            paths = following
        paths = {
            (tally, (*own, tally.own_wounds_lost), (*dealt, whole - tally.foe.wounds)): p
            for (tally, own, dealt), p in paths.items()
        }
    return paths


def _after_stun(tally: Tally) -> list[tuple[Side, float]]:
    if not tally.stun_needed:
        return [(tally.foe, 1)]
    fails = 1 - chances.of_check(Check(tally.stun_needed))
    both = [(tally.foe, 1 - fails), (tally.foe.gaining("stunned"), fails)]
    return [(side, chance) for side, chance in both if chance]


def _scars(side: Side, foe: Target) -> Scars:
    return side.conditions - foe.side.conditions - foe.ignored, side.lost
