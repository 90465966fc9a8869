"""Adding up who was lost, to whom, and who rose again."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from referee.shapes import Event
from rules.rts.events import Attacked, Cause, Lost, Rolled, UnitChanged, Who

_GONE = ("destroyed", "fled", "overrun")
_SEVERAL = 2
"""Stands in for a loss that the first edition did not count."""


class Casualties:
    def __init__(self, events: Iterable[Event]) -> None:
        self.losses: list[Lost] = []
        """In order, without those who rose again as characters or left with a beaten side."""
        self.withdrawn: list[Lost] = []
        self.risen: Counter[Who] = Counter()
        self._regained: Counter[Who] = Counter()
        self.revived: list[Lost] = []
        """The falls of characters who then rose again."""
        self.gone: set[str] = set()
        """The labels that are no longer on the map."""
        self.last_fell: dict[tuple[Who, Who | None, Cause], int] = {}
        """By victim, killer and cause: the place among the events of the latest such loss."""
        self.last_rose: dict[Who, int] = {}
        for moment, event in enumerate(events):
            match event:
                case Lost(cause="defeat"):
                    self.withdrawn.append(event)
                case Lost():
                    self.losses.append(event)
                    self.last_fell[event.who, event.by, event.cause] = moment
                case UnitChanged(who, what) if what in _GONE:
                    self.gone.add(who.label)
                case Attacked(target=who) | UnitChanged(who, "arrived" | "finished"):
                    self.gone.discard(who.label)  # The first edition gave labels out again.
                case Rolled(who, "reanimate", passed=True):
                    self._raise(who)
                    self.last_rose[who] = moment

    def summed(self) -> list[Lost]:
        """One for each victim, killer and cause, the costliest first."""
        sums: dict[object, Lost] = {}
        for loss in self.losses:
            key = loss.who, loss.by, loss.cause
            if earlier := sums.get(key):
                number, points = earlier.number + loss.number, earlier.points + loss.points
                sums[key] = replace(loss, number=number, points=points)
            else:
                sums[key] = loss
        return sorted(sums.values(), key=lambda loss: (loss.rank != "building", -loss.points))

    def net(self, seat: int) -> Counter[tuple[str, bool]]:
        """How many the seat has lost of each name, and whether that is a building's."""
        lost: Counter[tuple[str, bool]] = Counter()
        for loss in self.losses:
            if loss.who.seat == seat:
                lost[loss.who.name, loss.rank == "building"] += loss.number
        for who, number in self._regained.items():
            if who.seat == seat:
                lost[who.name, False] -= number
        return +lost

    def loners(self, sizes: Mapping[str, int]) -> set[str]:
        """The labels of squads that had one model, counting those that they have lost."""
        had = Counter({**dict.fromkeys(self.gone, 0), **sizes})
        for loss in self.losses:
            if loss.who.label in had:
                had[loss.who.label] += loss.number or _SEVERAL
        return {label for label, models in had.items() if models == 1}

    def _raise(self, who: Who) -> None:
        falls = [at for at, loss in enumerate(self.losses) if loss.who == who]
        if falls and self.losses[falls[-1]].rank == "character":
            self.revived.append(self.losses.pop(falls[-1]))
        else:
            self.risen[who] += 1
            # The first edition counts a character's fall under the name of its squad.
            comrades = (loss.who for loss in reversed(self.losses) if loss.who.label == who.label)
            self._regained[who if falls else next(comrades, who)] += 1
        self.gone.discard(who.label)
