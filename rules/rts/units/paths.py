"""Finding a squad's way round whatever stands between it and a goal, in coherency (C13)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from rules.rts import lattice
from rules.rts.field import Field
from rules.rts.geometry import CONTACT, INCH, Shape, centre, gap
from rules.rts.lattice import BOARD, Cells
from rules.rts.state import Model, Squad, Trail
from rules.rts.units.squads import COHERENCY, is_coherent

Goal = Callable[[int], Cells]
"""The anchors to make for, given the size of a base."""

UNREACHABLE = 1000
_LONGEST_PATH = 320
_NEARLY_THERE = 12
"""In half inches. So near its goal, a squad that can get no nearer has only found it crowded."""


def beside(shapes: Sequence[Shape], distance: int = CONTACT) -> Goal:
    def anchors(size: int) -> Cells:
        cells = 0
        for shape in shapes:
            cells |= lattice.around(shape, distance, size)
        return cells

    return anchors


def _making_way(field: Field, seat: int) -> Cells:
    idle = (s for s in field.friendly_squads(seat) if s.inside is None and not s.foes)
    return lattice.footprints(model for squad in idle for model in squad.models)


class Route:
    """The way from some of a squad's models to a goal, past everything else as it stands now."""

    def __init__(
        self, field: Field, squad: Squad, goal: Goal, models: Sequence[Model] | None = None
    ) -> None:
        self.field, self.squad, self.goal = field, squad, goal
        self.models = list(squad.models if models is None else models)
        self.flies = field.all_have(squad, "Flies")
        self.skirts_rough = False
        # Squad-mates make way for one another; nobody else does.
        self._open = field.free | lattice.footprints(squad.models)
        self._layers: dict[int, list[Cells]] = {}
        self._true_layers: set[int] = set()

    def distance(self, model: Model) -> int:
        """In half inches."""
        found = lattice.first_layer(self._way(lattice.size_of(model)), lattice.anchor(model))
        return UNREACHABLE if found is None else found

    def shortest(self) -> int:
        return min(map(self.distance, self.models))

    @property
    def is_open(self) -> bool:
        """Whether some model has a way right up to the goal, however long."""
        reached = [m for m in self.models if self.distance(m) < UNREACHABLE]
        return any(lattice.size_of(model) in self._true_layers for model in reached)

    def crosses_rough(self, inches: int, tolerance: int = 2) -> bool:
        """Whether a move that long must go through difficult terrain. If not, it goes round."""
        if self.flies or self.field.all_have(self.squad, "Sure-footed"):
            return False
        if lattice.footprints(self.models) & self.field.rough:
            return True
        leader = min(self.models, key=self.distance)
        direct = self._progress(leader, inches)
        self.skirts_rough = True
        self.skirts_rough = self._progress(leader, inches) <= direct + (tolerance if direct else 0)
        return not self.skirts_rough

    def advance(
        self,
        inches: int,
        formation: Literal["coherent", "pressing", "headlong", "loose"] = "coherent",
        trail: Literal["move", "charge"] = "move",
    ) -> int:
        """Moves the models, and returns how far the farthest went.

        A coherent squad waits for its slowest; a headlong one only tries to keep together.
        A pressing one is coherent, but when jammed it passes through friends, or strings out.
        """
        starts = self._line_up()
        if formation == "loose":
            for model in self.models:
                self._step(model, inches, None, model)
        elif formation == "headlong":
            self._march(inches, inches)
        elif formation == "pressing" and inches > 1:
            self._press(inches, starts)
        else:
            self._hold_together(inches, starts)
        return self._record(starts, trail)

    def _line_up(self) -> list[Shape]:
        """Puts the models in order, the nearest to the goal first, and returns where they stand."""
        self.models.sort(key=self.distance)
        return [Shape(model.x, model.y) for model in self.models]

    def _press(self, inches: int, starts: list[Shape]) -> None:
        # Headway is judged with friends out of the way, or a long way round them would count.
        clear = Route(self.field, self.squad, self.goal, self.models)
        clear._open |= _making_way(self.field, self.squad.seat)
        before, is_far = sum(map(clear.distance, self.models)), clear.shortest() > _NEARLY_THERE

        def gains(move: Callable[[], object], half_inches: int) -> bool:
            """For each model. If not, the move is taken back."""
            move()
            if before - sum(map(clear.distance, self.models)) >= half_inches * len(self.models):
                return True
            self._return_to(starts)
            return False

        together = partial(self._hold_together, inches, starts)
        was_coherent = is_coherent(self.models)
        if is_far and was_coherent and gains(together, inches):
            return
        if is_far or not was_coherent:
            self._open, self._layers = clear._open, clear._layers
            starts[:] = self._line_up()  # The tail on the way round may lead on the way through.
        if not (is_far and (gains(together, 2) or gains(partial(self._march, inches, inches), 2))):
            together()

    def _hold_together(self, inches: int, starts: list[Shape]) -> None:
        if self._march(inches, inches):
            return
        for lead in (inches // 2, 0):
            self._return_to(starts)
            was_coherent = is_coherent(self.models)
            if self._march(lead, inches):
                return
        if was_coherent:
            self._return_to(starts)

    def _march(self, lead: int, inches: int) -> bool:
        leader, *others = self.models
        others.sort(key=lambda model: gap(model, leader))
        self._step(leader, lead, None, leader, stays_off_mines=True)
        near = dict.fromkeys(map(lattice.size_of, others), 0)
        placed, together = leader, True
        for model in others:
            for size in near:
                near[size] |= lattice.around(placed, COHERENCY, size)
            together &= self._step(model, inches, near[lattice.size_of(model)], leader, True)
            placed = model
        return together

    def _step(
        self,
        model: Model,
        inches: int,
        near: Cells | None,
        lean: Shape,
        stays_off_mines: bool = False,
    ) -> bool:
        """Moves one model as near the goal as it can get. False if it could not end in `near`."""
        field, size, here = self.field, lattice.size_of(model), lattice.anchor(model)
        field.lift(model)
        free = field.free
        # A squad that stopped at a mine's face would keep the miners out.
        if stays_off_mines and not model.mining and self.squad.charged_at is None:
            free &= ~field.mine_faces
        stuck = not {"immobilised", "stunned"}.isdisjoint(model.marks)
        ends = here if stuck else self._reach(model, inches) & lattice.fitting(free, size) or here
        together = near is None or bool(ends & near)
        if together:
            ends &= BOARD if near is None else near
            layers = self._way(size)
            best = lattice.first_layer(layers, ends)
            ends &= BOARD if best is None else layers[best]
        stays = together and ends & here
        field.put(model, (model.x, model.y) if stays else lattice.nearest(ends, size, lean))
        return together

    def _reach(self, model: Model, inches: int) -> Cells:
        ground = self._open & ~self.field.rough if self.skirts_rough else self._open
        passable = lattice.fitting(BOARD if self.flies else ground, lattice.size_of(model))
        return lattice.flood(lattice.anchor(model), passable, 2 * inches)[-1]

    def _progress(self, model: Model, inches: int) -> int:
        found = lattice.first_layer(self._way(lattice.size_of(model)), self._reach(model, inches))
        return UNREACHABLE if found is None else found

    def _way(self, size: int) -> list[Cells]:
        if size not in self._layers:
            self._layers[size] = self._search(size)
        return self._layers[size]

    def _search(self, size: int) -> list[Cells]:
        starts = sum(lattice.anchor(m) for m in self.models if lattice.size_of(m) == size)
        standing, wanted = lattice.fitting(self._open, size), self.goal(size)
        goal = wanted
        while goal and not goal & standing:
            goal = lattice.grown(goal)
        # If models bar the way, head for where it will be once they have gone.
        for ground in (BOARD if self.flies else self._open, BOARD & ~self.field.solid, BOARD):
            passable = lattice.fitting(ground, size)
            layers = lattice.flood(goal & standing, passable, _LONGEST_PATH, until=starts)
            if layers[-1] & starts:
                if goal == wanted and (self.flies or ground == self._open):
                    self._true_layers.add(size)
                break
        return layers

    def _return_to(self, starts: list[Shape]) -> None:
        for model in self.models:
            self.field.lift(model)
        for model, start in zip(self.models, starts, strict=True):
            self.field.put(model, (start.x, start.y))

    def _record(self, starts: list[Shape], kind: Literal["move", "charge"]) -> int:
        farthest = 0
        for model, start in zip(self.models, starts, strict=True):
            if (model.x, model.y) != (start.x, start.y):
                self.field.mark(self.squad, "moved", model)
                if model.radius > INCH // 2:
                    model.facing = model.x - start.x, model.y - start.y
                farthest = max(farthest, gap(start, model) + model.radius)
        before, after = centre(starts), centre(self.models)
        if gap(before, after) >= INCH:
            trail = Trail(self.squad.seat, kind, (before.x, before.y), (after.x, after.y))
            self.field.world.trails.append(trail)
        return farthest
