"""One game as the referee holds it, and what the referee needs to know of each kind."""

import hashlib
import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

import rules
from referee.log import Entry, LogHead, link
from referee.notices import Notice
from referee.pace import Timing
from referee.seating import Audience, Fixture, Participant, Place
from referee.shapes import Lobby, Notes, Order, Setup, State
from rules.dice import HashDice, commitment
from rules.duel.game import DuelView
from rules.duel.state import Duel, Terms
from rules.duel.state import Order as DuelOrder
from rules.errors import Refusal
from rules.fighters.model import Fighter
from rules.game import GameRules, Standings, line_up
from rules.rts.state import Campaign
from tactics.duel.odds.solution import Solution

T = TypeVar("T")

Status = Literal["open", "active", "finished", "cancelled", "set-aside"]
LIVE: tuple[Status, ...] = ("open", "active")
OVER: tuple[Status, ...] = ("finished", "cancelled")
Closure = Literal[
    "declined",
    "withdrawn",
    "expired",
    "drawn",
    "voided",
    "ended",
    "abandoned",
    "annulled",
    "out-of-time",
]

Solved = Solution | Refusal | None
"""A duel's solution, the reason that it has none, or None while it is being worked out."""


class SeatedDuel(NamedTuple):
    """A duel, alone or on a battlefield, as one seat of the game sees it."""

    view: DuelView
    side: int | None
    """Which fighter is the viewer's."""
    seats: tuple[int, int]
    """The game's seat for each side."""
    has_hints: bool = True


class Fielded(NamedTuple):
    """What a seat played with."""

    name: str
    fighter: Fighter | None = None
    victim: Fighter | None = None
    """The fighter that it slew."""


class Kind(ABC):
    """All that differs between kinds of game. Nothing else in the referee asks which it has."""

    name: str
    """Stored with each game, and what players call it."""
    rules: GameRules[Any, Any, Any, Any, Any]
    setup_type: type[Setup]
    order_type: Any
    notes_type: type[Notes]
    how_to_start: str
    stand_in: str
    """The level of the computer that takes a seat over."""
    is_slow: bool = False
    """Whether an order is too much work for the event loop."""

    @abstractmethod
    def awaited_in_lobby(self, game: "Game") -> tuple[int, ...]: ...

    @abstractmethod
    def leave_lobby(self, game: "Game", seat: int) -> None: ...

    def teams_in_lobby(self, game: "Game") -> tuple[int, ...]:
        """Each seat's team. Nothing if each will play alone."""
        return ()

    @abstractmethod
    def ladder(self, game: "Game") -> str | None:
        """The ladder that its terms belong on, if any."""

    @abstractmethod
    def fielded(self, game: "Game", seat: int) -> Fielded: ...

    @abstractmethod
    def play_for(self, game: "Game", seat: int, solved: Solved) -> None:
        """Gives the order of a seat that `plays_itself`."""

    def plays_itself(self, game: "Game", seat: int) -> bool:
        return seat in game.computers

    def plays_itself_at(self, game: "Game", seat: int) -> float | None:
        """When a seat that is played for, but not at once, will be. Nobody is called for it."""
        return None

    def calls_together(self, game: "Game") -> bool:
        """Whether one message calls all who are awaited."""
        return False

    def left_waiting(self, game: "Game") -> tuple[int, ...]:
        """Those who cannot see that a new decision has just come, however lately they acted."""
        return ()

    def sequel(self, game: "Game") -> "Game | None":
        """The game that starts as this one finishes."""
        return None

    def fallback(self, game: "Game", seat: int) -> Order:
        order: Order = self.rules.fallback(game.state, seat)
        return order

    def movers(self, game: "Game") -> set[int]:
        """The seats that have played on since the last save, as opposed to only making plans."""
        waiting = game.waiting
        return {
            entry.seat
            for entry in game.new_entries
            if entry.seat is not None and (entry.events or entry.seat not in waiting)
        }

    def share(self, game: "Game") -> None:  # noqa: B027
        """Swaps what never changes in a game just loaded for an equal that is already in memory."""

    def take_note(self, game: "Game", entry: Entry) -> None:  # noqa: B027
        """Brings the game's notes up to date with a new entry."""

    def forget_seat(self, game: "Game", seat: int) -> None:  # noqa: B027
        """Drops what a seat's last occupant had set up."""

    def terms_to_solve(self, game: "Game") -> Terms | None:
        """The duel whose odds the game has a use for."""
        return None

    def waits_for_solution(self, game: "Game", seat: int) -> bool:
        return False

    def duel_in(self, game: "Game", seat: int | None) -> SeatedDuel:
        raise Refusal("That game has no duel in it.")

    def fight(self, game: "Game", seat: int, order: DuelOrder) -> None:
        """Plays the seat's order in the duel that `duel_in` gives."""
        game.play(seat, order)


