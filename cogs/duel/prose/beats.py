"""A duel's events, grouped into the moments that are told as one."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.shapes import Event
from rules.duel import events
from rules.duel.state import Result

_IN_A_ROUND = events.Tested, events.RolledOff, events.Struck, events.Damaged, events.StunTested


class DuelBeat(NamedTuple):
    """A round of melee, a shot, a power or a move. A card's latest events hold whole ones."""

    happened: list[events.Event]
    result: Result | None = None
    """Set if the duel ended with it."""

    @property
    def round(self) -> events.RoundBegan | None:
        first = self.happened[0] if self.happened else None
        return first if isinstance(first, events.RoundBegan) else None

    @property
    def volleys(self) -> list[events.Struck]:
        return [event for event in self.happened if isinstance(event, events.Struck)]

    @property
    def slain(self) -> list[int]:
        return slain_by(self.result)


def slain_by(result: Result | None) -> list[int]:
    return result.slain if result else []


def beats_of(happened: Iterable[Event]) -> list[DuelBeat]:
    beats: list[DuelBeat] = []
    for event in happened:
        if isinstance(event, events.Settled) or not isinstance(event, events.Event):
            continue
        if isinstance(event, events.Ended):
            fatal = beats.pop().happened if beats and slain_by(event.result) else []
            beats.append(DuelBeat(fatal, event.result))
        elif beats and _continues(beats[-1], event):
            beats[-1].happened.append(event)
        else:
            beats.append(DuelBeat([event]))
    return beats


def _continues(beat: DuelBeat, event: events.Event) -> bool:
    if beat.result:
        return False
    if beat.round:
        return isinstance(event, _IN_A_ROUND)
    if isinstance(event, events.Struck):
        test = beat.happened[0]
        is_cast = isinstance(test, events.Tested) and test.passed
        is_its_power = is_cast and all(each.seat == each.target for each in beat.volleys)
        return event.seat == event.target or is_its_power
    return isinstance(event, events.RolledOff | events.Damaged)
