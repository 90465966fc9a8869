"""The upgrade station, and the upgrades that are worth more than another model."""

from rules.rts.codex import SERGEANT, SquadUpgrade
from rules.rts.economy import spending, upgrades
from rules.rts.geometry import INCH, gap, gap_between, towards
from rules.rts.orders import Equip, GoTo
from rules.rts.state import Building, Squad
from tactics.rts.computers.skills import counters, growth
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, fighters

_DETOUR = 18 * INCH


def build_station(plan: TurnPlan, enemy: Force) -> None:
    """Once some squad has a use for it."""
    field = plan.field
    kind = next((kind for kind in field.codex.buildings if kind.upgrades), None)
    if kind is None or _station(plan) or spending.ages_needed(field, plan.seat, kind.ages):
        return
    if any(wanted_upgrades(plan, squad, enemy) for squad in fighters(field, plan.seat)):
        growth.build(plan, kind)


def equip(plan: TurnPlan, enemy: Force) -> None:
    station = _station(plan)
    for squad in fighters(plan.field, plan.seat):
        if station and gap_between(squad.models, [station]) <= upgrades.REACH:
            while any(map(plan.attempt, wanted_upgrades(plan, squad, enemy))):
                pass


def errand(plan: TurnPlan, squad: Squad, enemy: Force) -> GoTo | None:
    """The way to the station, if the squad has something to buy and is not far off."""
    station, here = _station(plan), squad.models[0]
    if station and gap(here, station) <= _DETOUR and wanted_upgrades(plan, squad, enemy):
        door = towards(station, here, station.half + INCH)
        return GoTo(door.x, door.y)
    return None


def wanted_upgrades(plan: TurnPlan, squad: Squad, enemy: Force) -> list[Equip]:
    """Best first."""
    unit = plan.field.unit_type(plan.seat, squad.models[0].unit)
    models = [model for model in squad.models if model.unit == unit.name]
    if len(models) < unit.smallest:
        return []

    def power(*bought: SquadUpgrade) -> float:
        names = tuple(upgrade.name for upgrade in bought)
        return counters.power(plan.field.kit_for(plan.seat, unit.name, names), enemy)

    def gain(*bought: SquadUpgrade) -> float:
        """For each point, over what that would add as plain models."""
        takers = len(models) if bought[0].whole_squad else 1
        price = sum(upgrade.points for upgrade in bought)
        return takers * (power(*bought) - power()) / max(1, price) - power() / unit.points / 2

    def is_open(upgrade: SquadUpgrade) -> bool:
        owners = sum(upgrade.name in model.upgrades for model in models)
        limit = upgrade.limit * (len(models) // upgrade.per_models if upgrade.per_models else 1)
        takers = (m for m in models if upgrades.can_take(plan.field, plan.seat, m, upgrade))
        return (owners < limit or not upgrade.limit) and any(takers)

    gains = {}
    for upgrade in filter(is_open, unit.upgrades):
        # A Sergeant is mostly worth what he may then carry.
        sequels = [u for u in unit.upgrades if u.sergeant_only and upgrade.name == SERGEANT]
        gains[upgrade.name] = max([gain(upgrade), *(gain(upgrade, then) for then in sequels)])
    names = sorted(gains, key=gains.__getitem__, reverse=True)
    return [Equip(squad.id, unit.name, name) for name in names if gains[name] > 0]


def _station(plan: TurnPlan) -> Building | None:
    field = plan.field
    return next((b for b in field.buildings(plan.seat) if field.building_type(b).upgrades), None)
