"""What happened in a campaign, in a few lines, with what matters most first."""

from collections.abc import Iterable, Sequence

from cogs.rts import narration
from referee.shapes import Event
from rules.names import shorten
from rules.rts.events import TurnBegan


def report(names: Sequence[str], happened: Iterable[Event], room: int | None = None) -> list[str]:
    """Lines that fit in `room` characters, newlines counted. With None, the whole report.

    `names` are already escaped. A report of many turns begins by saying which.
    """
    happened = list(happened)
    began = [event.turn for event in happened if isinstance(event, TurnBegan)]
    span = [f"-# Turns {began[0]} to {began[-1]}"] if began and began[-1] - began[0] > 1 else []
    lines = span + narration.report(names, happened)
    return lines if room is None else [shorten(line, room // len(lines) - 1) for line in lines]
