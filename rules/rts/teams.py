"""Who is on whose side (T1, T2). Unless the set-up names teams, every seat is one of its own."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from rules import game
from rules.errors import Refusal
from rules.rts.state import Setup

_SIDES = ((0, 3), (1, 2))
"""The corners that share a short edge of the board: west, then east."""


def check(teams: Sequence[int], players: int) -> None:
    """Raises Refusal unless a campaign of that many can be played in those teams."""
    if teams and len(teams) != players:
        raise Refusal(f"There are {players} players, and teams are given for {len(teams)}.")
    if len(set(teams)) == 1:
        raise Refusal("Everyone is on the same team. Put at least one player on another.")


def by_seat(setup: Setup) -> tuple[int, ...]:
    """Each seat's team."""
    return setup.teams or tuple(range(len(setup.armies)))


def team_of(setup: Setup, seat: int) -> int:
    return setup.teams[seat] if setup.teams else seat


def are_friends(setup: Setup, seat: int, other: int) -> bool:
    """A seat is its own friend. Any that is not a friend is an enemy."""
    return team_of(setup, seat) == team_of(setup, other)


def members(setup: Setup, seat: int) -> tuple[int, ...]:
    """The seats of its team, itself among them."""
    return tuple(other for other in range(len(setup.armies)) if are_friends(setup, seat, other))


def allies(setup: Setup, seat: int) -> tuple[int, ...]:
    return tuple(other for other in members(setup, seat) if other != seat)


def line_up(setup: Setup) -> list[tuple[int, ...]]:
    """The seats of each team, in the order of the teams' numbers."""
    return game.line_up(by_seat(setup))


def number_of(setup: Setup, seat: int) -> int:
    """What players call its team: its place in the line-up, from 1."""
    return line_up(setup).index(members(setup, seat)) + 1


def has_allies(setup: Setup) -> bool:
    """Whether any two seats share a team."""
    return len(set(setup.teams)) < len(setup.teams)


def corner_of(setup: Setup, seat: int) -> int:
    """Which corner the seat starts in. Two allies take one short edge between them."""
    pair = next((team for team in line_up(setup) if len(team) == 2), None)
    if pair is None:
        return seat
    near, far = _SIDES if 0 in pair else reversed(_SIDES)
    rest = [other for other in range(len(setup.armies)) if other not in pair]
    return near[pair.index(seat)] if seat in pair else far[rest.index(seat)]


def alternated(setup: Setup, order: Sequence[int]) -> tuple[int, ...]:
    """The order nearest to that one, with the same seat first, in which fewest allies follow on."""

    def allies_in_a_row(seats: tuple[int, ...]) -> tuple[int, int]:
        within = sum(are_friends(setup, *neighbours) for neighbours in pairwise(seats))
        return within + are_friends(setup, seats[-1], seats[0]), within

    return min(((order[0], *rest) for rest in permutations(order[1:])), key=allies_in_a_row)
