"""Buying upgrades at a station (R17, R18)."""

from rules import names
from rules.errors import Refusal, Remedy
from rules.rts.codex import SERGEANT, SquadUpgrade
from rules.rts.economy import spending
from rules.rts.events import Spent
from rules.rts.field import Field
from rules.rts.geometry import INCH, gap
from rules.rts.orders import Equip
from rules.rts.state import Building, Model

REACH = 4 * INCH


def check(field: Field, seat: int, order: Equip) -> tuple[SquadUpgrade, Building, list[Model]]:
    """The upgrade, the station that sells it, and the models that gain it."""
    squad, unit = field.own_squad(seat, order.squad), field.unit_type(seat, order.unit)
    upgrade = names.find(
        order.upgrade, unit.upgrades, lambda each: each.name, f"{unit.name} upgrade"
    )
    stations = [b for b in field.buildings(seat, finished=True) if field.building_type(b).upgrades]
    if not stations:
        raise Refusal(
            "Upgrades need a finished upgrade station.", Remedy("build", "upgrade-station")
        )
    if squad.id in field.world.duelling:
        raise Refusal(f"{squad.label} is in a duel. Upgrade it when that is over.")
    models = [model for model in squad.models if model.unit == unit.name]
    if len(models) < unit.smallest:
        raise Refusal(
            f"Upgrades need a squad of at least {unit.smallest} {unit.name} models, and "
            f"{squad.label} has {len(models)}. Merge more into it."
        )
    able = [model for model in models if can_take(field, seat, model, upgrade)]
    allowed = upgrade.limit * (len(models) // upgrade.per_models if upgrade.per_models else 1)
    owners = sum(upgrade.name in model.upgrades for model in models)
    if upgrade.limit and not upgrade.whole_squad and owners >= allowed:
        per = f"for every {upgrade.per_models} models" if upgrade.per_models else "a squad"
        raise Refusal(f"{upgrade.name} is limited to {upgrade.limit} {per}.")
    if not able:
        who = "Only a Sergeant can take" if upgrade.sergeant_only else "Nobody else there can take"
        raise Refusal(f"{who} {upgrade.name}, and only once.")
    able.sort(key=lambda model: len(model.upgrades))
    nearby = [(s, model) for model in able for s in stations if gap(model, s) <= REACH]
    if not nearby or squad.inside is not None:
        raise Refusal(
            f'{squad.label} must be within 4" of {stations[0].label}. Move it there first.'
        )
    spending.require(field, seat, upgrade.points, upgrade.name)
    for station, model in nearby:
        if len(station.made) < field.building_type(station).upgrades:
            return upgrade, station, able if upgrade.whole_squad else [model]
    raise Refusal(f"{nearby[0][0].label} has made all its upgrades for this turn.")


def equip(field: Field, seat: int, order: Equip) -> None:
    upgrade, station, models = check(field, seat, order)
    station.made.append(upgrade.name)
    spending.pay(field, Spent(seat, "upgrade", upgrade.name, upgrade.points))
    for model in models:
        before = field.kit_for(seat, model.unit, model.upgrades, model.mining)
        model.upgrades += (upgrade.name,)
        after = field.kit_for(seat, model.unit, model.upgrades, model.mining)
        model.wounds = max(1, model.wounds + after.profile.w - before.profile.w)
        if upgrade.replaces:
            gone = [arm.weapon.name for arm in before.arms].index(upgrade.replaces)
            model.lost = [index - (index > gone) for index in model.lost if index != gone]


def can_take(field: Field, seat: int, model: Model, upgrade: SquadUpgrade) -> bool:
    if upgrade.name in model.upgrades or (upgrade.sergeant_only and SERGEANT not in model.upgrades):
        return False
    arms = field.kit_for(seat, model.unit, model.upgrades, model.mining).arms
    return not upgrade.replaces or any(arm.weapon.name == upgrade.replaces for arm in arms)
