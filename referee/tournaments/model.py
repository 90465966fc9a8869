"""One tournament as the referee holds it. Only its entrants' rows name people."""

import hmac
import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from referee.notices import TournamentNews
from referee.pace import Pace
from referee.seating import Participant
from rules.dice import commitment
from rules.duel.state import Mode
from rules.errors import Refusal
from rules.fighters.model import Fighter, Weight
from rules.tournaments import overview
from rules.tournaments.model import Competition, Format, Pairing

FORMAT = 1

Stage = Literal["open", "running", "finished", "cancelled"]
UNFINISHED: tuple[Stage, ...] = ("open", "running")
EVERY_STAGE: tuple[Stage, ...] = (*UNFINISHED, "finished", "cancelled")
Seeding = Literal["rating", "dice"]


class EventTerms(Struct, frozen=True, omit_defaults=True):
    """All that is fixed when it is announced."""

    format: Format
    kind: str
    """Of game."""
    pace: Pace
    round_length: float
    """Seconds that each pairing has, from the start of its game."""
    pack: str = ""
    """The text of the house rules."""
    mode: Mode = "epic"
    weight: Weight | None = None
    """None lets any fighter in."""
    best_of: int = 1
    rounds: int | None = None
    seeding: Seeding = "rating"
    starts_at: float | None = None


class Registration(Struct, frozen=True, omit_defaults=True):
    ticket: int = 0
    """Different for each one made, so that an approval is of the very fighter that was shown."""
    fighter: Fighter | None = None
    faction: str = ""
    awaits_approval: bool = False
    computer: str = ""
    """Its level."""

    @property
    def fielded(self) -> str:
        return self.fighter.name if self.fighter else self.faction


class Entrant(NamedTuple):
    user_id: int | None
    name: str
    registration: Registration
    place: int | None = None
    """On the podium, once it is over."""

    @property
    def seated(self) -> Participant:
        return Participant(self.user_id, self.name)

    @property
    def is_erased(self) -> bool:
        return self.user_id is None and not self.registration.computer


class Sitting(Struct, omit_defaults=True):
    """The game, or match, that is to decide an open pairing."""

    pairing: Pairing
    game_id: str
    """Chosen before the game exists, so that it cannot be made twice."""
    serial: int
    ends_at: float | None = None
    """By the tournament's own clock. None until the game has started."""
    is_warned: bool = False


class Chore(Struct, omit_defaults=True):
    """Something that has yet to be done to a game."""

    game_id: str
    what: Literal["annul", "pause", "resume", "extend"]
    seconds: float = 0


class Progress(Struct, omit_defaults=True):
    format: int
    terms: EventTerms
    salt: str = ""
    """From Discord, after the commitment: the id of the last press before the start."""
    serial: int = 0
    """How many tickets and sittings have been numbered."""
    has_asked_approval: bool = False
    drawn: list[int] = []
    """By seed, where each stood in the order of joining, so that the draw can be checked."""
    competition: Competition | None = None
    sittings: dict[int, Sitting] = {}
    """By pairing number."""
    chores: list[Chore] = []
    games: dict[int, list[str]] = {}
    """The ids of each pairing's games."""
    latest: list[int] = []
    """The pairings that were decided last."""
    absences: dict[int, int] = {}
    """By entrant, how many in a row."""
    paused_at: float | None = None
    """By its own clock."""
    rests_until: float = 0
    """No game is started or changed before then."""
    is_revealed: bool = False
    """Its secret, so it must not be used again if a correction reopens the tournament."""


@dataclass(slots=True)
class Tournament:
    guild_id: int
    id: str
    name: str
    status: Stage
    secret: bytes = field(repr=False)
    organiser_id: int | None
    channel_id: int
    message_id: int | None
    created_at: float
    ended_at: float | None
    stopped_for: float
    """Seconds that count against nobody: pauses, and the bot's being down."""
    progress: Progress
    entrants: list[Entrant]
    """In the order of joining, and from the start in the order of seeding."""
    now: float
    news: list[TournamentNews] = field(default_factory=list)
    card_delay: float | None = 0
    """Seconds before the card is to be shown again. None if it need not be."""

    @property
    def terms(self) -> EventTerms:
        return self.progress.terms

    @property
    def competition(self) -> Competition:
        if self.progress.competition is None:
            raise Refusal("This tournament has not started.")
        return self.progress.competition

    @property
    def is_paused(self) -> bool:
        return self.progress.paused_at is not None

    @property
    def commitment(self) -> str:
        return commitment(self.secret)

    @property
    def own_time(self) -> float:
        return self.now - self.stopped_for

    def real_time(self, own_time: float) -> float:
        return own_time + self.stopped_for

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def own_number(self, user_id: int) -> int:
        number = self.number_of(user_id)
        if number is None:
            raise Refusal("You have not entered this tournament.")
        return number

    def key_of(self, number: int) -> str:
        """For a control, which must not act on whoever has that number later."""
        return f"{number}-{self.entrants[number].registration.ticket}"

    def number_with(self, key: str) -> int:
        for number in range(len(self.entrants)):
            if self.key_of(number) == key:
                return number
        raise Refusal("That entry has changed meanwhile, so nothing was done. Look again.")

    def round_name(self, pairing: Pairing) -> str:
        return overview.round_name(self.competition, pairing)

    def next_serial(self) -> int:
        self.progress.serial += 1
        return self.progress.serial

    def game_secret(self, serial: int) -> bytes:
        """So that the tournament's commitment binds the dice of all its games."""
        if self.progress.is_revealed:
            return secrets.token_bytes(32)
        return hmac.digest(self.secret, b"game:%d" % serial, "sha256")

    def require(self, *stages: Stage) -> None:
        if self.status not in stages:
            raise Refusal(_WHY_NOT[self.status])


_WHY_NOT: dict[Stage, str] = {
    "open": "This tournament has not started.",
    "running": "This tournament has started, so its entries are locked.",
    "finished": "This tournament is over.",
    "cancelled": "This tournament was cancelled.",
}
