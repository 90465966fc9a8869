"""The few threats that are bad enough to speak up about."""

from dataclasses import dataclass

from rules.rts.field import Field, bodies
from rules.rts.game import RtsView
from rules.rts.orders import as_attack
from rules.rts.state import Building, Squad, Unit
from tactics.rts import threats
from tactics.rts.forecast import forecast

_OF_A_HOME, _OF_A_SQUAD = 0.25, 0.5
"""The least share of what it has left that it must stand to lose."""
_LEAST_POINTS, _LEAST_OF_THE_ARMY = 25, 0.05
_LIKELY = 0.5
_MOST_TRIED = 150
"""Each attack takes a path search, and two full armies have thousands."""
_MOST_TRIED_FOR_ALL = 60
"""For `public_perils`, which is asked far more often."""
_LEAST_WOUNDS = 0.5


@dataclass
class HomeInDanger:
    home: Building
    share: float
    """If every enemy that can attack it does: it is what wins them the game."""
    enemies: list[Unit]
    """The worst first."""


@dataclass
class SquadInDanger:
    squad: Squad
    share: float
    """If enemies divide their attacks among the targets that they have."""
    enemies: list[Unit]


@dataclass
class UnitAtRisk:
    """Any squad or building that stands to lose a wound, but too little to stop a turn for."""

    unit: Unit
    share: float
    """If every enemy that can attack it does."""
    enemies: list[Unit]


Peril = HomeInDanger | SquadInDanger


def perils(view: RtsView, seat: int) -> list[Peril]:
    """Homes first, then the dearest loss. In its own view, a seat on turn first makes its moves."""
    return _grave(view, seat, _dangers(view, seat, _MOST_TRIED))


def public_perils(view: RtsView, seat: int) -> list[Peril | UnitAtRisk]:
    """The perils, and after them all else that is likely to be hurt, the dearest loss first."""
    field, found = view.field(), _dangers(view, seat, _MOST_TRIED_FOR_ALL)
    grave = _grave(view, seat, found)
    told = {(p.home if isinstance(p, HomeInDanger) else p.squad).id for p in grave}
    lesser = [
        UnitAtRisk(field.units[danger.unit], danger.share, _enemies(field, danger))
        for danger in found
        if danger.unit not in told and danger.wounds >= _LEAST_WOUNDS
    ]
    return [*grave, *sorted(lesser, key=lambda risk: -risk.share * _points(field, risk.unit))]


def _dangers(view: RtsView, seat: int, most_tried: int) -> list[threats.Danger]:
    world = view.world
    turns_had = (world.players[enemy] for enemy in view.field().enemy_seats(seat))
    if all(player.out or player.turns >= view.setup.turn_limit for player in turns_had):
        return []
    moves = view.viewer == seat == world.seat and world.stage == "orders"
    return threats.dangers(view, seat, after_moves=moves, most_tried=most_tried)


def _grave(view: RtsView, seat: int, found: list[threats.Danger]) -> list[Peril]:
    field = view.field()
    likely = threats.likely_shares(view, found)
    army = sum(_points(field, squad) for squad in field.squads(seat))
    homes, squads = [], []
    for danger in found:
        unit, share = field.units[danger.unit], likely[danger.unit]
        enemies = _enemies(field, danger)
        if isinstance(unit, Building):
            is_home = field.building_type(unit).home and not unit.turns_left
            if is_home and danger.share >= _OF_A_HOME:
                homes.append(HomeInDanger(unit, danger.share, enemies))
        elif share >= _OF_A_SQUAD and not _is_committed(field, unit):
            if share * _points(field, unit) >= max(_LEAST_POINTS, _LEAST_OF_THE_ARMY * army):
                squads.append(SquadInDanger(unit, share, enemies))
    squads.sort(key=lambda peril: -peril.share * _points(field, peril.squad))
    return [*homes, *squads]


def _enemies(field: Field, danger: threats.Danger) -> list[Unit]:
    return [field.units[threat.enemy] for threat in danger.threats if threat.wounds]


def _points(field: Field, unit: Unit) -> int:
    return sum(field.kit(unit, body).points for body in bodies(unit))


def _is_committed(field: Field, squad: Squad) -> bool:
    """No order can help it, or it will probably be in melee, where nobody can shoot it."""
    if squad.foes or squad.fleeing:
        return True
    attack = as_attack(squad.task)
    target = field.squad(attack.target) if attack else None
    if not (attack and target) or target.inside is not None or field.kit(target).is_vehicle:
        return False
    return (forecast(field, squad, target, attack.charge).charge or 0) >= _LIKELY
