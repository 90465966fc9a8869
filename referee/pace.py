"""How fast a game must be played, and where its clock stands."""

from typing import Literal

from msgspec import Struct

Pace = Literal["live", "hours", "daily", "days", "none"]
Offer = Literal["pause", "draw", "void"]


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
    has_called: bool = False
    """Whether anyone has been called to move, so that a message may stand below the card."""
    misses: dict[int, int] = {}
    active_at: dict[int, float] = {}
    paused_by: Literal["players", "moderator"] | None = None
    offers: dict[Offer, list[int]] = {}
    """The seats that have agreed to each."""
    offered_at: dict[int, list[float]] = {}
    """When each seat has lately made offers."""
    called: list[int] = []
    """The seats that have been called to the lobby, and have done nothing since."""
