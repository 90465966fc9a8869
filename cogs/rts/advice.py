"""Advice for a player's turn, in words."""

from collections.abc import Sequence

from rules.rts.field import Field
from rules.rts.state import Unit
from tactics.rts import advice

_MOST_NAMED = 6


def notes(field: Field, seat: int) -> list[str]:
    """The most urgent first."""
    return [_note(fact) for fact in advice.advise(field, seat)]


def _note(fact: advice.Advice) -> str:
    match fact:
        case advice.EnemiesNear(enemies):
            return f"Enemies near your buildings: {_labels(enemies)}."
        case advice.SquadsFleeing(squads):
            return f"Fleeing: {_labels(squads)}."
        case advice.MinersIdle(squads):
            return f"Idle miners: {_labels(squads)}. Send them to a mine."
        case advice.MineNeedsDump(mine):
            return f"{mine.label} is a long haul: build a resource dump beside it."
        case advice.MineHasRoom(mine):
            return f"{mine.label} has room for more miners, and miners pay for everything."
        case advice.NoMiners():
            return "You have no miners. Train one: it is free if you cannot afford it."
        case advice.AgeAffordable(age):
            return f"You can afford age {age}."
        case advice.BuildingsIdle(buildings):
            return f"Nothing trained yet at {_labels(buildings)}."


def _labels(units: Sequence[Unit]) -> str:
    return ", ".join(unit.label for unit in units[:_MOST_NAMED])
