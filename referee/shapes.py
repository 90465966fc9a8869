"""What each kind of game stores. A new kind adds a member to each union."""

from msgspec import Struct

from referee.lobbies import DuelLobby, RtsLobby, RulesChoice
from rules.duel import events as duel_events
from rules.duel import state as duel_state
from rules.rts import events as rts_events
from rules.rts import orders as rts_orders
from rules.rts import state as rts_state
from tactics.duel.battle_plans import BattlePlan, Recall


class PlanInForce(Struct, omit_defaults=True):
    wounds: int
    """The fighter's, when the plan began."""
    ready_at: float
    rounds: int = 0


class PlanReport(Struct, frozen=True, omit_defaults=True):
    """What a plan has done since it was switched on."""

    rounds: int
    wounds_lost: int
    recall: Recall | None = None
    """Why it handed back, if it did so by itself."""


class Match(Struct, frozen=True, omit_defaults=True):
    best_of: int
    later_secrets: tuple[str, ...]
    """The dice secrets of the duels that may follow, in hex."""
    wins: tuple[int, int] = (0, 0)
    """By seat, before this duel."""


class DuelNotes(Struct, tag="duel", omit_defaults=True):
    recent: tuple[duel_events.Event, ...] = ()
    """The end of what has happened since a person's last order, for the card."""
    is_seen: bool = False
    """A person has given an order since then."""
    hints: bool = True
    rules: RulesChoice = "server"
    match: Match | None = None
    plans: dict[int, BattlePlan] = {}
    following: dict[int, PlanInForce] = {}
    """The seats whose plans are switched on."""
    handed_back: dict[int, PlanReport] = {}
    edited: tuple[int, ...] = ()
    """In a rematch, the seats whose fighters have been changed since the last duel."""
    gone: tuple[int, ...] = ()
    """And those whose fighters are no longer in their library."""
    was_hurried: bool = False
    """The best computer made its last move without its odds."""


class Autopilot(Struct, omit_defaults=True):
    wishes: list[str] = []
    """One for each thing to buy, so five of a unit are five wishes."""
    turns: int = 0
    """How many more it may play. At 0 it is off."""
    had_wishes: bool = False
    losses: int = 0
    near: list[int] = []
    """Enemies that the player already knew to be close."""
    stopped: str = ""
    blow: tuple[rts_events.Who, rts_events.Who] | None = None
    """Who has since damaged a building of the seat's or else slain a model, and whom."""
    behind: int = 0
    """How far behind in a skirmish's score the player already knew they were."""


class RtsNotes(Struct, tag="campaign", omit_defaults=True):
    last_seen: dict[int, int] = {}
    """The entry with which each seat last ended a turn in person."""
    command_starts: dict[int, tuple[int, ...]] = {}
    """Where each of a seat's commands begins among its planned orders, for undoing it whole."""
    autopilots: dict[int, Autopilot] = {}
    waved_through: dict[int, dict[str, int]] = {}
    """The warnings that each seat has ended a turn on, and how bad each must get to be repeated."""
    rules: RulesChoice = "server"
    news_until: int = 0
    """The entry after the last in which anything public happened; 0 if that was never noted."""
    resolved_at: int = 0
    """The entry with which the latest round of turns together began to resolve."""


Lobby = DuelLobby | RtsLobby
Notes = DuelNotes | RtsNotes
"""What the referee remembers of a game that is no part of its rules."""
Setup = duel_state.Terms | rts_state.Setup
State = duel_state.Duel | rts_state.Campaign
Order = duel_state.Order | rts_orders.Order
Event = duel_events.Event | rts_events.Event
