"""What a player should look at this turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from rules.rts.economy import mining, queues, training
from rules.rts.field import Field, bodies
from rules.rts.game import RtsView
from rules.rts.geometry import INCH, gap_between
from rules.rts.options import TurnOptions
from rules.rts.orders import Hold, Work
from rules.rts.state import Building, Mine, Squad, Unit
from tactics.rts import income, race
from tactics.rts.perils import Peril, perils

THREAT_RANGE = 18 * INCH


@dataclass
class EnemiesNear:
    enemies: list[Unit]


@dataclass
class AllyBesieged:
    home: Building
    enemies: list[Unit]


@dataclass
class SquadsFleeing:
    squads: list[Squad]


@dataclass
class MinersIdle:
    squads: list[Squad]


@dataclass
class MineNeedsDump:
    mine: Mine


@dataclass
class MineHasRoom:
    mine: Mine
    miners: int
    a_turn: int
    """How many the side can train in a turn."""
    gain: int
    """What they would add to an average turn's income."""


@dataclass
class NextMineDue:
    mine: Mine


@dataclass
class NoMiners:
    pass


@dataclass
class AgeAffordable:
    age: int


@dataclass
class SavingForAge:
    age: int
    turns: int


@dataclass
class BuildingsIdle:
    buildings: list[Building]


Advice = (
    Peril
    | race.RaceAdvice
    | EnemiesNear
    | AllyBesieged
    | SquadsFleeing
    | MinersIdle
    | MineNeedsDump
    | MineHasRoom
    | NextMineDue
    | NoMiners
    | AgeAffordable
    | SavingForAge
    | BuildingsIdle
)


def advise(view: RtsView, seat: int) -> list[Advice]:
    """For the seat on turn, from its own view. The most urgent first."""
    dangers, field = perils(view, seat), after_queues(view, seat)
    found: list[Advice] = [*race.advise(field, seat), *dangers]
    if not dangers and (near := _enemies_near(field, seat, field.buildings(seat))):
        found.append(EnemiesNear(near))
    found += _allies_besieged(field, seat)
    found += _mining(field, seat)
    if idle := [b for b in field.buildings(seat, finished=True) if _is_wasted(field, b)]:
        found.append(BuildingsIdle(idle))
    found += _ages(field, seat, is_quiet=not found)
    if fleeing := [squad for squad in field.squads(seat) if squad.fleeing]:
        found.append(SquadsFleeing(fleeing))
    return found


def after_queues(view: RtsView, seat: int) -> Field:
    """A copy in which the seat's buildings have trained what they will as its turn ends."""
    field = Field(view.setup, view.world.copy())
    queues.run_queues(field, seat)
    return field


def idle_miners(field: Field, seat: int) -> list[Squad]:
    """Not those that are sheltering, fighting or fleeing."""
    holding = (s for s in field.squads(seat) if s.models[0].mining and isinstance(s.task, Hold))
    return [s for s in holding if s.inside is None and not (s.foes or s.fleeing)]


def _allies_besieged(field: Field, seat: int) -> Iterator[Advice]:
    for ally in field.standing_allies(seat):
        for home in field.buildings(ally, finished=True):
            if field.building_type(home).home and (near := _enemies_near(field, seat, [home])):
                yield AllyBesieged(home, near)


def _enemies_near(field: Field, seat: int, buildings: list[Building]) -> list[Unit]:
    fighters = (e for e in field.enemies(seat) if isinstance(e, Squad) and not e.models[0].mining)
    return [e for e in fighters if gap_between(buildings, bodies(e)) <= THREAT_RANGE]


def _mining(field: Field, seat: int) -> Iterator[Advice]:
    miners = [squad for squad in field.squads(seat) if squad.models[0].mining]
    if not miners:
        yield NoMiners()
    if idle := idle_miners(field, seat):
        yield MinersIdle(idle)
    price, buildings = income.best_miner(field, seat).points, field.buildings(seat)
    dump_coming = any(b.turns_left and field.building_type(b).dump for b in buildings)
    miners_coming = any(building.repeat_mining for building in buildings)
    worked = {squad.task.mine for squad in miners if isinstance(squad.task, Work)}
    for mine in map(field.mine, sorted(worked)):
        if not mining.is_short_haul(field, seat, mine):
            if not dump_coming:
                yield MineNeedsDump(mine)
        elif not miners_coming and (room := mining.room_at(field, seat, mine, price)):
            bonus = mining.age_bonus(field, seat)
            gain = mining.steady_income(field.faction(seat), room * price, bonus)
            yield MineHasRoom(mine, room, _troops_a_turn(field, seat), gain)
    if due := income.next_mine_due(field, seat):
        yield NextMineDue(due)


def _troops_a_turn(field: Field, seat: int) -> int:
    finished = field.buildings(seat, finished=True)
    return sum(training.most_a_turn(field, building, "Troops") for building in finished)


def _ages(field: Field, seat: int, is_quiet: bool) -> Iterator[Advice]:
    player = field.world.players[seat]
    ages = [age for age in (2, 3, 4) if age not in player.ages]
    if not ages:
        return
    short = field.codex.economy.age_price(ages[0]) - player.pool
    if short <= 0:
        yield AgeAffordable(ages[0])
    elif is_quiet and player.income:
        yield SavingForAge(ages[0], ceil(short / player.income))


def _is_wasted(field: Field, building: Building) -> bool:
    """It could train a fighter now, and the pool is not being saved for anything better.

    While there are ages to buy, that is only a new building that has given the army nothing yet.
    A skirmish is too short to wait for them.
    """
    seat, kind = building.seat, field.building_type(building)
    if building.made or building.repeat:
        return False
    if 4 not in field.world.players[seat].ages and not field.setup.skirmish:
        models = (model for squad in field.squads(seat) for model in squad.models)
        if kind.home or any(field.unit_type(seat, m.unit).role in kind.makes for m in models):
            return False
    return any(
        training.most_trainable(field, building, field.unit_type(seat, trainee.unit), False)
        for trainee in TurnOptions(field, seat).trainable_at(building)
    )
