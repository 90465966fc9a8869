"""The age and the army that a player brings to a skirmish (K2)."""

from collections import Counter

from rules.errors import Refusal
from rules.rts.codex import USUAL_PERCENT, Age, BuildingType, Codex, Role, UnitType
from rules.rts.economy.training import MOST_HQ
from rules.rts.state import Army, Recruits

MOST_MODELS = 50
_LEADER_PERCENT, _SPECIALIST_PERCENT = 30, 40
"""The most of a default army's points that go on its leader, and on the units of its age."""


def age_of(codex: Codex, army: Army) -> Age:
    return army.age or codex.skirmish_rules.ages[0]


def building_of(codex: Codex, age: Age) -> BuildingType | None:
    """The one that comes with the age. House rules may leave an age without any."""
    return next((kind for kind in codex.buildings if age in kind.ages and kind.makes), None)


def role_points(codex: Codex, faction: str, role: Role) -> int:
    """The most that an army may spend on the role."""
    percent = USUAL_PERCENT if role == "Troops" else codex.skirmish_rules.role_percent
    return codex.army_points(faction) * percent // USUAL_PERCENT


def choices(codex: Codex, faction: str, age: Age) -> list[UnitType]:
    """Whatever the starting buildings could train, if the army could pay for one."""
    makers = filter(None, (codex.building("troops-hq"), building_of(codex, age)))
    roles = {role for kind in makers for role in kind.makes}
    units = (unit for unit in codex.units_of(faction) if unit.role in roles)
    units = (unit for unit in units if unit.points <= role_points(codex, faction, unit.role))
    return [unit for unit in units if not unit.ages or age in unit.ages]


def price(codex: Codex, army: Army) -> int:
    """Raises Refusal if the army breaks K2."""
    rules, age = codex.skirmish_rules, age_of(codex, army)
    if age not in rules.ages:
        raise Refusal(f"Under these rules a skirmish cannot start in age {age}.")
    allowed, spent, leaders = choices(codex, army.faction, age), Counter[Role](), 0
    for recruits in army.recruits:
        unit = codex.unit(army.faction, recruits.unit)
        if unit not in allowed or recruits.count < 1:
            raise Refusal(f"An army of age {age} cannot start with {unit.name}.")
        if recruits.mining and not unit.can_mine:
            raise Refusal(f"Only Troops infantry can be miners, and {unit.name} is not that.")
        spent[unit.role] += unit.points * recruits.count
        leaders += recruits.count if unit.role == "HQ" else 0
    points, budget = spent.total(), codex.army_points(army.faction)
    if points > budget:
        raise Refusal(f"That costs {points} points, and your army may cost {budget}.")
    for role, own in spent.items():
        if own > (most := role_points(codex, army.faction, role)):
            raise Refusal(f"That is {own} points of {role}, and you may start with {most}.")
    if leaders > MOST_HQ:
        raise Refusal(f"You may have only {MOST_HQ} HQ models.")
    if sum(recruits.count for recruits in army.recruits) > MOST_MODELS:
        raise Refusal(f"You start with {MOST_MODELS} models at most.")
    return points


def default(codex: Codex, faction: str, age: Age | None = None) -> Army:
    """A leader, a squad of its age's units, and Troops with the points that are left."""
    name, budget = codex.faction(faction).name, codex.army_points(faction)
    age = age or codex.skirmish_rules.ages[0]
    units = choices(codex, name, age)
    picks = _leader(units, budget * _LEADER_PERCENT // 100)
    picks |= _specialists(units, budget * _SPECIALIST_PERCENT // 100)
    left = budget - sum(codex.unit(name, unit).points * count for unit, count in picks.items())
    picks |= _troops(units, left, MOST_MODELS - sum(picks.values()))
    recruits = (Recruits(unit, count, mining=False) for unit, count in picks.items() if count)
    return Army(name, tuple(recruits), age=age)


def _leader(units: list[UnitType], points: int) -> dict[str, int]:
    leaders = [unit for unit in units if unit.role == "HQ" and unit.points <= points]
    return {max(leaders, key=lambda unit: unit.points).name: 1} if leaders else {}


def _specialists(units: list[UnitType], points: int) -> dict[str, int]:
    """The first that it can afford: a codex lists the mainstay of each role first."""
    for unit in units:
        if unit.role not in ("HQ", "Troops") and unit.points <= points:
            return {unit.name: min(points // unit.points, unit.largest, MOST_MODELS // 2)}
    return {}


def _troops(units: list[UnitType], points: int, room: int) -> dict[str, int]:
    """The dearest of which it can afford a whole squad, since few models are easier to move."""
    troops = [unit for unit in units if unit.role == "Troops"]
    if not troops:
        return {}
    whole = [unit for unit in troops if unit.points * unit.smallest <= points]
    cheapest = min(troops, key=lambda unit: unit.points)
    best = max(whole, key=lambda unit: unit.points, default=cheapest)
    return {best.name: min(points // best.points, room)}
