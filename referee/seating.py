"""Who plays a game, where, and who is watching."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace


class Participant(NamedTuple):
    user_id: int | None
    name: str


class Place(NamedTuple):
    home_id: int
    """The channel that the game was asked for in."""
    channel_id: int
    """Where its card is: there, or in a thread."""
    message_id: int | None = None


class Fixture(Struct, frozen=True):
    """A game's part in a tournament."""

    tournament_id: str
    pairing: int
    entrants: tuple[int, int]
    """By seat."""
    tournament: str
    round: str
    """Both as they are called."""

    def with_seats_swapped(self) -> "Fixture":
        return replace(self, entrants=self.entrants[::-1])


class Audience(Struct, omit_defaults=True):
    """Whether spectators have rows of their own, so that other games need not look for any."""

    watched: bool = False
    predicted: bool = False
