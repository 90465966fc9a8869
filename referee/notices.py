"""What a game needs said in Discord. Each becomes an outbox row when the game is saved."""

from typing import Literal, NamedTuple

from msgspec import Struct


class _Notice(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class ShowCard(_Notice, frozen=True):
    """Bring the game's card up to date. Doing so twice does no harm."""


class ShowMirrors(_Notice, frozen=True):
    """The same, for the spectators' copies."""


class Call(_Notice, frozen=True):
    """Ping a player, unless they have answered that decision meanwhile."""

    seat: int
    decision: int
    urgency: Literal["turn", "warning"]


class Announce(_Notice, frozen=True):
    what: Literal["forfeited", "replaced", "abandoned", "paused", "resumed", "ended", "reseated"]
    seat: int | None = None
    moderator: int | None = None


class PostResult(_Notice, frozen=True):
    pass


Notice = ShowCard | ShowMirrors | Call | Announce | PostResult


class OutboxItem(NamedTuple):
    id: str
    """Also the message's nonce, so that Discord drops a quick repeat."""
    guild_id: int
    game_id: str
    notice: Notice
    attempts: int = 0
