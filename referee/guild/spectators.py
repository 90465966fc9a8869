"""Live copies of a game's card, and spectators' calls of the winner."""

from typing import NamedTuple

from referee.game import Game
from referee.seating import Participant
from referee.storage import Storage
from rules.errors import Refusal
from store import audience


class Mirror(NamedTuple):
    channel_id: int
    user_id: int
    """Who asked for it."""
    message_id: int


async def mirrors(storage: Storage, game: Game) -> list[Mirror]:
    found = await storage.database.for_presses.read(audience.mirrors, game.guild_id, game.id)
    return [Mirror(row.channel_id, row.user_id, row.message_id) for row in found]


async def mirrors_asked_for(storage: Storage, guild_id: int, user_id: int) -> list[Mirror]:
    found = await storage.database.read(audience.mirrors_asked_for, guild_id, user_id)
    return [Mirror(row.channel_id, row.user_id, row.message_id) for row in found]


async def add_mirror(storage: Storage, game: Game, mirror: Mirror) -> None:
    """The caller holds the game. It takes the place of any other in its channel."""
    if not game.audience.watched:
        game.audience.watched = game.card_is_current = True
        await storage.commit(game)
    await storage.database.write(audience.put_mirror, game.guild_id, game.id, *mirror)


async def remove_mirror(storage: Storage, game: Game, channel_id: int) -> None:
    await storage.database.write(audience.remove_mirror, game.guild_id, game.id, channel_id)


async def predict(storage: Storage, game: Game, user_id: int, name: str, seat: int) -> None:
    """The caller holds the game."""
    if game.status != "active" or game.seat_of(user_id) is not None:
        raise Refusal("Only a spectator can call the winner, and only before the end.")
    key = game.guild_id, game.id
    if any(call.user_id == user_id for call in await storage.database.read(audience.calls, *key)):
        raise Refusal("You have already made your call for this game.")
    if not game.audience.predicted:
        game.audience.predicted = game.card_is_current = True
        await storage.commit(game)
    await storage.database.write(audience.add_call, *key, user_id, name, seat)


async def who_called_it(storage: Storage, game: Game) -> list[Participant] | None:
    """None unless somebody made a call, and somebody won."""
    if not (game.audience.predicted and game.winners):
        return None
    calls = await storage.database.for_presses.read(audience.calls, game.guild_id, game.id)
    return [Participant(call.user_id, call.name) for call in calls if call.seat in game.winners]
