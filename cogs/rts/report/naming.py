"""What a report calls squads and buildings."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from cogs.ui.text import listed, plain
from render.rts import SIDE_MARKS
from rules.rts import codex
from rules.rts.codex import UnitType
from rules.rts.events import Who
from rules.rts.labels import names_a_squad
from rules.rts.units.plurals import plural

_MOST_NAMED = 2


@cache
def _standard_units() -> dict[str, UnitType]:
    return {unit.name: unit for unit in codex.standard().units}


def unit_called(name: str) -> UnitType | None:
    """Events carry only names, so a unit from house rules gets the plainest wording."""
    return _standard_units().get(name)


def is_machine(who: Who) -> bool:
    unit = unit_called(who.name)
    return not names_a_squad(who.label) or bool(unit and unit.hull)


def one(who: Who) -> str:
    return f"{plain(who.name)} ({who.label})"


class Names(NamedTuple):
    """Who is in a report."""

    players: Sequence[str]
    """Already escaped."""
    loners: Collection[str]
    """The labels of squads that had only one model."""
    teams: Sequence[int] = ()

    def are_friends(self, who: Who, other: Who) -> bool:
        teams = self.teams
        return teams[who.seat] == teams[other.seat] if teams else who.seat == other.seat

    def title(self, who: Who) -> str:
        """Such as "Captain (S4)" or "Ork Boyz (S10)"."""
        unit = unit_called(who.name)
        is_mob = unit and unit.largest > 1 and not unit.hull and who.label not in self.loners
        return f"{plural(who.name)} ({who.label})" if is_mob else one(who)

    def marked(self, who: Who) -> str:
        return f"{SIDE_MARKS[who.seat]} {self.title(who)}"

    def together(self, group: Collection[Who]) -> str:
        """A few by name, and more by label."""
        marks = "".join(dict.fromkeys(SIDE_MARKS[who.seat] for who in group))
        if len(group) <= _MOST_NAMED:
            return f"{marks} {listed(map(self.title, group))}"
        return f"{marks} {listed(dict.fromkeys(who.label for who in group))}"
