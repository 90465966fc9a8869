"""Where a squad stands to have its target in range, and to be out of reach of charges (O1)."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from rules.rts import lattice
from rules.rts.battle import aiming
from rules.rts.battle.charges import LONGEST_CHARGE
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, Shape, bounds, closest, crosses, gap, gap_between
from rules.rts.lattice import BOARD, Cells
from rules.rts.state import Model, Squad, Unit
from rules.rts.units.paths import Goal

_INSIDE_RANGE = 2 * INCH
"""The depth of ground that it keeps to stand on, when its guns are too short for safety."""
_MODELS_HEEDED = 4
"""Of each enemy squad, the nearest. The rest stand behind them."""
_BOARD_DIAGONAL = 87
"""In inches."""


class _Charger(NamedTuple):
    squad: Squad
    berth: int
    """How far from it to stay."""
    room: int
    """How much farther than that it is now."""


def gun_range(field: Field, squad: Squad) -> int:
    """The longest at which at least half of its armed models can fire. 0 if it has no guns."""
    guns = (field.kit(squad, model).guns(model.lost) for model in squad.models)
    ranges = sorted(max(arm.range for arm in arms) for arms in guns if arms)
    return ranges[len(ranges) // 2] if ranges else 0


def pressing(field: Field, squad: Squad) -> Squad | None:
    """The enemy that it most needs to back away from, if any."""
    too_near = [charger for charger in _chargers(field, squad) if charger.room < 0]
    return min(too_near, key=lambda charger: charger.room).squad if too_near else None


def goal(field: Field, squad: Squad, target: Unit | None, inches: int) -> Goal | None:
    """For a move that long. Safety comes before range. None if it is well placed already."""
    chargers = [each for each in _chargers(field, squad) if each.room <= inches * INCH]
    worst = min(chargers, key=lambda charger: charger.room).squad if chargers else target
    if worst is None:
        return None
    front = min(squad.models, key=lambda model: gap_between([model], bodies(worst)))
    size, reach = lattice.size_of(front), _reach(field, squad, front, inches)
    ground = _Ground(field, squad, chargers, target)
    yielded = _least(lambda n: ground.safe(size, n) & reach)
    safe_ends = ground.safe(size, yielded) & reach
    # With no danger on the way, the route itself finds the way into range, however long.
    short = 0 if safe_ends == reach else _least(lambda n: ground.in_range(size, n) & safe_ends)

    def anchors(base: int) -> Cells:
        cells = ground.safe(base, yielded) & ground.in_range(base, short)
        return (not yielded and ground.with_a_view(cells, base)) or cells

    wanted = {base: anchors(base) for base in set(map(lattice.size_of, squad.models))}
    if all(wanted[lattice.size_of(model)] & lattice.anchor(model) for model in squad.models):
        return None
    return wanted.__getitem__


class _Ground:
    """The board as one squad weighs it. Each method gives the anchors for a size of base."""

    def __init__(
        self, field: Field, squad: Squad, chargers: list[_Charger], target: Unit | None
    ) -> None:
        self._field, self._squad, self._target = field, squad, target
        self._range, here = gun_range(field, squad), middle(squad)
        self._dangers = [
            (model, charger.berth)
            for charger in chargers
            for model in sorted(charger.squad.models, key=lambda m: gap(m, here))[:_MODELS_HEEDED]
        ]
        self._mark = closest(bodies(target), here) if target else None

    def safe(self, size: int, yielded: int) -> Cells:
        """If it lets every enemy come that many inches nearer than it would like."""
        cells = BOARD
        for model, berth in self._dangers:
            cells &= ~lattice.within(model, berth - yielded * INCH, size)
        return cells

    def in_range(self, size: int, short: int) -> Cells:
        """Or that many inches short of it."""
        if self._mark is None:
            return BOARD
        return lattice.within(self._mark, self._range + short * INCH, size)

    def with_a_view(self, cells: Cells, size: int) -> Cells:
        """All of them, unless the squad is in range and yet has no shot."""
        field, squad, target, mark = self._field, self._squad, self._target, self._mark
        if not (target and mark) or gap_between(squad.models, [mark]) > self._range:
            return cells
        if aiming.aim(field, squad, target):
            return cells
        around = Shape(mark.x, mark.y, self._range + bounds([mark]).radius)
        blockers = aiming.blockers_between(field, around, around, target)
        offset, seeing = size * INCH // 2, 0
        for x, y in lattice.centres(cells, size):
            if not any(crosses(Shape(x, y), mark, each) for each in blockers):
                seeing |= lattice.cell_at(x - offset, y - offset)
        return seeing


def _chargers(field: Field, squad: Squad) -> list[_Charger]:
    """The enemies that are free to move and charge in their next turn."""
    in_range, found = gun_range(field, squad), []
    for enemy in field.enemies(squad.seat):
        if isinstance(enemy, Squad) and _can_charge(field, enemy):
            berth = (min(kit.speed for kit in field.kits(enemy)) + LONGEST_CHARGE + 1) * INCH
            berth = min(berth, in_range - _INSIDE_RANGE) if in_range else berth
            found.append(_Charger(enemy, berth, gap_between(squad.models, enemy.models) - berth))
    return found


def _can_charge(field: Field, enemy: Squad) -> bool:
    is_busy = enemy.foes or enemy.fleeing or any(model.share for model in enemy.models)
    return not (is_busy or field.kit(enemy).is_vehicle)


def _reach(field: Field, squad: Squad, model: Model, inches: int) -> Cells:
    """The anchors at which the model could end its move."""
    size, here = lattice.size_of(model), lattice.anchor(model)
    free = field.free | lattice.footprints(squad.models)
    passable = lattice.fitting(BOARD if field.all_have(squad, "Flies") else free, size)
    return lattice.flood(here, passable, 2 * inches)[-1] & lattice.fitting(free, size) | here


def _least(cells_at: Callable[[int], Cells]) -> int:
    """The fewest inches that leave any cell. It is most often none."""
    if cells_at(0):
        return 0
    return bisect_left(range(_BOARD_DIAGONAL), True, key=lambda inches: bool(cells_at(inches)))
