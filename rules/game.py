"""The protocol that every game meets. `rules.duel.game` and `rules.rts.game` each do."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from rules.dice import Dice

SetupT = TypeVar("SetupT", contravariant=True)
StateT = TypeVar("StateT")
OrderT = TypeVar("OrderT")
EventT = TypeVar("EventT", covariant=True)
ViewT = TypeVar("ViewT")


def line_up(teams: Sequence[int]) -> list[tuple[int, ...]]:
    """From each seat's team, the seats of each team."""
    return [tuple(s for s, own in enumerate(teams) if own == team) for team in sorted({*teams})]


class Standings(NamedTuple):
    """Both by seat. First place is 1, and seats that tie share a place."""

    places: tuple[int, ...]
    teams: tuple[int, ...]

    @classmethod
    def by_merit(cls, merits: Sequence[int], teams: Sequence[int]) -> "Standings":
        """The higher a seat's merit, the better its place."""
        ranked = sorted(set(merits), reverse=True)
        return cls(tuple(ranked.index(merit) + 1 for merit in merits), tuple(teams))

    @property
    def line_up(self) -> list[tuple[int, ...]]:
        """The seats of each team, in the order of the teams' numbers."""
        return line_up(self.teams)

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def winners(self) -> tuple[int, ...]:
        """The leaders, if they are all one team. Otherwise they have drawn, and nobody has won."""
        return self.leaders if len({self.teams[seat] for seat in self.leaders}) == 1 else ()


class GameRules(Protocol[SetupT, StateT, OrderT, EventT, ViewT]):
    """Pure functions: a state is never changed, and all chance comes from `dice`."""

    def start(self, setup: SetupT, dice: Dice, /) -> tuple[StateT, Sequence[EventT]]: ...

    def view(self, state: StateT, viewer: int | None, /) -> ViewT:
        """What that seat may see; with None, what a spectator may."""

    def legal(self, view: ViewT, seat: int, /) -> object:
        """What the seat may order, in the game's own terms."""

    def apply(
        self, state: StateT, seat: int, order: OrderT, dice: Dice, /
    ) -> tuple[StateT, Sequence[EventT]]:
        """Raises Refusal if the order is not legal."""

    def waiting(self, state: StateT, /) -> tuple[int, ...]:
        """The seats that must give an order before the game can go on."""

    def playing(self, state: StateT, /) -> tuple[int, ...]:
        """The seats that have not been put out while others played on."""

    def fallback(self, state: StateT, seat: int, /) -> OrderT:
        """The order for an awaited seat that has missed its deadline."""

    def resignation(self) -> OrderT: ...

    def standings(self, state: StateT, /) -> Standings:
        """Before there is a result, all who are still playing tie for first."""
