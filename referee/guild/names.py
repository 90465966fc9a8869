"""Calling people what they are now called, and telling apart two who share a name."""

from typing import NamedTuple

from referee.game import Game
from referee.seating import Participant
from referee.storage import Storage
from rules.names import NAME_LIMIT, shorten
from store import people
from store.erasure import FORMER_PLAYER

_LONGEST_HANDLE = 14


class Person(NamedTuple):
    user_id: int
    name: str
    """As it is shown in this guild."""
    handle: str
    """Unique to them."""

    @property
    def seated(self) -> Participant:
        return Participant(self.user_id, self.name)

    @property
    def full_name(self) -> str:
        handle = f" ({shorten(self.handle, _LONGEST_HANDLE)})"
        return shorten(self.name, NAME_LIMIT - len(handle)) + handle


def update_seat(game: Game, person: Person) -> bool:
    """Whether the person has changed their name since the game last saw them."""
    seat = game.seat_of(person.user_id)
    if seat is None:
        return False
    is_new = game.players[seat].name not in (person.name, person.full_name)
    others = (other.name for at, other in enumerate(game.players) if at != seat)
    is_shared = any(name.casefold() == person.name.casefold() for name in others)
    if is_new or is_shared:
        name = person.full_name if is_shared else person.name
        game.players[seat] = Participant(person.user_id, name)
    return is_new


async def update_everywhere(storage: Storage, guild_id: int, person: Person) -> None:
    await storage.database.for_presses.write(
        people.rename, guild_id, person.user_id, person.name, person.full_name
    )


async def last_known(storage: Storage, guild_id: int, user_id: int) -> str:
    name = await storage.database.for_presses.read(people.name_of, guild_id, user_id)
    return name or FORMER_PLAYER
