"""Squads, buildings and orders, in words. Callers escape them: house rules may name things."""

from collections import Counter

from rules.names import count
from rules.rts import orders
from rules.rts.economy.offers import Trainee
from rules.rts.field import Field, middle
from rules.rts.geometry import Shape, square_of
from rules.rts.state import Army, Building, Player, Squad, Unit
from tactics.rts.forecast import forecast


def army_name(army: Army) -> str:
    return f"{army.chapter} ({army.faction})" if army.chapter else army.faction


def ages(player: Player) -> str:
    if 4 in player.ages or len(player.ages) < 2:
        return f"age {max(player.ages, default=1)}"
    return "ages 2 and 3"


def title(field: Field, unit: Unit) -> str:
    if isinstance(unit, Building):
        return f"{unit.label} {field.building_type(unit).name}"
    kinds = Counter(Trainee(model.unit, model.mining).name for model in unit.models)
    return f"{unit.label} " + " + ".join(f"{number} × {kind}" for kind, number in kinds.items())


def condition(field: Field, unit: Unit) -> str:
    """What anyone can see of it."""
    facts = [square_of(middle(unit))]
    if isinstance(unit, Building):
        facts.append(f"{unit.wounds}/{field.building_type(unit).hull_points} hull points")
        if unit.turns_left:
            facts.append(f"ready in {count(unit.turns_left, 'turn')}")
        marks = set(unit.marks)
    else:
        if unit.inside:
            facts.append(f"inside {_label(field, unit.inside)}")
        if unit.foes:
            facts.append(f"fighting {', '.join(_label(field, foe) for foe in unit.foes)}")
        if unit.fleeing:
            facts.append("fleeing")
        if "fresh" in unit.marks:
            facts.append("acts from next turn")
        marks = set(unit.marks).union(*(model.marks for model in unit.models))
    facts += [mark for mark in ("pinned", "shaken", "stunned", "immobilised") if mark in marks]
    return " · ".join(facts)


def equipment(field: Field, squad: Squad) -> str:
    kit = field.kit(squad)
    upgrades = Counter(name for model in squad.models for name in model.upgrades)
    bought = [f"{number} × {name}" for name, number in upgrades.items()]
    arms = [f'{a.weapon.name} {a.weapon.range}"' if a.range else a.weapon.name for a in kit.arms]
    return ", ".join([f'Moves {kit.speed}"', *dict.fromkeys(arms), *bought])


def outlook(field: Field, squad: Squad, target: Unit, charge: bool | None) -> str:
    expected = forecast(field, squad, target, charge)
    if not (expected.in_range or expected.charge):
        return "out of reach this turn"
    harm = (
        f"expect {expected.casualties:.1f} {'hull points' if field.kit(target).hull else 'slain'}"
    )
    return harm if expected.charge is None else f"{harm}, charge {expected.charge:.0%}"


def task(field: Field, task: orders.Task | None) -> str:
    match task:
        case orders.GoTo(x, y):
            return f"move to {square_of(Shape(x, y))}"
        case orders.AttackTarget(target, charge):
            verb = {None: "attack", True: "charge", False: "shoot at"}[charge]
            return f"{verb} {_label(field, target)}"
        case orders.Challenge(target):
            return f"challenge {_label(field, target)}"
        case orders.Work(mine):
            return f"mine {field.mine(mine).label}"
        case orders.Enter(building):
            return f"garrison {_label(field, building)}"
        case orders.Join(squad):
            return f"join {_label(field, squad)}"
    return "hold"


def order(field: Field, order: orders.Planned) -> str:
    match order:
        case orders.Assign(unit, given):
            return f"{_label(field, unit)}: {task(field, given)}"
        case orders.HoldFire(building):
            return f"{_label(field, building)}: hold fire"
        case orders.Garrison(squad, building, sergeant):
            party = "with its sergeant" if sergeant else "without its sergeant"
            return f"{_label(field, squad)}: garrison {_label(field, building)}, {party}"
        case orders.Split(squad, models):
            return f"{_label(field, squad)}: split off {models or 'its characters'}"
        case orders.Construct(kind, x, y):
            return f"Build {field.codex.building(kind).name} in {square_of(Shape(x, y))}"
        case orders.Train(_, unit, number, mining):
            return f"Train {number} × {Trainee(unit, mining).name}"
        case orders.Repeat(building, unit, mining):
            what = f"train {Trainee(unit, mining).name} every turn" if unit else "stop its queue"
            return f"{_label(field, building)}: {what}"
        case orders.Rally(building, given):
            return (
                f"{_label(field, building)}: new models {task(field, given) if given else 'muster'}"
            )
        case orders.Research(age):
            return f"Research age {age}"
        case orders.Equip(squad, _, upgrade):
            return f"{_label(field, squad)}: buy {upgrade}"


def _label(field: Field, unit_id: int) -> str:
    unit = field.units.get(unit_id)
    return unit.label if unit else "a squad"