@dataclass(slots=True)
class Game:
    """A working copy: nothing done to it counts until it has been saved."""

    guild_id: int
    id: str
    kind: Kind
    secret: bytes = field(repr=False)
    place: Place
    players: list[Participant]
    now: float
    notes: Notes
    rules_version: int = rules.VERSION
    lobby: Lobby | None = None
    played: State | None = None
    """The rules' state, once the game has started."""
    closure: Closure | None = None
    """Why it ended without a result."""
    log: LogHead = field(default_factory=LogHead)
    timing: Timing = field(default_factory=Timing)
    audience: Audience = field(default_factory=Audience)
    computers: dict[int, str] = field(default_factory=dict)
    """The level of each seat that the computer plays."""
    pack: str = ""
    """The name of the house rules that it is played under."""
    unrated: bool = False
    unmoved: list[int] = field(default_factory=list)
    """The seats that have given no order of their own, other than to resign."""
    rematch: str = ""
    dated: float = 0
    """When it was asked for, or failing that when it was last played."""
    fixture: Fixture | None = None
    due_at: float | None = None

    revision: int = 0
    saved_players: tuple[Participant, ...] = ()
    saved_status: Status = "open"
    saved_playing: tuple[int, ...] = ()
    new_entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    actor: int | None = None
    """The seat whose press or command is being answered."""
    card_is_current: bool = False
    """Nothing public has changed."""

    @classmethod
    def create(
        cls, guild_id: int, channel_id: int, kind: Kind, players: list[Participant], now: float
    ) -> "Game":
        place, secret = Place(channel_id, channel_id), secrets.token_bytes(32)
        game_id, notes = secrets.token_hex(5), kind.notes_type()
        return cls(guild_id, game_id, kind, secret, place, players, now, notes, dated=now)

    @property
    def status(self) -> Status:
        if self.closure:
            return "finished" if self.closure == "drawn" else "cancelled"
        if self.played is None:
            return "open"
        return "finished" if self.played.result else "active"

    @property
    def state(self) -> State:
        if self.played is None:
            raise Refusal("This game has not started.")
        return self.played

    @property
    def duel(self) -> Duel:
        return of_kind(self.state, Duel, "duel")

    @property
    def campaign(self) -> Campaign:
        return of_kind(self.state, Campaign, "campaign")

    @property
    def standings(self) -> Standings:
        return self.kind.rules.standings(self.state)

    @property
    def teams(self) -> list[tuple[int, ...]]:
        """The seats of each team, in the order of the teams' numbers."""
        if self.played:
            return self.standings.line_up
        return line_up(self.kind.teams_in_lobby(self) or range(len(self.players)))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.standings.winners if self.played and self.played.result else ()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats whose orders are due."""
        return self.kind.rules.waiting(self.state) if self.status == "active" else ()

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that can move the game on, whether or not it has started."""
        if self.status == "open":
            return self.kind.awaited_in_lobby(self)
        return () if self.timing.paused_by else self.waiting

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that have not been put out; none before the game starts."""
        return self.kind.rules.playing(self.played) if self.played else ()

    @property
    def people(self) -> list[int]:
        """The seats that are still in the game and are not played by the computer."""
        seats = self.playing if self.played else range(len(self.players))
        return [seat for seat in seats if seat not in self.computers]

    @property
    def absent(self) -> list[int]:
        """The seats that have missed a deadline, and have never given an order."""
        return [seat for seat in self.unmoved if self.timing.misses.get(seat)]

    @property
    def is_unattended(self) -> bool:
        """A tournament's game between computers, which gets no card unless someone asks for it."""
        has_people = any(player.user_id for player in self.players)
        return bool(self.fixture) and not has_people and self.place.message_id is None

    @property
    def is_playable(self) -> bool:
        return self.status == "active" and not self.timing.paused_by

    @property
    def is_finishing(self) -> bool:
        return self.status == "finished" and self.saved_status != "finished"

    @property
    def has_just_started(self) -> bool:
        return 0 < self.log.length == len(self.new_entries)

    @property
    def commitment(self) -> str:
        return commitment(self.secret)

    def team_of(self, seat: int) -> tuple[int, ...]:
        return next((team for team in self.teams if seat in team), (seat,))

    def standing_allies(self, seat: int) -> tuple[int, ...]:
        """The others of its team who are still in the game."""
        return tuple(each for each in self.team_of(seat) if each != seat and each in self.playing)

    def seat_of(self, user_id: int) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.user_id == user_id)
        return next(seats, None)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(
                "You are watching this game, not playing. "
                f"Start your own with {self.kind.how_to_start}."
            )
        return seat

    def start(self, setup: Setup, salt: str) -> None:
        """`salt` must be something that the host could not choose, learnt after the commitment."""
        self.log, self.lobby, self.due_at = LogHead(salt, chain=self.commitment), None, None
        self.unmoved, dice = list(range(len(self.players))), self._dice()
        state, events = self.kind.rules.start(setup, dice)
        self._record(state, dice, Entry(setup=setup, events=tuple(events)))

    def play(self, seat: int, order: Order) -> None:
        self.play_in_absence(seat, order)
        if seat in self.unmoved:
            self.unmoved.remove(seat)

    def play_in_absence(self, seat: int, order: Order) -> None:
        """An order that does not count as the seat's having moved."""
        if self.status != "active":
            raise Refusal("This game is over." if self.played else "This game has not started.")
        if not isinstance(order, self.kind.order_type):
            raise Refusal("That order belongs to another kind of game.")
        if self.timing.paused_by and order != self.kind.rules.resignation():
            raise Refusal("This game is paused. Resume it under More on its card.")
        dice = self._dice()
        state, events = self.kind.rules.apply(self.state, seat, order, dice)
        self._record(state, dice, Entry(seat=seat, order=order, events=tuple(events)))

    def resign(self, seat: int) -> None:
        """Gives the game up, or leaves its lobby."""
        if self.played:
            self.play_in_absence(seat, self.kind.rules.resignation())
        else:
            self.kind.leave_lobby(self, seat)

    def clear_seat(self, seat: int) -> None:
        """Drops the secret plans of a seat that is changing hands, even during a pause."""
        paused_by, self.timing.paused_by = self.timing.paused_by, None
        self.kind.forget_seat(self, seat)
        self.timing.paused_by = paused_by

    def mark_saved(self) -> None:
        self.saved_status, self.saved_playing = self.status, self.playing
        self.saved_players, self.new_entries, self.notices = tuple(self.players), [], []

    def close(self, closure: Closure) -> None:
        self.closure, self.due_at = closure, None

    def computer_dice(self) -> HashDice:
        """Dice for a computer player, from which the game's own cannot be worked out."""
        return HashDice(hashlib.sha256(b"whim" + self.secret).digest(), str(self.log.length))

    def _dice(self) -> HashDice:
        return HashDice(self.secret, f"dice:{self.log.salt}", self.log.drawn)

    def _record(self, state: State, dice: HashDice, entry: Entry) -> None:
        entry = replace(entry, dice=tuple(dice.rolled))
        head = self.log
        self.played = state
        self.log = LogHead(head.salt, dice.drawn, head.length + 1, link(head.chain, entry))
        self.kind.take_note(self, entry)
        self.new_entries.append(replace(entry, hash=self.log.chain))


def of_kind(part: object, wanted: type[T], name: str) -> T:
    """Part of a game, for code that serves one kind and may have been sent another."""
    if not isinstance(part, wanted):
        raise Refusal(f"That game is not a {name}.")
    return part
