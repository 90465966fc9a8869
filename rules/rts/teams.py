"""Who is on whose side. Every seat is a team of its own."""

from rules.rts.state import Setup


def by_seat(setup: Setup) -> tuple[int, ...]:
    """Each seat's team."""
    return tuple(team_of(setup, seat) for seat in range(len(setup.armies)))


def team_of(setup: Setup, seat: int) -> int:
    return seat


def are_friends(setup: Setup, seat: int, other: int) -> bool:
    """A seat is its own friend. Any that is not a friend is an enemy."""
    return team_of(setup, seat) == team_of(setup, other)
