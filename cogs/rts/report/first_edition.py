"""The losses and setbacks that can be worked out from a log of the rules' first edition.

Those logs do not say how many models fled, were overrun or were banished. Such a loss has the
number `UNCOUNTED`.
"""

from collections.abc import Iterator

from cogs.rts.report.naming import unit_called
from referee.shapes import Event
from rules.rts.battle.damage import COLLAPSE, EXPLOSION
from rules.rts.battle.gun_rolls import GETS_HOT
from rules.rts.events import Attacked, Cause, Duelled, Hindered, Lost, Rolled, UnitChanged, Who
from rules.rts.labels import names_a_squad

UNCOUNTED = 0
_MISHAPS: dict[str, Cause] = {EXPLOSION: "explosion", COLLAPSE: "collapse", GETS_HOT: "overheat"}


def completed(events: list[Event]) -> list[Event]:
    """Later editions state every loss and setback, and so are left as they are."""
    if any(isinstance(event, Lost | Hindered) for event in events):
        return events
    return list(_with_inferences(events))


def cause_of(attack: Attacked) -> Cause:
    return _MISHAPS.get(attack.weapon, "melee" if attack.melee else "shooting")


def _with_inferences(events: list[Event]) -> Iterator[Event]:
    # What last threatened each label, or None if that loss is counted. Duels leave no note.
    threats: dict[str, Cause | None] = {}
    for event, following in zip(events, [*events[1:], None], strict=False):
        match event:
            case Attacked(who, target, slain=slain) if slain:
                threats[target.label] = None
                yield _lost(target, cause_of(event), who, slain)
            case UnitChanged(who, "forced"):
                threats[who.label] = None
                yield _lost(who, "melee", None, 1)
            case UnitChanged(who, "perils"):
                threats[who.label] = "perils"
            case Rolled(who, "overheat" | "instability" as reason, passed=False):
                threats[who.label] = reason
            case UnitChanged(who, "fled" | "overrun" as cause):
                yield _lost(who, cause, None, UNCOUNTED)
            case UnitChanged(who, "destroyed") if end := threats.get(who.label, "duel"):
                yield _lost(who, end, None, UNCOUNTED if end == "instability" else 1)
            case Duelled():
                threats.clear()
            case Rolled(who, "charge", passed=False) if not _is_second_try(who, following):
                yield Hindered(who, "charge", "short")
        yield event


def _lost(who: Who, cause: Cause, by: Who | None, number: int) -> Lost:
    if not names_a_squad(who.label):
        return Lost(who, cause, by, rank="building")
    unit = unit_called(who.name)
    if unit and unit.role == "HQ":
        return Lost(who, cause, by, number or 1, "character", unit.points)
    return Lost(who, cause, by, number, points=unit.points * number if unit else 0)


def _is_second_try(who: Who, event: Event | None) -> bool:
    return isinstance(event, Rolled) and (event.who, event.reason) == (who, "charge")
