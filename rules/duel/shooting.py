"""Compiling a shot or a psychic power into a plan (A3, A7, A8)."""

from functools import lru_cache

from rules.duel import volleys
from rules.duel.keywords import stances
from rules.duel.plan import LeadershipTest, Plan, Verdict
from rules.duel.reduction import REMEMBERED, reduced_position
from rules.duel.stance import Shot
from rules.duel.state import Position, Terms, put


def plan_shot(terms: Terms, position: Position, gun: int) -> Plan:
    return _plan_shot(terms, reduced_position(terms, position), gun)


@lru_cache(maxsize=REMEMBERED)
def _plan_shot(terms: Terms, position: Position, gun: int) -> Plan:
    me = stances(terms, position)[position.turn]
    weapon = me.weapon(gun)
    shots = me.shots_left(weapon.shots * (2 if weapon.type == "Rapid Fire" else 1))
    return Plan(((volleys.shot_volley(me, weapon, Shot(shots)),),), put((0, 0), me.seat, shots))


def power_test(terms: Terms, position: Position, power: int) -> LeadershipTest:
    me = stances(terms, position)[position.turn]
    return LeadershipTest(me.seat, me.weapon(power).label, me.leadership.value, psychic=True)


def plan_power(terms: Terms, position: Position, power: int, verdict: Verdict) -> Plan:
    me = stances(terms, position)[position.turn]
    weapon = me.weapon(power)
    steps = [(volleys.perils(me),)] if verdict.perils else []
    if verdict.won:
        steps.append((volleys.shot_volley(me, weapon, Shot(weapon.shots)),))
    return Plan(tuple(steps))
