"""What each seat may choose in a kind of position, for every number of shots that it has left."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.duel import melee, shooting
from rules.duel.choices import Choices, choices
from rules.duel.reduction import largest_volleys, reduced_for_choices
from rules.duel.state import BARE, SEATS, Choice, Position, Shoot, Side, Strike, Terms
from tactics.duel.odds.shortlist import closest, shortlist

Habit = Callable[[Terms, Position, int], Sequence[float]]
"""A fixed way to play: the chance of each of a seat's choices, given the reduced position."""
Habits = tuple[Habit | None, Habit | None]
"""None leaves a seat free to choose."""
Pairing = tuple[int, int]
"""A number for each seat."""


class MenuEntry(NamedTuple):
    choice: Choice | None
    shots: int
    """How many it would fire. A gun that is running dry makes an option of its own."""


class Menu(NamedTuple):
    options: list[int]
    """Places in `Menus.options`."""
    weights: list[list[tuple[float, float]]]
    """[option, shots left]: 1 if it can be chosen, and the chance that the seat's habit does."""


class Menus:
    """For one duel. Many kinds of position share a menu."""

    def __init__(self, terms: Terms, habits: Habits, most_weapons: int | None) -> None:
        self._terms, self._habits, self._most_weapons = terms, habits, most_weapons
        self.levels = 1 + (max(largest_volleys(terms)) if terms.in_arena else 0)
        """Numbers of shots left that make a difference, from none up."""
        self.menus: list[Menu] = []
        self.options: list[MenuEntry] = []
        self.fires = [False, False]
        self._numbers: dict[object, int] = {}

    def at(self, kind: Position, wounds: Pairing) -> Pairing:
        """Each seat's place in `menus`."""
        shots = self.levels - 1, self.levels - 1
        loaded = choices(self._terms, filled(reduced_for_choices(kind), wounds, shots))
        first, second = (self._number(kind, wounds, seat, loaded[seat]) for seat in SEATS)
        return first, second

    def _number(self, kind: Position, wounds: Pairing, seat: int, loaded: Choices) -> int:
        """Seats with the same choices when loaded lose the same ones as they run dry."""
        habit = self._habits[seat] if loaded else None
        if not habit and (key := (seat, loaded)) in self._numbers:
            return self._numbers[key]
        positions = [filled(kind, wounds, (left, left)) for left in range(self.levels)]
        shares = [tuple(habit(self._terms, p, seat)) if habit else () for p in positions]
        number = self._numbers.setdefault((seat, loaded, *filter(None, shares)), len(self.menus))
        if number == len(self.menus):
            self.menus.append(self._menu(seat, positions, shares))
        return number

    def _menu(self, seat: int, positions: list[Position], shares: list[tuple[float, ...]]) -> Menu:
        weights: dict[MenuEntry, list[tuple[float, float]]] = {}
        for left in reversed(range(self.levels)):
            offered = choices(self._terms, positions[left])[seat]
            for choice, share in self._kept(seat, offered, shares[left]).items():
                option = MenuEntry(choice, min(left, self._shots(positions[left], seat, choice)))
                weights.setdefault(option, [(0, 0)] * self.levels)[left] = 1, share
                self.fires[seat] |= option.shots > 0
        self.options += [option for option in weights if option not in self.options]
        return Menu([self.options.index(option) for option in weights], [*weights.values()])

    def _kept(
        self, seat: int, options: Choices, shares: Sequence[float]
    ) -> dict[Choice | None, float]:
        if not options:
            return {None: 1}
        kept = options
        if self._most_weapons:
            kept = shortlist(self._terms, seat, options, self._most_weapons)
        chances: dict[Choice | None, float] = dict.fromkeys(kept, 0)
        for option, share in zip(options, shares, strict=False):
            chances[closest(option, kept)] += share
        # A free seat must reckon with all that the other could do, whatever its habit.
        return {c: chance for c, chance in chances.items() if chance or None in self._habits}

    def _shots(self, position: Position, seat: int, choice: Choice | None) -> int:
        if isinstance(choice, Shoot):
            return shooting.plan_shot(self._terms, position, choice.gun).shots_spent[seat]
        if isinstance(choice, Strike) and choice.gun != BARE:
            return melee.shots_needed(self._terms, position, seat, choice)
        return 0


@lru_cache(maxsize=256)
def filled(kind: Position, wounds: Pairing, shots: Pairing) -> Position:
    first, second = kind.sides
    sides = (
        Side(wounds[0], shots[0], first.conditions, first.lost),
        Side(wounds[1], shots[1], second.conditions, second.lost),
    )
    return Position(sides, kind.turn, kind.phase, kind.acted, kind.powers_used, kind.fought)
