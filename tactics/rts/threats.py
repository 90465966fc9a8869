"""What can shoot or charge a squad or building in its enemies' next turns.

It reads only a view, and so no enemy's orders. It leaves out blasts that stray from another
target, and enemies that are freed from a melee before they act.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rules.rts.battle import movement
from rules.rts.economy import mining
from rules.rts.field import Field, bodies, middle
from rules.rts.game import RtsView
from rules.rts.geometry import bounds, closest, gap
from rules.rts.orders import Work
from rules.rts.state import Building, Squad, Unit
from tactics.rts import triage
from tactics.rts.best_attack import Threat, reach_of, threat_from

__all__ = ["Danger", "Threat", "danger_to", "dangers", "likely_shares"]

_USUAL_FACE = 4
MOST_FOR_ONE = 20
"""Each attack takes a path search, and hundreds of enemies may be in reach of one unit."""


class Danger(NamedTuple):
    unit: int
    threats: tuple[Threat, ...]
    """The worst first."""
    strength: int
    """The wounds or hull points that the unit has left."""
    models: float
    """How many of its models the wounds would cost; for a building, 1 if they would fell it."""
    guesses: tuple[Threat, ...] = ()
    """Enemies in reach whose attacks there was no time to try. They count in no figure here."""

    @property
    def wounds(self) -> float:
        """If every threat chooses this unit, which is the worst that it need expect."""
        return min(self.strength, sum(threat.wounds for threat in self.threats))

    @property
    def share(self) -> float:
        return self.wounds / self.strength


def danger_to(view: RtsView, unit: int) -> Danger | None:
    """For any side's squad or building, where it stands now. None if it is gone.

    Only the MOST_FOR_ONE attacks that look the gravest are worked out.
    """
    field = Field(view.setup, view.world.copy())
    return _dangers(field, [field.units[unit]], MOST_FOR_ONE)[0] if unit in field.units else None


def dangers(
    view: RtsView, seat: int, after_moves: bool = False, most_tried: int | None = None
) -> list[Danger]:
    """For each of the seat's squads and buildings that anything threatens, the worst share first.

    With `after_moves`, its squads first make the moves that their orders call for. With
    `most_tried`, only that many attacks are worked out: those that look the gravest.
    """
    field = Field(view.setup, view.world.copy(), _UsualDice())
    if after_moves:
        movement.movement_phase(field, seat)
    own = [unit for unit in field.units.values() if unit.seat == seat]
    found = (each for each in _dangers(field, own, most_tried) if each.threats or each.guesses)
    return sorted(found, key=lambda each: -each.share)


def likely_shares(view: RtsView, found: Sequence[Danger]) -> dict[int, float]:
    """By unit, from all of a seat's `dangers`: the share lost when enemies must pick a target.

    Each enemy divides its attack among its targets by the points that it would destroy.
    """
    field = view.field()
    prizes: dict[tuple[int, int], float] = {}
    totals: defaultdict[int, float] = defaultdict(float)
    for danger in found:
        kit = field.kit(field.units[danger.unit])
        for threat in (*danger.threats, *danger.guesses):
            prizes[danger.unit, threat.enemy] = threat.wounds * kit.points / kit.profile.w
            totals[threat.enemy] += prizes[danger.unit, threat.enemy]
    shares = {}
    for danger in found:
        harmful = [threat for threat in danger.threats if totals[threat.enemy]]
        wounds = sum(t.wounds * prizes[danger.unit, t.enemy] / totals[t.enemy] for t in harmful)
        shares[danger.unit] = min(1, wounds / danger.strength)
    return shares


class _UsualDice:
    def roll(self, sides: int = 6) -> int:
        return min(sides, _USUAL_FACE)


def _dangers(field: Field, units: Sequence[Unit], most_tried: int | None = None) -> list[Danger]:
    """The units are all of one side."""
    if not units:
        return []
    enemies = _ready_enemies(field, units[0].seat)
    exposed = {unit.id for unit in field.exposed()}
    reaches = [(enemy, bounds(bodies(enemy)), reach_of(field, enemy)) for enemy in enemies]
    near: dict[int, list[Unit]] = {unit.id: [] for unit in units}
    for unit in (unit for unit in units if unit.id in exposed):
        circle = bounds(bodies(unit))
        near[unit.id] = [enemy for enemy, around, reach in reaches if gap(around, circle) <= reach]
    untried = {} if most_tried is None else triage.all_but_the_gravest(field, near, most_tried)
    found = []
    for unit in units:
        guesses = untried.get(unit.id, {})
        tried = [threat_from(field, e, unit) for e in near[unit.id] if e.id not in guesses]
        threats = sorted(filter(None, tried), key=lambda threat: -threat.wounds)
        wounds = sorted(body.wounds for body in bodies(unit))
        models = _models_lost(wounds, sum(threat.wounds for threat in threats))
        found.append(Danger(unit.id, tuple(threats), sum(wounds), models, tuple(guesses.values())))
    return found


def _models_lost(wounds: list[int], suffered: float) -> float:
    lost = 0.0
    for each in wounds:
        lost += min(1, suffered / each)
        suffered = max(0, suffered - each)
    return lost


def _ready_enemies(field: Field, seat: int) -> list[Unit]:
    """Puts them as their next turns will find them."""
    world = field.world
    for other in field.enemy_seats(seat):
        has_begun = (other == world.seat or field.setup.together) and world.stage == "orders"
        if not has_begun:
            _begin_turn(field, other)
    enemies: list[Unit] = [*field.enemy_squads(seat), *field.enemy_buildings(seat)]
    for enemy in enemies:
        if isinstance(enemy, Squad) and enemy.fleeing:
            field.mark(enemy, "regrouped")
    return [
        enemy
        for enemy in enemies
        if enemy.id not in world.duelling
        if not (enemy.turns_left if isinstance(enemy, Building) else "fresh" in enemy.marks)
    ]


def _begin_turn(field: Field, seat: int) -> None:
    for building in field.buildings(seat):
        building.turns_left = max(0, building.turns_left - 1)
    # Miners who mine cannot fight (R15). Those seen mining are taken to go on with it.
    for squad in field.squads(seat):
        if any(model.share for model in squad.models):
            squad.task = Work(closest(field.world.mines, middle(squad)).id)
    mining.collect(field, seat)
