"""Squads, buildings and orders, in words. Callers escape them: house rules may name things."""

from collections import Counter
from collections.abc import Sequence

from cogs.games.words import name_of
from referee.game import Game
from render.rts.threats import ABOUT_ONE, PERHAPS
from rules.names import count
from rules.rts import orders
from rules.rts.battle import retreats
from rules.rts.economy.offers import Trainee
from rules.rts.field import Field, middle
from rules.rts.geometry import Shape, square_of
from rules.rts.state import Army, Building, Player, Squad, Unit
from rules.rts.units import caution
from rules.rts.units.plurals import counted, plural
from tactics.rts.forecast import forecast

LOSSES = {25: "a quarter", 50: "half", 75: "three quarters"}
"""By percent."""


def names_of(game: Game) -> list[str]:
    """These alone are escaped already."""
    return [name_of(game, seat) for seat in range(len(game.players))]


def army_name(army: Army) -> str:
    return f"{army.chapter} ({army.faction})" if army.chapter else army.faction


def allies_by_name(game: Game, seats: Sequence[int]) -> dict[str, int]:
    """Not escaped. Two computers may have one name, so those get their seat's number too."""
    names = [game.players[seat].name for seat in seats]
    return {
        name if names.count(name) == 1 else f"{name} (seat {seat + 1})": seat
        for name, seat in zip(names, seats, strict=True)
    }


def ages(player: Player) -> str:
    if len(player.ages) != 2:
        return f"age {max(player.ages, default=1)}"
    return f"ages {min(player.ages)} and {max(player.ages)}"


def title(field: Field, unit: Unit) -> str:
    if isinstance(unit, Building):
        return f"{unit.label}: {field.building_type(unit).name}"
    kinds = Counter(Trainee(model.unit, model.mining).name for model in unit.models)
    parts = (kind if number == 1 else counted(number, kind) for kind, number in kinds.items())
    return f"{unit.label}: {' + '.join(parts)}"


def named(unit: Unit, *others: Unit) -> str:
    """Such as "Lictors (S3, S4)" or "HQ2". Any others are squads of the same kind."""
    if not isinstance(unit, Squad):
        return unit.label
    kind, labels = unit.models[0].unit, ", ".join(each.label for each in (unit, *others))
    is_several = others or sum(model.unit == kind for model in unit.models) > 1
    return f"{plural(kind) if is_several else kind} ({labels})"


def condition(field: Field, unit: Unit) -> str:
    """What anyone can see of it."""
    facts = [square_of(middle(unit))]
    if isinstance(unit, Building):
        facts.append(f"{unit.wounds}/{count(field.building_type(unit).hull_points, 'hull point')}")
        if unit.turns_left:
            facts.append(f"ready in {count(unit.turns_left, 'turn')}")
        marks = set(unit.marks)
    else:
        facts += _wounds(field, unit)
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


def _wounds(field: Field, squad: Squad) -> list[str]:
    """Nothing for a squad whose models have one each."""
    left, most = sum(m.wounds for m in squad.models), sum(k.profile.w for k in field.kits(squad))
    noun = "hull point" if field.kit(squad).hull else "wound"
    return [f"{left}/{count(most, noun)}"] if most > len(squad.models) else []


def equipment(field: Field, squad: Squad) -> str:
    """Of all its models."""
    kits = field.kits(squad)
    weapons = (arm.weapon for kit in kits for arm in kit.arms)
    arms = (f'{w.name} {w.range}"' if w.range else w.name for w in weapons)
    return ", ".join([f'Moves {min(kit.speed for kit in kits)}"', *dict.fromkeys(arms)])


def standing_orders(field: Field, unit: Unit) -> list[str]:
    """True only in the view of its own side: any other has none."""
    if isinstance(unit, Squad):
        return [f"Order: {doing(field, unit)}", *_caution(field, unit)]
    said = []
    if field.building_type(unit).makes:
        queue = Trainee(unit.repeat, unit.repeat_mining).name if unit.repeat else "none"
        rally = task(field, unit.rally) if unit.rally else "wait nearby"
        said += [f"Queue: {queue}", f"New models: {rally}"]
    if unit.holds_fire:
        said.append("Guns: hold fire")
    elif field.kit(unit).arms:
        aim = f"fire at {_label(field, unit.target)}" if unit.target else "fire at will"
        said.append(f"Guns: {aim}")
    return said


