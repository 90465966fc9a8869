"""Hints and warnings, in words."""

from collections.abc import Sequence

from cogs.rts.report import naming
from cogs.ui.text import listed
from rules.names import count
from rules.rts.events import Who
from rules.rts.geometry import square_of
from rules.rts.state import Squad, Unit
from tactics.rts import advice, perils
from tactics.rts.regrets import PoolUnspent

_MOST_NAMED = 3
_ALL_BUT = 0.95


def note(fact: advice.Advice | PoolUnspent) -> str:
    """A marked line. Inspect leads to any squads that it leaves unnamed."""
    is_danger = isinstance(fact, perils.HomeInDanger | perils.SquadInDanger | advice.EnemiesNear)
    return f"{'⚠️' if is_danger else '👉'} {_words(fact)}"


def _words(fact: advice.Advice | PoolUnspent) -> str:
    match fact:
        case perils.HomeInDanger(home, share, enemies):
            if share >= _ALL_BUT:
                return f"**Home base {home.label} could fall** next turn to {_names(enemies)}."
            loss = f"about {max(1, round(share * home.wounds))} of its {home.wounds} hull points"
            return f"**Home base {home.label}** could lose {loss} to {_names(enemies)}."
        case perils.SquadInDanger(squad, share, enemies):
            if share >= _ALL_BUT:
                return f"**{_name(squad)}** could be wiped out by {_names(enemies)}."
            loss = f"about {round(share, 1):.0%} of its strength"
            return f"**{_name(squad)}** could lose {loss} to {_names(enemies)}."
        case advice.EnemiesNear(enemies):
            return f"Enemies near your buildings: {_names(enemies)}."
        case advice.SquadsFleeing(squads):
            return f"Fleeing, and deaf to orders until they regroup: {_names(squads)}."
        case advice.MinersIdle(squads):
            return f"Idle miners: {_names(squads)}. Send them to a mine."
        case advice.MineNeedsDump(mine):
            return f"{mine.label} is a long haul: build a resource dump beside it."
        case advice.MineHasRoom(mine, miners):
            return (
                f"{mine.label} has room for {count(miners, 'more miner')}. They pay for the rest."
            )
        case advice.NextMineDue(mine):
            return (
                f"Another mine is due: yours can take no more. New miners will go to {mine.label} "
                f"in {square_of(mine)}; build a resource dump beside it."
            )
        case advice.NoMiners():
            return "You have no miners. Train one: the cheapest is free if you cannot afford it."
        case advice.AgeAffordable(age):
            return f"You can afford age {age}."
        case advice.SavingForAge(age, turns):
            return f"Save for about {count(turns, 'turn')}, and you can afford age {age}."
        case advice.BuildingsIdle(buildings):
            return f"You can afford to train at {_names(buildings)}."
        case PoolUnspent(points):
            return f"**{count(points, 'point')}** would be left unspent."


def _names(units: Sequence[Unit]) -> str:
    named = [_name(unit) for unit in units[:_MOST_NAMED]]
    if len(units) > _MOST_NAMED:
        named.append(count(len(units) - _MOST_NAMED, "other"))
    return listed(named)


def _name(unit: Unit) -> str:
    if isinstance(unit, Squad):
        return naming.title(Who(unit.seat, unit.label, unit.models[0].unit))
    return unit.label
