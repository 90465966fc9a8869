"""How forces match up, and what to train against the one that is on the map."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt

from rules.rts.codex import UnitType
from rules.rts.field import Field, bodies
from rules.rts.kit import Kit
from rules.rts.state import Unit
from tactics.rts.computers.skills import appraisal
from tactics.rts.computers.skills.plan import TurnPlan

Force = Counter[Kit]
"""How many models there are of each kind."""

_LEAST_HARM = 0.002
"""Wounds a turn from each enemy point: nothing stays safe, since the enemy can train too."""
_OVERWHELMING = 99
_USUAL_RANGE, _FOR_RANGE = 24, 0.3
_WALK = 6
_HASTE = 1.3
"""What it is worth in a skirmish to reach the mines a round or two sooner."""
_FOR_A_GUN = 0.5
"""There the enemy sits at a mine and shoots, so whoever has no gun dies on the way in."""


def force(field: Field, units: Iterable[Unit]) -> Force:
    return Counter(field.kit(unit, body) for unit in units for body in bodies(unit))


def opposition(plan: TurnPlan) -> Force:
    """Everything of the enemy's that can fight, with its fighters counted thrice."""
    field = plan.field
    squads = field.enemy_squads(plan.seat)
    guns = [b for b in field.enemy_buildings(plan.seat) if field.kit(b).arms]
    return force(field, [*guns, *squads, *[s for s in squads if not s.models[0].mining] * 2])


def points(side: Force) -> int:
    return sum(kit.points * number for kit, number in side.items())


def points_destroyed(kit: Kit, enemy: Force) -> float:
    """The enemy points that one model destroys in a turn, if it spreads its attacks evenly."""
    taken = sum(
        appraisal.harm(kit, victim) * victim.points / victim.profile.w * victim.points * number
        for victim, number in enemy.items()
    )
    return round(taken / max(1, points(enemy)), 6)


def power(kit: Kit, enemy: Force) -> float:
    """By Lanchester's square law, which makes this add up over an army as points do."""
    suffered = sum(appraisal.harm(foe, kit) * number for foe, number in enemy.items())
    lasts = kit.profile.w / (suffered / max(1, points(enemy)) + _LEAST_HARM)
    return round(sqrt(points_destroyed(kit, enemy) * lasts), 6)


def odds(own: Force, enemy: Force) -> float:
    """How many such enemies the force would be a match for."""

    def pace(side: Force, other: Force) -> float:
        return sum(points_destroyed(kit, other) * number for kit, number in side.items()) * points(
            side
        )

    ours, theirs = pace(own, enemy), pace(enemy, own)
    return round(sqrt(ours / theirs), 6) if theirs else _OVERWHELMING * bool(own)


def value(plan: TurnPlan, unit: UnitType, enemy: Force, spare: int) -> float:
    """Power for the price. With points to `spare`, a place in the queue costs something too."""
    kit = plan.field.kit_for(plan.seat, unit.name)
    edge = _first_shots(kit) * (_edge_at_the_mines(kit) if plan.field.setup.skirmish else 1)
    return edge * power(kit, enemy) / (unit.points + spare)


def _first_shots(kit: Kit) -> float:
    """A long gun fires for a turn or two before it can be answered."""
    return 1 + _FOR_RANGE * min(1, max(0, _reach(kit) - _USUAL_RANGE) / _USUAL_RANGE)


def _edge_at_the_mines(kit: Kit) -> float:
    haste = _HASTE if kit.speed > _WALK else 1
    return haste * (1 + _FOR_A_GUN * min(1, _reach(kit) / _USUAL_RANGE))


def _reach(kit: Kit) -> int:
    return max((arm.weapon.range for arm in kit.guns([])), default=0)


def ranked(plan: TurnPlan, enemy: Force, spare: int = 0) -> list[UnitType]:
    """Best first."""
    units = plan.field.codex.units_of(plan.field.faction(plan.seat).name)
    return sorted(units, key=lambda unit: value(plan, unit, enemy, spare), reverse=True)
