"""Hints and warnings, in words."""

from collections.abc import Sequence

from cogs.rts import words
from cogs.rts.report.naming import is_machine
from cogs.ui.text import listed, plain
from rules.names import count
from rules.rts.events import Who
from rules.rts.field import bodies
from rules.rts.geometry import square_of
from rules.rts.state import Squad, Unit
from tactics.rts import advice, perils, race
from tactics.rts.regrets import PoolUnspent

_MOST_NAMED = 3
_ALL_BUT = 0.95
_MOST_WARNINGS = 2
_DANGERS = (
    perils.HomeInDanger,
    perils.SquadInDanger,
    perils.UnitAtRisk,
    advice.EnemiesNear,
    advice.AllyBesieged,
    race.EnemyAboutToWin,
    race.MineAtRisk,
)

Fact = advice.Advice | PoolUnspent | perils.UnitAtRisk


def note(fact: Fact) -> str:
    """A marked line. Inspect leads to any squads that it leaves unnamed."""
    return f"{'⚠️' if isinstance(fact, _DANGERS) else '👉'} {_words(fact)}"


def warnings(found: Sequence[perils.Peril | perils.UnitAtRisk]) -> list[str]:
    """For the public card: the gravest in full, and a count of the rest."""
    lines = [note(peril) for peril in found[:_MOST_WARNINGS]]
    if others := len(found) - len(lines):
        lines.append(f"-# {others} more in danger. **Inspect** shows each one's threats.")
    return lines


def _words(fact: Fact) -> str:
    match fact:
        case perils.HomeInDanger(home, share, enemies):
            if share >= _ALL_BUT:
                return f"**Home base {home.label} could fall** next turn to {_names(enemies)}."
            loss = f"about {max(1, round(share * home.wounds))} of its {home.wounds} hull points"
            return f"**Home base {home.label}** could lose {loss} to {_names(enemies)}."
        case perils.SquadInDanger(squad, share, enemies):
            return _danger(squad, share, enemies)
        case perils.UnitAtRisk(unit, share, enemies):
            return _danger(unit, share, enemies)
        case race.EnemyAboutToWin(mines):
            held = listed(mine.label for mine in mines)
            return f"**An enemy reaches the target this round** by holding {held}."
        case race.NoMineInHand(mine):
            return (
                "**You hold no contested mine**, and no squad of yours is going to one. "
                f"Order a squad to move to {mine.label}."
            )
        case race.MineToTake(mine, theirs=0):
            return f"Nobody holds {mine.label}. Move a squad there, and it scores each round."
        case race.MineToTake():
            return _to_take(fact)
        case race.MineAtRisk(mine, ours, theirs):
            return (
                f"**{mine.label}** could be lost: the enemy can bring a troop strength of "
                f"{theirs} there, against your side's {ours}."
            )
        case advice.EnemiesNear(enemies):
            return f"Enemies near your buildings: {_names(enemies)}."
        case advice.AllyBesieged(home, enemies):
            return f"Enemies near your ally's home base {home.label}: {_names(enemies)}."
        case advice.SquadsFleeing(squads):
            return f"Fleeing, and deaf to orders until they regroup: {_names(squads)}."
        case advice.MinersIdle(squads):
            return f"Idle miners: {_names(squads)}. Send them to a mine."
        case advice.MineNeedsDump(mine):
            return f"{mine.label} is a long haul: build a resource dump beside it."
        case advice.MineHasRoom(mine, miners, a_turn, gain):
            pace = f" You can train {a_turn} a turn." if miners > a_turn else ""
            room = f"{mine.label} has room for {count(miners, 'more miner')}"
            return f"{room}, to raise your average income by {gain}.{pace}"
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


def _to_take(fact: race.MineToTake) -> str:
    ours = f"{fact.ours} there" if fact.ours else "nobody there"
    coming = f", and {fact.coming} on the way" if fact.coming else ""
    is_enough = fact.ours + fact.coming > fact.theirs
    return (
        f"The enemy has a troop strength of {fact.theirs} at **{fact.mine.label}**. "
        f"Your side has {ours}{coming}. "
        + ("That will take it, as things stand." if is_enough else "Send more, or kill theirs.")
    )


def _danger(unit: Unit, share: float, enemies: Sequence[Unit]) -> str:
    name, wounds = plain(words.named(unit)), sum(body.wounds for body in bodies(unit))
    lost = max(1, round(share * wounds))
    if lost == wounds:
        return f"**{name}** could be destroyed by {_names(enemies)}."
    noun = "hull points"
    if isinstance(unit, Squad) and not is_machine(Who(unit.seat, unit.label, unit.models[0].unit)):
        noun = "models" if wounds == len(unit.models) else "wounds"
    return f"**{name}** could lose about {lost} of {wounds} {noun} to {_names(enemies)}."


def _names(units: Sequence[Unit]) -> str:
    """Such as "Lictors (S3, S4), HQ2 and 2 others"."""
    alike: dict[str, list[Unit]] = {}
    for unit in units[:_MOST_NAMED]:
        kind = unit.models[0].unit if isinstance(unit, Squad) else unit.label
        alike.setdefault(kind, []).append(unit)
    named = [plain(words.named(*group)) for group in alike.values()]
    if len(units) > _MOST_NAMED:
        named.append(count(len(units) - _MOST_NAMED, "other"))
    return listed(named)
