"""One game as the referee holds it: the rules' state, with its people, dice and log."""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import rules
from referee import engines, log
from referee.engines import Order, Setup, State
from referee.lobbies import Lobby
from referee.notices import Notice
from rules.dice import HashDice, commitment
from rules.duel.events import Event as DuelEvent
from rules.duel.events import Settled
from rules.duel.state import Duel
from rules.errors import Refusal
from rules.rts.state import Campaign

FORMAT = 1
RECENT_EVENTS = 40

Status = Literal["open", "active", "finished", "cancelled", "set-aside"]
LIVE: tuple[Status, ...] = ("open", "active")
Kind = Literal["duel", "campaign"]
Closure = Literal["declined", "withdrawn", "expired", "drawn", "ended", "abandoned"]
Pace = Literal["live", "hours", "days", "none"]
Offer = Literal["pause", "draw"]


class Participant(NamedTuple):
    user_id: int | None
    name: str


class Place(NamedTuple):
    home_id: int
    """The channel that the game was asked for in."""
    channel_id: int
    """Where its card is: there, or in a thread."""
    message_id: int | None = None


class Timing(Struct, omit_defaults=True):
    """A game's clock. The only moment stored is `Game.due_at`, so that one update can move it."""

    pace: Pace = "days"
    computer_takes_over: bool = False
    """What a third missed deadline does, instead of forfeiting."""
    decision: int = 0
    """The one that is being timed."""
    next: Literal["call", "warn", "strike"] = "strike"
    """What happens at `due_at`."""
    grace: float = 0
    """From `due_at` to the deadline."""
    uncalled: list[int] = []
    misses: dict[int, int] = {}
    active_at: dict[int, float] = {}
    paused_by: Literal["players", "moderator"] | None = None
    offers: dict[Offer, list[int]] = {}
    """The seats that have agreed to each."""


class Autopilot(Struct, omit_defaults=True):
    wishes: list[str] = []
    turns: int = 0
    """How many more it may play. At 0 it is off."""
    had_wishes: bool = False
    losses: int = 0
    near: list[int] = []
    """Enemies that the player already knew to be close."""
    stopped: str = ""


class Snapshot(Struct, omit_defaults=True):
    format: int
    rules: int
    lobby: Lobby | None = None
    state: State | None = None
    closure: Closure | None = None
    """Why it ended without a result."""
    salt: str = ""
    drawn: int = 0
    logged: int = 0
    chain: str = ""
    recent: tuple[DuelEvent, ...] = ()
    """The end of the last entry in which anything happened, for the card."""
    rematch: str = ""
    computers: dict[int, str] = {}
    """The level of each seat that the computer plays."""
    last_seen: dict[int, int] = {}
    """The entry with which each seat last ended a campaign turn in person."""
    command_starts: tuple[int, ...] = ()
    """Where each of this turn's commands begins among the planned orders, for undoing it whole."""
    timing: Timing = msgspec.field(default_factory=Timing)
    autopilots: dict[int, Autopilot] = {}
    pack: str = ""
    """The name of the house rules that it is played under."""
    hints: bool = True
    unrated: bool = False
    watched: bool = False
    predicted: bool = False


