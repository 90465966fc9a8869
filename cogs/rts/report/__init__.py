"""What happened in a campaign, in a few lines: who lost what, and then how, in order."""

from collections.abc import Iterable, Mapping, Sequence

from cogs.rts.report import fighting, first_edition, news
from cogs.rts.report.casualties import Casualties
from cogs.rts.report.lines import fitted, in_order
from cogs.rts.report.naming import Names
from referee.shapes import Event


def report(
    names: Sequence[str],
    happened: Iterable[Event],
    room: int | None = None,
    sizes: Mapping[str, int] | None = None,
    teams: Sequence[int] = (),
) -> list[str]:
    """Lines that fit in `room` characters, newlines counted. With None, the whole report.

    `names` are already escaped. A report of many turns begins by saying which. Every defeat,
    destroyed building and lost character is named, even if that alone takes more than `room`.
    `sizes` has, by label, how many models each squad was left with. `teams` is as in `Setup`.
    """
    events = first_edition.completed(list(happened))
    casualties = Casualties(events)
    called = Names(names, casualties.loners(sizes or {}), teams)
    lines = [*fighting.lines(called, events, casualties), *news.lines(called, events, casualties)]
    return in_order(lines) if room is None else fitted(lines, room)
