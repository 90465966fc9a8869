"""The story of a whole campaign in figures: income and army over time, and the deadliest squads."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.rts.events import Attacked, Event, TurnBegan, UnitChanged, Who
from rules.rts.field import Field
from rules.rts.kit import building_price
from rules.rts.labels import BUILDING_PREFIXES
from rules.rts.state import Setup, Squad, World
from rules.rts.units.roles import SquadRole, role_of, role_of_type

DEADLIEST = 5


class Killer(NamedTuple):
    seat: int
    label: str
    unit: str
    role: SquadRole
    kills: int
    """Enemy models and buildings that it struck down, even if they rose again."""
    points: int
    """What those cost, before upgrades, each at the price of its squad's own kind."""


class CampaignSummary(NamedTuple):
    income: list[list[int]]
    """For each seat, what it was paid as each of its turns began."""
    army: list[list[int]]
    """For each seat, the points of its models as each of its turns began, and at the end."""
    deadliest: list[Killer]
    """By points, most first."""


def summarise(setup: Setup, steps: Iterable[tuple[World, Sequence[Event]]]) -> CampaignSummary:
    """Each step is the world after an order, from the start on, and that order's events.

    It reads them once, and holds two worlds at most.
    """
    income: list[list[int]] = [[] for _ in setup.armies]
    army: list[list[int]] = [[] for _ in setup.armies]
    tally, field = _Tally(), None
    for world, events in steps:
        previous, field = field, Field(setup, world)
        for event in events:
            if isinstance(event, TurnBegan):
                income[event.seat].append(event.income)
                army[event.seat].append(_army_points(field, event.seat))
        tally.add(previous or field, field, events)
    for seat, figures in enumerate(army):
        # The last figure is how the side ended, so that a beaten army is seen to fall.
        if field and figures:
            figures[-1] = _army_points(field, seat)
    ranked = sorted(tally.killers.values(), key=lambda killer: (-killer.points, -killer.kills))
    return CampaignSummary(income, army, ranked[:DEADLIEST])


def _army_points(field: Field, seat: int) -> int:
    return sum(kit.points for squad in field.squads(seat) for kit in field.kits(squad))


class _Tally:
    """Kills by squad id. Events name only labels, which older games gave out more than once."""

    def __init__(self) -> None:
        self.killers: dict[int | tuple[int, Who], Killer] = {}
        self._steps = 0

    def add(self, before: Field, after: Field, events: Sequence[Event]) -> None:
        self._steps += 1
        for last, event in zip([None, *events], events, strict=False):
            if isinstance(event, Attacked) and event.slain:
                self._credit(before, after, event.who, event.target, event.slain)
            elif isinstance(event, UnitChanged) and event.what == "won-duel":
                if isinstance(last, UnitChanged) and last.what == "destroyed":
                    self._credit(before, after, event.who, last.who, 1)

    def _credit(self, before: Field, after: Field, who: Who, victim: Who, kills: int) -> None:
        if not after.is_enemy(who.seat, victim.seat) or _building_price(after, who) is not None:
            return
        price = _building_price(after, victim) or after.unit_type(victim.seat, victim.name).points
        # Squads are trained before anyone attacks, so a label's newer holder is the likelier.
        squad = _named(after, who) or _named(before, who)
        key = squad.id if squad else (self._steps, who)
        role = role_of(after, squad) if squad else role_of_type(after.unit_type(who.seat, who.name))
        known = self.killers.get(key) or Killer(who.seat, who.label, who.name, role, 0, 0)
        self.killers[key] = known._replace(
            kills=known.kills + kills, points=known.points + kills * price
        )


def _named(field: Field, who: Who) -> Squad | None:
    for squad in field.squads(who.seat):
        if squad.label == who.label and any(model.unit == who.name for model in squad.models):
            return squad
    return None


def _building_price(field: Field, who: Who) -> int | None:
    """None for a squad. It goes by the label, as a house-rule unit may have any name."""
    prefix = who.label.rstrip("0123456789")
    for kind in field.codex.buildings:
        if BUILDING_PREFIXES[kind.key] == prefix:
            return building_price(field.faction(who.seat), kind)
    return None
