"""Giving a squad or a building its task, and why one may be refused (R11, R17, H5)."""

from rules.errors import Refusal
from rules.rts import teams
from rules.rts.field import Field
from rules.rts.geometry import Shape, gap, on_board
from rules.rts.orders import (
    Assign,
    AttackTarget,
    Challenge,
    Enter,
    Garrison,
    GoTo,
    GuardFriend,
    GuardPlace,
    Hold,
    HoldFire,
    Join,
    KeepDistance,
    Split,
    Work,
    as_attack,
)
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import caution, champions, garrisons, squads


def check_point(point: GoTo | GuardPlace) -> None:
    if not on_board(Shape(point.x, point.y, 1)):
        raise Refusal("That is off the board. Squares run from A1 to L8.")


def assign(field: Field, seat: int, order: Assign) -> None:
    unit, task = field.own(seat, order.unit), order.task
    if attack := as_attack(task):
        _check_target(field, seat, attack.target)
    if isinstance(unit, Building):
        if not isinstance(task, AttackTarget | Hold) or not field.kit(unit).arms:
            raise Refusal(f"{unit.label} cannot do that. An armed building can attack or hold.")
        unit.target = task.target if isinstance(task, AttackTarget) else None
        unit.holds_fire = False
        return
    match task:
        case GoTo() | GuardPlace():
            check_point(task)
        case GuardFriend(friend):
            _refuse_if(guard_refusal(field, unit, field.units.get(friend)))
        case KeepDistance():
            _refuse_if(distance_refusal(field, unit))
        case Challenge(target):
            _refuse_if(challenge_refusal(field, unit, field.units[target]))
        case Work(mine):
            field.mine(mine)
            _refuse_if(work_refusal(unit))
        case Enter(building):
            unit = _garrison_party(field, unit, field.own_building(seat, building))
        case Join(other):
            host = field.own_squad(seat, other)
            _refuse_if(squads.merge_refusal(field, unit, host))
            if host.id not in field.world.duelling and squads.can_merge_now(unit, host):
                squads.merge(field, unit, host)
                return
    unit.task, unit.recruits = task, False
    unit.marks.pop("rejoining", None)
    if caution.is_hurt(unit):  # Or it would drop the order at once.
        caution.count_afresh(unit)


def hold_fire(field: Field, seat: int, order: HoldFire) -> None:
    building = field.own_building(seat, order.building)
    if not field.kit(building).arms:
        raise Refusal(f"{building.label} has no guns to hold.")
    building.target, building.holds_fire = None, True


def garrison(field: Field, seat: int, order: Garrison) -> None:
    squad, building = field.own_squad(seat, order.squad), field.own_building(seat, order.building)
    _refuse_if(garrisons.refusal(field, squad, building))
    sergeant = squads.sergeant_of(squad)
    if sergeant is None:
        raise Refusal(f"{squad.label} has no sergeant. Order it to garrison as it is.")
    others = [model for model in squad.models if model is not sergeant]
    others.sort(key=lambda model: (model.unit != sergeant.unit, gap(model, building)))
    willing = [sergeant, *others] if order.sergeant else others
    going = willing[: garrisons.room_inside(field, building, squad)]
    if not going:
        raise Refusal(f"{squad.label} has nobody but its sergeant to send in.")
    if len(going) < len(squad.models):
        _refuse_if(squads.split_refusal(squad))
        squad = squads.detach(field, squad, going)
    assign(field, seat, Assign(squad.id, Enter(building.id)))


def work_refusal(squad: Squad) -> str:
    if squad.models[0].mining:
        return ""
    return f"{squad.label} was trained to fight, and can never mine. Train miners."


def guard_refusal(field: Field, squad: Squad, friend: Unit | None) -> str:
    if friend is None or field.is_enemy(squad.seat, friend.seat):
        return "A squad can guard a place, or a squad or building of its own side."
    return f"{squad.label} cannot guard itself. Name a place." if friend is squad else ""


def distance_refusal(field: Field, squad: Squad) -> str:
    if any(field.kit(squad, model).guns(model.lost) for model in squad.models):
        return ""
    return f"{squad.label} has no guns, so it has no range to keep. It can guard, or fall back."


def challenge_refusal(field: Field, squad: Squad, target: Unit) -> str:
    if reason := champions.refusal(field, squad, target):
        return reason
    return "One duel at a time. Challenge when this one is over." if field.world.bout else ""


def _refuse_if(reason: str) -> None:
    if reason:
        raise Refusal(reason)


def _check_target(field: Field, seat: int, target_id: int) -> None:
    target = field.units.get(target_id)
    if target and target.seat in teams.allies(field.setup, seat):
        raise Refusal(f"{target.label} is your ally's. Name an enemy to attack, or guard it.")
    if target is None or not field.is_enemy(seat, target.seat):
        raise Refusal("Name an enemy squad or building to attack, by its label on the map.")
    if isinstance(target, Squad) and target.inside is not None:
        raise Refusal(f"{target.label} is inside {field.units[target.inside].label}. Attack that.")
    if target.id in field.world.duelling:
        raise Refusal(f"{target.label} is in a duel, and nobody else may harm it until that ends.")


def _garrison_party(field: Field, squad: Squad, building: Building) -> Squad:
    """The squad, or as many of it as there is room for."""
    _refuse_if(garrisons.refusal(field, squad, building))
    room = garrisons.room_inside(field, building, squad)
    if len(squad.models) <= room:
        return squad
    if squad.models[room].unit == squad.models[0].unit:
        return squads.split(field, squad.seat, Split(squad.id, room))
    return squads.detach(field, squad, squad.models[:room])
