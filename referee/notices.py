"""What a game needs said in Discord. Each becomes an outbox row when the game is saved."""

from typing import Literal, NamedTuple

from msgspec import Struct

from referee.pace import Offer
from rules.tournaments.model import Pairing


class _Notice(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class ShowCard(_Notice, frozen=True):
    """Bring the game's card up to date. Doing so twice does no harm."""


class ShowMirrors(_Notice, frozen=True):
    """The same, for the spectators' copies."""


Urgency = Literal["turn", "warning"]


class Call(_Notice, frozen=True):
    """Ping a player, unless they have answered that decision meanwhile."""

    seat: int
    decision: int
    urgency: Urgency
    others: tuple[int, ...] = ()
    """The seats that are called by the same message."""

    @property
    def seats(self) -> tuple[int, ...]:
        return self.seat, *self.others


class LobbyCall(_Notice, frozen=True):
    """Ping someone without whom the game cannot start, unless they have answered meanwhile."""

    seat: int


class OfferCall(_Notice, frozen=True):
    """Ping those who have yet to answer the seat's offer."""

    offer: Offer
    seat: int


class Invite(_Notice, frozen=True):
    """Add the players to the game's thread."""


class OpenThread(_Notice, frozen=True):
    """Give a game that has no card yet a thread of its own, if the bot may make one."""


News = Literal[
    "forfeited",
    "replaced",
    "abandoned",
    "paused",
    "resumed",
    "unpaused",
    "ended",
    "reseated",
    "out",
    "over",
    "resigned",
    "removed",
    "rematch",
    "agreed",
    "refused",
    "tournament-resumed",
    "ally-late",
]


class Announce(_Notice, frozen=True):
    what: News
    seat: int | None = None
    moderator: int | None = None
    tell: tuple[int, ...] = ()
    """The seats to ping."""
    offer: Offer | None = None
    users: tuple[int, ...] = ()
    """People with no seat, or none any more, who are pinged too."""
    ends_game: bool = False


class PostResult(_Notice, frozen=True):
    pass


class ShowSeason(_Notice, frozen=True):
    """Bring a season's public table up to date."""


class PostBulletin(_Notice, frozen=True):
    after: float
    until: float
    unless_empty: bool = False


class PostAwards(_Notice, frozen=True):
    pass


SeasonNotice = ShowSeason | PostBulletin | PostAwards


class ShowTournament(_Notice, frozen=True):
    """Bring a tournament's card up to date."""


Tidings = Literal[
    "approval", "approved", "rejected", "unapproved", "removed", "lapsed", "started", "round",
    "result", "absent", "warning", "paused", "resumed", "extended", "latecomer", "substituted",
    "dropped", "awarded", "corrected", "cancelled", "finished",
]  # fmt: skip


class TournamentNews(_Notice, frozen=True):
    what: Tidings
    entrants: tuple[int, ...] = ()
    by: int | None = None
    """The organiser who did it."""
    pairing: Pairing | None = None
    user: int | None = None
    """Someone who has no entrant's number, or none that will last."""
    figure: int = 0


Notice = (
    ShowCard
    | ShowMirrors
    | Call
    | LobbyCall
    | OfferCall
    | Invite
    | OpenThread
    | Announce
    | PostResult
    | SeasonNotice
    | ShowTournament
    | TournamentNews
)


class OutboxItem(NamedTuple):
    id: str
    """Also the message's nonce, so that Discord drops a quick repeat."""
    guild_id: int
    game_id: str
    """For an item about something else, its topic and key, such as `season:3`."""
    notice: Notice
    attempts: int = 0
