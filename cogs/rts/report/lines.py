"""The order of a report's lines, and which of them are kept when room is short."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple


class Topic(IntEnum):
    """In the order shown, except that those from FALLEN to SETBACK are told as they happened."""

    SPAN = auto()
    DEFEAT = auto()
    SCORE = auto()
    LOSSES = auto()
    DROPPED = auto()
    FALLEN = auto()
    DUEL = auto()
    SIEGE = auto()
    FRIENDLY_FIRE = auto()
    WIPED_OUT = auto()
    LEADER_HURT = auto()
    KILLS = auto()
    CHARGE = auto()
    WOUNDS = auto()
    MORALE = auto()
    MISSES = auto()
    SETBACK = auto()
    PASSED = auto()
    NEWS = auto()
    REGROUPING = auto()
    PURCHASES = auto()


class Line(NamedTuple):
    topic: Topic
    text: str
    moment: float = 0
    """Its place among the events."""
    gist: str = ""
    """The few words of it that are shown however short the room is."""
    seat: int | None = None
    """Whose deed or loss it is, in a topic where each seat's best has an equal claim."""


_WAIT = {
    Topic.LEADER_HURT: 1,
    Topic.KILLS: 1,
    Topic.CHARGE: 1,
    Topic.SETBACK: 1,
    Topic.MORALE: 2,
    Topic.WOUNDS: 2,
    Topic.NEWS: 3,
    Topic.REGROUPING: 3,
    Topic.MISSES: 4,
}
"""Room is dealt out in rounds, a line to each topic. These join after that many rounds."""
_ALL_AT_ONCE = (Topic.SCORE, Topic.LOSSES)
_SMALL_TALK = (Topic.NEWS, Topic.REGROUPING, Topic.PURCHASES)
"""These do not fill the gap that a longer line left."""


def in_order(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in sorted(lines, key=_place)]


def _place(line: Line) -> tuple[Topic, float]:
    is_story = Topic.FALLEN <= line.topic <= Topic.SETBACK
    return (Topic.FALLEN, line.moment) if is_story else (line.topic, 0)


def fitted(lines: Sequence[Line], room: int) -> list[str]:
    if _size(lines) <= room + 1:
        return in_order(lines)
    room -= len(_omitted(len(lines)))
    kept = [line for line in lines if line.gist]
    if kept and _size(kept) > room * 2 // 3:
        kept = min(kept, _gists(kept), key=_size)
    others, left_out = [line for line in lines if not line.gist], 0
    room -= _size(kept)
    for line in _by_claim(others):
        if len(line.text) < room and not (left_out and line.topic in _SMALL_TALK):
            kept.append(line)
            room -= len(line.text) + 1
        else:
            left_out += 1
    return in_order(kept) + ([_omitted(left_out)] if left_out and room >= 0 else [])


def _gists(lines: Sequence[Line]) -> list[Line]:
    defeats = [line._replace(text=line.gist) for line in lines if line.topic is Topic.DEFEAT]
    fallen = ", ".join(line.gist for line in lines if line.topic is Topic.FALLEN)
    return defeats + ([Line(Topic.FALLEN, f"💀 **Fallen: {fallen}**")] if fallen else [])


def _by_claim(lines: Sequence[Line]) -> list[Line]:
    """Purchases come after all else."""
    seen: Counter[tuple[Topic, int | None]] = Counter()
    claims = []
    for line in lines:
        wait = _WAIT.get(line.topic, 0) + seen[line.topic, line.seat]
        claims.append(((line.topic is Topic.PURCHASES, wait, line.topic), line))
        if line.topic not in _ALL_AT_ONCE:
            seen[line.topic, line.seat] += 1
    return [line for _, line in sorted(claims, key=lambda claim: claim[0])]


def _size(lines: Iterable[Line]) -> int:
    return sum(len(line.text) + 1 for line in lines)


def _omitted(number: int) -> str:
    return f"-# …and {number} more in the full report"
