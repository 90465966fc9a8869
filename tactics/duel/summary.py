"""What the melee rounds of many duels came to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.duel.events import Event, RoundBegan, Settled, Struck


@dataclass
class RoundCounts:
    duels: int = 0
    rounds: int = 0
    blank: int = 0
    """Rounds in which neither fighter lost a wound."""
    picks: Counter[str] = field(default_factory=Counter)
    """Both fighters' attacks, by key."""

    @property
    def mean_rounds(self) -> float:
        return self.rounds / self.duels

    @property
    def blank_share(self) -> float:
        return self.blank / self.rounds if self.rounds else 0.0

    def add(self, events: Iterable[Event]) -> None:
        """Counts one whole duel."""
        self.duels += 1
        is_blank = False
        for event in events:
            if isinstance(event, RoundBegan):
                self.rounds += 1
                self.picks.update(strike.attack for strike in event.strikes)
                is_blank = True
            elif isinstance(event, Struck) and event.wounds:
                is_blank = False
            elif isinstance(event, Settled):
                self.blank += is_blank
                is_blank = False
