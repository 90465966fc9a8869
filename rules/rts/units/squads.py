"""Giving squads their tasks, and merging and splitting them (R11, R17)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.errors import Refusal
from rules.rts import lattice
from rules.rts.field import Field
from rules.rts.geometry import INCH, Shape, gap, gap_between, on_board
from rules.rts.lattice import Cells
from rules.rts.orders import Assign, AttackTarget, Challenge, Enter, GoTo, Hold, Join, Split, Work
from rules.rts.state import Building, Model, Squad
from rules.rts.units import champions

COHERENCY = 2 * INCH
CHARACTER = "Independent Character"


def in_coherency(models: Sequence[Model], size: int) -> Cells:
    cells = 0
    for model in models:
        cells |= lattice.around(model, COHERENCY, size)
    return cells


def is_coherent(models: Sequence[Model]) -> bool:
    """C13: a chain of gaps of 2" at most links every model to every other."""
    linked, apart = list(models[:1]), list(models[1:])
    for model in linked:
        if not apart:
            break
        linked += [other for other in apart if gap(model, other) <= COHERENCY]
        apart = [other for other in apart if gap(model, other) > COHERENCY]
    return not apart


def check_point(point: GoTo) -> None:
    if not on_board(Shape(point.x, point.y, 1)):
        raise Refusal("That is off the board. Squares run from A1 to L8.")


def assign(field: Field, seat: int, order: Assign) -> None:
    unit, task = field.own(seat, order.unit), order.task
    if isinstance(task, AttackTarget | Challenge):
        _check_target(field, seat, task.target)
    if isinstance(unit, Building):
        if not isinstance(task, AttackTarget | Hold) or not field.kit(unit).arms:
            raise Refusal(f"{unit.label} cannot do that. An armed building can attack or hold.")
        unit.target = task.target if isinstance(task, AttackTarget) else None
        return
    match task:
        case GoTo():
            check_point(task)
        case Challenge(target):
            if reason := champions.refusal(field, unit, field.units[target]):
                raise Refusal(reason)
            if field.world.bout:
                raise Refusal("One duel at a time. Challenge when this one is over.")
        case Work(mine):
            field.mine(mine)
            if not unit.models[0].mining:
                raise Refusal(
                    f"{unit.label} was trained to fight, and can never mine. Train miners."
                )
        case Enter(building):
            unit = _garrison_party(field, unit, field.own_building(seat, building))
        case Join(other):
            host = field.own_squad(seat, other)
            if reason := merge_refusal(field, unit, host):
                raise Refusal(reason)
            if host.id not in field.world.duelling and can_merge_now(unit, host):
                merge(field, unit, host)
                return
    unit.task, unit.recruits = task, False
    unit.marks.pop("rejoining", None)


def room_inside(field: Field, building: Building, ignoring: Squad) -> int:
    others = (squad for squad in field.squads(building.seat) if squad is not ignoring)
    staying = (s for s in others if building.id == s.inside or s.task == Enter(building.id))
    return field.building_type(building).garrison - sum(len(squad.models) for squad in staying)


def merge_refusal(field: Field, squad: Squad, host: Squad) -> str:
    if squad is host:
        return "A squad cannot merge with itself. Name another."
    if field.all_have(squad, CHARACTER):
        return "A character cannot join a vehicle." if field.kit(host).hull else ""
    mine, theirs = squad.models[0], host.models[0]
    if (mine.unit, mine.mining) != (theirs.unit, theirs.mining):
        return (
            f"{squad.label} and {host.label} cannot merge: they must be the same unit, "
            "and both miners or both fighters."
        )
    largest = field.unit_type(squad.seat, mine.unit).largest
    if sum(model.unit == mine.unit for model in squad.models + host.models) > largest:
        return f"A {mine.unit} squad has {largest} models at most. Split one first."
    return ""


def can_merge_now(squad: Squad, host: Squad) -> bool:
    # A duellist goes back to its squad even in the middle of a melee (H9).
    locked = squad.foes or (host.foes and "rejoining" not in squad.marks)
    busy = locked or any(s.fleeing or s.inside is not None for s in (squad, host))
    same_age = ("fresh" in squad.marks) == ("fresh" in host.marks)
    return same_age and not busy and gap_between(squad.models, host.models) <= COHERENCY


def merge(field: Field, squad: Squad, host: Squad) -> None:
    models, squad.models = squad.models, []
    field.remove(squad)
    kind = host.models[0].unit
    host.models = sorted(host.models + models, key=lambda model: model.unit != kind)
    host.peak = max(host.peak, len(host.models))
    squad.marks.pop("rejoining", None)
    host.marks = {**squad.marks, **host.marks}
    if bout := field.world.bout:
        bout.hosts = [host.id if each == squad.id else each for each in bout.hosts]
    for other in field.world.squads:
        if other.task == Join(squad.id):
            other.task = Hold() if other is host else Join(host.id)
        elif isinstance(other.task, AttackTarget | Challenge) and other.task.target == squad.id:
            other.task = replace(other.task, target=host.id)
    for building in field.world.buildings:
        if building.rally == Join(squad.id):
            building.rally = Join(host.id)
        if building.target == squad.id:
            building.target = host.id


def split(field: Field, seat: int, order: Split) -> Squad:
    squad = field.own_squad(seat, order.squad)
    _check_can_split(squad)
    own = [model for model in squad.models if model.unit == squad.models[0].unit]
    if order.models == 0:
        if len(own) == len(squad.models):
            raise Refusal(f"No character has joined {squad.label}. Say how many models leave.")
        return detach(field, squad, squad.models[len(own) :])
    if not 0 < order.models < len(own):
        raise Refusal(f"{squad.label} has {len(own)} such models, and at least one must stay.")
    outermost = max(own, key=lambda model: gap(model, own[0]))
    return detach(field, squad, sorted(own, key=lambda m: gap(m, outermost))[: order.models])


def detach(field: Field, squad: Squad, models: list[Model]) -> Squad:
    squad.models = [model for model in squad.models if all(model is not m for m in models)]
    squad.peak = max(len(squad.models), squad.peak - len(models))
    party = field.add_squad(squad.seat, models)
    party.marks, party.inside, party.task = dict(squad.marks), squad.inside, squad.task
    squad.recruits = False
    return party


def _check_can_split(squad: Squad) -> None:
    if squad.foes or squad.fleeing:
        raise Refusal(f"{squad.label} cannot split while it is fighting or fleeing.")


def _check_target(field: Field, seat: int, target_id: int) -> None:
    target = field.units.get(target_id)
    if target is None or target.seat == seat:
        raise Refusal("Name an enemy squad or building to attack, by its label on the map.")
    if isinstance(target, Squad) and target.inside is not None:
        raise Refusal(f"{target.label} is inside {field.units[target.inside].label}. Attack that.")
    if target.id in field.world.duelling:
        raise Refusal(f"{target.label} is in a duel, and nobody else may harm it until that ends.")


def _garrison_party(field: Field, squad: Squad, building: Building) -> Squad:
    """The squad, or as many of it as there is room for."""
    if not field.all_have(squad, "Infantry"):
        raise Refusal("Only infantry on foot can garrison a building.")
    if building.turns_left:
        raise Refusal(f"{building.label} cannot be garrisoned until it is finished.")
    room = room_inside(field, building, squad)
    if room <= 0:
        raise Refusal(f"{building.label} has no room for a garrison. Choose another building.")
    if len(squad.models) <= room:
        return squad
    if squad.models[room].unit == squad.models[0].unit:
        return split(field, squad.seat, Split(squad.id, room))
    _check_can_split(squad)
    return detach(field, squad, squad.models[:room])
