"""A rough, quick guess at how a fighter fares, from the wounds that it deals and takes."""

from collections.abc import Sequence
from statistics import mean

from rules.combat import chances
from rules.combat.checks import Check
from rules.duel import choices, melee, shooting
from rules.duel.keywords import stances
from rules.duel.plan import Plan, RollOff, Volley
from rules.duel.state import SEATS, Position, Shoot, Side, Terms
from rules.duel.turns import ARENA_WOUNDS, SHOTS
from rules.fighters.model import Fighter

_SIDES = Side(ARENA_WOUNDS, SHOTS), Side(ARENA_WOUNDS, SHOTS)
_ENGAGED = Position(_SIDES, 0, "engaged", fought=True)
_VOLLEYS_A_DUEL = 4
_PSYCHIC_TEST = 0.9
_FIRST_STRIKE = 0.1
"""Striking first is worth about this much more harm, or this much of the harm in one round."""
_STEEPNESS = 2.4
"""The odds of winning are about the ratio of harm, to this power."""


def guess(fighter: Fighter, rivals: Sequence[Fighter], shooting_weight: float) -> float:
    """Its mean score. `shooting_weight` is how many volleys are fired for each round of melee."""
    return mean(_score(Terms((fighter, rival), "arena"), shooting_weight) for rival in rivals)


def _score(terms: Terms, shooting_weight: float) -> float:
    own, theirs = (choices.strikes(me) for me in stances(terms, _ENGAGED))
    plans = [melee.plan_round(terms, _ENGAGED, (s, theirs[0])) for s in own if not s.jump]
    shots = [shooting_weight * _best_shooting(terms, seat) + 1e-3 for seat in SEATS]
    ratio = max((_blows(plan, 0) + shots[0]) / (_blows(plan, 1) + shots[1]) for plan in plans)
    return float(1 / (1 + ratio**-_STEEPNESS))


def _blows(plan: Plan, seat: int) -> float:
    harm = _harm(plan, seat)
    is_first = all(volley.seat == seat for volley in plan.steps[0])
    return harm * (1 + _FIRST_STRIKE * max(1, harm) * is_first)


def _best_shooting(terms: Terms, seat: int) -> float:
    position, best = Position(_SIDES, seat, "apart"), 0.0
    for shot in choices.shots(stances(terms, position)[seat]):
        if isinstance(shot, Shoot):
            plan = shooting.plan_shot(terms, position, shot.gun)
            lasts = min(1, SHOTS / (plan.shots_spent[seat] * _VOLLEYS_A_DUEL)) ** 0.5
            best = max(best, _harm(plan, seat) * lasts)
        else:
            plans = (
                shooting.plan_power(terms, position, p, melee.UNTESTED[0]) for p in shot.powers
            )
            best = max(best, _PSYCHIC_TEST * sum(_harm(plan, seat) for plan in plans))
    return best


def _harm(plan: Plan, seat: int) -> float:
    return sum(_wounds(volley) for step in plan.steps for volley in step if volley.seat == seat)


def _wounds(volley: Volley) -> float:
    hit = chances.of_check(volley.hit)
    hits = volley.count * hit + volley.reroll_one_miss * (1 - hit**volley.count) * hit
    if isinstance(volley.wound, RollOff):
        lead = volley.wound.bonuses[volley.seat] - volley.wound.bonuses[volley.target]
        wound = mean(max(0, a - b + lead) for a in chances.FACES for b in chances.FACES)
    else:
        assert isinstance(volley.wound, Check)  # Walkers do not enter the arena.
        wound = chances.of_check(volley.wound)
    unsaved = 1 - chances.of_check(Check(volley.saves.usual))
    if volley.saves.ward < volley.saves.usual:  # It is good for about this many saves in a duel.
        saved = chances.of_check(Check(volley.saves.ward))
        unsaved *= ARENA_WOUNDS / (ARENA_WOUNDS - 1 + unsaved / (1 - saved))
    through = wound * unsaved
    if volley.rends != "never":
        rent = 1 / (6 * hit)
        through += rent * (1 - chances.of_check(Check(volley.rent_saves.usual)) - through)
    stopped = (1 - chances.of_check(volley.parry)) * (1 - chances.of_check(volley.shrug))
    return hits * through * stopped