def _caution(field: Field, squad: Squad) -> list[str]:
    if retreats.is_due(field, squad):
        return ["Hurt: it falls back next, unless given a new order"]
    limit = caution.limit(squad)
    return [f"Falls back when down to {strength(field, squad, limit)}"] if limit else []


def strength(field: Field, squad: Squad, wounds: int) -> str:
    """So many of its wounds, in the plainest measure: "3 models" if each has one."""
    if field.kit(squad).hull:
        return count(wounds, "hull point")
    return count(wounds, "model" if all(k.profile.w == 1 for k in field.kits(squad)) else "wound")


def outlook(field: Field, squad: Squad, target: Unit, charge: bool | None) -> str:
    expected = forecast(field, squad, target, charge)
    if not (expected.in_range or expected.charge):
        return "out of reach this turn"
    harm = expected_harm(expected.casualties, bool(field.kit(target).hull))
    return harm if expected.charge is None else f"{harm}, {expected.charge:.0%} to reach melee"


def expected_harm(casualties: float, is_machine: bool) -> str:
    """An average, as a player would say it."""
    if casualties < PERHAPS:
        return "unlikely to damage it" if is_machine else "unlikely to kill any"
    if casualties < ABOUT_ONE:
        return "may take a hull point" if is_machine else "may kill one"
    number = round(casualties)
    return f"takes about {count(number, 'hull point')}" if is_machine else f"kills about {number}"


def doing(field: Field, squad: Squad) -> str:
    """Its task. A move may end elsewhere in the square that it has already reached."""
    square, goal = square_of(middle(squad)), squad.task
    if isinstance(goal, orders.GoTo) and _place(field, goal.x, goal.y) == square:
        return "gather here, and wait for orders" if squad.recruits else "move a few more inches"
    return task(field, goal)


def task(field: Field, task: orders.Task | None) -> str:
    match task:
        case orders.GoTo(x, y):
            return f"move to {_place(field, x, y)}"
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
        case orders.KeepDistance(target):
            return "keep its distance" + (
                f", shooting at {_label(field, target)}" if target else ""
            )
        case orders.GuardPlace(x, y):
            return f"guard {_place(field, x, y)}"
        case orders.GuardFriend(friend):
            return f"guard {_label(field, friend)}"
        case orders.FallBack():
            return "fall back to a home base"
    return "hold"


def order(field: Field, order: orders.Planned, names: Sequence[str]) -> str:
    """`names` are what the reader calls each seat."""
    match order:
        case orders.Assign(unit, given):
            return f"{_subject(field, unit)}: {task(field, given)}"
        case orders.HoldFire(building):
            return f"{_subject(field, building)}: hold fire"
        case orders.FallBackWhenHurt(squad, percent):
            what = f"fall back at {LOSSES[percent]} lost" if percent else "never fall back"
            return f"{_subject(field, squad)}: {what}"
        case orders.Garrison(squad, building, sergeant):
            party = "with its sergeant" if sergeant else "without its sergeant"
            return f"{_subject(field, squad)}: garrison {_label(field, building)}, {party}"
        case orders.Split(squad, models):
            return f"{_subject(field, squad)}: split off {models or 'its characters'}"
        case orders.Construct(kind, x, y):
            return f"Build {field.codex.building(kind).name} in {square_of(Shape(x, y))}"
        case orders.Train(_, unit, number, mining):
            return f"Train {number} × {Trainee(unit, mining).name}"
        case orders.Repeat(building, unit, mining):
            what = f"train {Trainee(unit, mining).name} every turn" if unit else "stop its queue"
            return f"{_subject(field, building)}: {what}"
        case orders.Rally(building, given):
            what = task(field, given) if given else "wait nearby"
            return f"{_subject(field, building)}: new models {what}"
        case orders.Research(age):
            return f"Research age {age}"
        case orders.Equip(squad, _, upgrade):
            return f"{_subject(field, squad)}: buy {upgrade}"
        case orders.PassPoints(to, points):
            return f"Pass {count(points, 'point')} to {names[to]}"


def _place(field: Field, x: int, y: int) -> str:
    """The mine that was chosen, or else the square."""
    mines = (mine.label for mine in field.world.mines if (mine.x, mine.y) == (x, y))
    return next(mines, square_of(Shape(x, y)))


def _subject(field: Field, unit_id: int) -> str:
    unit = field.units.get(unit_id)
    return named(unit) if unit else "a squad"


def _label(field: Field, unit_id: int) -> str:
    unit = field.units.get(unit_id)
    return unit.label if unit else "a squad"