_decode = msgspec.json.Decoder(Snapshot).decode
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Game:
    """A working copy: nothing done to it counts until `Referee.save` has returned."""

    guild_id: int
    id: str
    kind: Kind
    secret: bytes = field(repr=False)
    place: Place
    players: list[Participant]
    data: Snapshot
    now: float
    due_at: float | None = None
    revision: int = 0
    saved_players: tuple[Participant, ...] = ()
    saved_status: Status = "open"
    new_entries: list[log.Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    card_is_current: bool = False
    """Nothing public has changed."""

    @classmethod
    def create(
        cls, guild_id: int, channel_id: int, kind: Kind, players: list[Participant], now: float
    ) -> "Game":
        snapshot = Snapshot(FORMAT, rules.VERSION)
        place = Place(channel_id, channel_id)
        secret = secrets.token_bytes(32)
        return cls(guild_id, secrets.token_hex(5), kind, secret, place, players, snapshot, now)

    @property
    def status(self) -> Status:
        if self.data.closure:
            return "finished" if self.data.closure == "drawn" else "cancelled"
        if self.data.state is None:
            return "open"
        return "finished" if self.data.state.result else "active"

    @property
    def state(self) -> State:
        if self.data.state is None:
            raise Refusal("This game has not started.")
        return self.data.state

    @property
    def duel(self) -> Duel:
        if not isinstance(state := self.state, Duel):
            raise Refusal("That game is not a duel.")
        return state

    @property
    def campaign(self) -> Campaign:
        if not isinstance(state := self.state, Campaign):
            raise Refusal("That game is not a campaign.")
        return state

    @property
    def winner(self) -> int | None:
        result = self.data.state.result if self.data.state else None
        return result.winner if result else None

    @property
    def waiting(self) -> tuple[int, ...]:
        return engines.waiting(self.state) if self.status == "active" else ()

    @property
    def people(self) -> list[int]:
        """The seats that are still in the game and are not played by the computer."""
        state = self.data.state
        out = [p.out for p in state.world.players] if isinstance(state, Campaign) else []
        seats = (seat for seat in range(len(self.players)) if seat not in self.data.computers)
        return [seat for seat in seats if not (out and out[seat])]

    @property
    def commitment(self) -> str:
        return commitment(self.secret)

    def seat_of(self, user_id: int) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            command = "/duel challenge" if self.kind == "duel" else "/rts new"
            raise Refusal(
                f"You are watching this game, not playing. Start your own with {command}."
            )
        return seat

    def start(self, setup: Setup, salt: str) -> None:
        """`salt` must be something that the host could not choose, learnt after the commitment."""
        self.data.salt, self.data.lobby, self.data.chain = salt, None, self.commitment
        self.due_at = None
        dice = self._dice()
        state, events = engines.start(setup, dice)
        self._record(state, dice, log.Entry(setup=setup, events=tuple(events)))

    def play(self, seat: int, order: Order) -> None:
        if self.status != "active":
            raise Refusal("This game is over." if self.data.state else "This game has not started.")
        if self.data.timing.paused_by and order != engines.resignation(self.state):
            raise Refusal("This game is paused. Resume it under More on its card.")
        dice = self._dice()
        state, events = engines.apply(self.state, seat, order, dice)
        self._record(state, dice, log.Entry(seat=seat, order=order, events=tuple(events)))

    def close(self, closure: Closure) -> None:
        self.data.closure, self.due_at = closure, None

    def computer_dice(self) -> HashDice:
        """Dice for a computer player, from which the game's own cannot be worked out."""
        return HashDice(hashlib.sha256(b"whim" + self.secret).digest(), str(self.data.logged))

    def _dice(self) -> HashDice:
        return HashDice(self.secret, f"dice:{self.data.salt}", self.data.drawn)

    def _record(self, state: State, dice: HashDice, entry: log.Entry) -> None:
        data = self.data
        entry = replace(entry, dice=tuple(dice.rolled))
        data.state, data.drawn = state, dice.drawn
        data.chain = log.link(data.chain, entry)
        data.logged += 1
        if isinstance(state, Duel):
            data.recent = (
                tuple(
                    e
                    for e in entry.events[-RECENT_EVENTS:]
                    if isinstance(e, DuelEvent) and not isinstance(e, Settled)
                )
                or data.recent
            )
        self.new_entries.append(replace(entry, hash=data.chain))


def encode_snapshot(snapshot: Snapshot) -> bytes:
    return _encode(snapshot)


def decode_snapshot(stored: bytes) -> Snapshot:
    """When FORMAT rises, older snapshots are upgraded here."""
    snapshot = _decode(stored)
    if snapshot.format > FORMAT:
        raise msgspec.ValidationError(f"snapshot format {snapshot.format} is from a newer release")
    return snapshot
