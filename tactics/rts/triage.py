"""Choosing which of many possible attacks are worth working out, from rough figures."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rules.rts.battle import estimates, melee_profile
from rules.rts.field import Field, bodies
from rules.rts.kit import Kit
from rules.rts.state import Building, Unit
from tactics.rts.best_attack import Threat

_MOST_FOR_A_UNIT = 15
_HOME_WORTH_TRYING = 0.2
"""Of its hull points, by the rough figures."""


def all_but_the_gravest(
    field: Field, near: Mapping[int, Sequence[Unit]], most: int
) -> dict[int, dict[int, Threat]]:
    """`near` has the enemies in reach of each unit. Returns guesses, by unit and then enemy."""
    if sum(map(len, near.values())) <= most:
        return {}
    guesses = _guesses(field, near)
    totals: defaultdict[int, float] = defaultdict(float)
    for unit, threats in guesses.items():
        worth = _worth_of_a_wound(field, field.units[unit])
        for threat in threats.values():
            totals[threat.enemy] += threat.wounds * worth
    by_gravity = sorted(
        guesses, key=lambda unit: _gravity(field, field.units[unit], guesses[unit], totals)
    )
    each = max(_MOST_FOR_A_UNIT, most // len(near))
    for unit in reversed(by_gravity):
        worst = sorted(guesses[unit].values(), key=lambda threat: -threat.wounds)
        for threat in worst[: min(most, each)]:
            del guesses[unit][threat.enemy]
            most -= 1
    return guesses


def _guesses(field: Field, near: Mapping[int, Sequence[Unit]]) -> dict[int, dict[int, Threat]]:
    """As if every model were in range, whatever stands between them."""
    known: dict[tuple[int, Kit], Threat] = {}
    guesses: dict[int, dict[int, Threat]] = {}
    for unit, enemies in near.items():
        victim, guesses[unit] = field.kit(field.units[unit]), {}
        for enemy in enemies:
            if (enemy.id, victim) not in known:
                known[enemy.id, victim] = _guess(field, enemy, victim)
            guesses[unit][enemy.id] = known[enemy.id, victim]
    return guesses


def _guess(field: Field, enemy: Unit, victim: Kit) -> Threat:
    kits = Counter(field.kit(enemy, body) for body in bodies(enemy)).items()
    fire = sum(number * estimates.of_shooting(kit, victim) for kit, number in kits)
    blows = sum(number * melee_profile.expected(kit, victim) for kit, number in kits)
    return Threat(enemy.id, fire > 0, 0, False, max(fire, blows))


def _gravity(
    field: Field, unit: Unit, threats: Mapping[int, Threat], totals: Mapping[int, float]
) -> tuple[bool, float]:
    """Whether it is a home base at risk, and then the share of it that would be lost."""
    strength, worth = sum(body.wounds for body in bodies(unit)), _worth_of_a_wound(field, unit)
    if isinstance(unit, Building):
        share = sum(threat.wounds for threat in threats.values()) / strength
        is_at_risk = field.building_type(unit).home and share >= _HOME_WORTH_TRYING
        return is_at_risk, share if is_at_risk else 0
    harmful = (threat for threat in threats.values() if threat.wounds and totals[threat.enemy])
    return False, sum(t.wounds**2 * worth / totals[t.enemy] for t in harmful) / strength


def _worth_of_a_wound(field: Field, unit: Unit) -> float:
    kit = field.kit(unit)
    return kit.points / kit.profile.w
