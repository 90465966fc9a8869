"""What a game needs said in Discord. Each becomes an outbox row when the game is saved."""

from typing import NamedTuple

from msgspec import Struct


class _Notice(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class ShowCard(_Notice, frozen=True):
    """Bring the game's card up to date. Doing so twice does no harm."""


Notice = ShowCard


class Letter(NamedTuple):
    id: str
    """Also the message's nonce, so that Discord drops a quick repeat."""
    guild_id: int
    game_id: str
    notice: Notice
    attempts: int = 0
